/* The command line, environment and limits with which a program starts under each memory tool. */
#ifndef RUN_LAUNCH_H
#define RUN_LAUNCH_H

#include "compile/build.h"
#include "run/runner/protocol.h"
#include "sandbox/spawn.h"

enum { STACK_MB = 8 };

struct launch_spec {
    const struct program *program;
    enum run_mode mode;
    bool under_valgrind;
    bool track_origins; /* slow, so only for explaining a fault */
    int probe_fd;       /* for a closer look at one case, in RUN_FRESH; else 0 */
    enum leak_rule leaks;
};

enum memory_tool launch_memory_tool(const struct launch_spec *spec);
/* Past this much resident memory the harness ends the process. */
uint64_t launch_memory_limit(const struct launch_spec *spec);
/* The most that it can write to one file, in bytes. */
size_t launch_file_limit(const struct launch_spec *spec);

/* What the runner is told when it starts. */
struct runner_setup launch_setup(const struct launch_spec *spec);
/* `fds` holds RUNNER_FD_COUNT descriptors. */
int launch(const struct launch_spec *spec, const char *dir, const int *fds, struct process *process,
           struct error *err);

#endif
