/* Starting and ending one confined process. */
#ifndef SANDBOX_SPAWN_H
#define SANDBOX_SPAWN_H

#include <sys/resource.h>

#include "sandbox/sandbox.h"

enum { SPAWN_MOST_FDS = 7 };

struct spawn_spec {
    const struct sandbox *sandbox;
    enum role role;
    bool may_fork; /* else it can start no process, and signal none but itself */

    char *const *argv; /* argv[0] is the path to run */
    char *const *environment;
    const char *dir;         /* its working directory, and the only place where it can write */
    const char *executable;  /* one more file that it can read and run, or NULL */
    int fds[SPAWN_MOST_FDS]; /* these become its 0, 1, 2 ...; it inherits no other */
    size_t fd_count;

    /* Where the machine allows less than one of these, the start fails: a lower limit would be
     * taken for the program's fault. What is spare is added only where there is room. */
    rlim_t cpu_seconds, file_bytes, stack_bytes;
    rlim_t address_bytes, data_bytes; /* 0 for no limit, which ASan needs */
    rlim_t spare_cpu_seconds, spare_stack_bytes;
};

struct process {
    pid_t pid;   /* also its group; 0 once it has been reaped */
    int proc_fd; /* its folder in /proc */
    int exit_fd; /* readable once it has ended; -1 on a kernel before 5.3 */
};

/* The process dies with the thread that starts it, so that thread must also finish it. */
int spawn(const struct spawn_spec *spec, struct process *process, struct error *err);
/* Kills `member` if it is in the process's group, but is not the process itself. */
bool process_kill_member(const struct process *process, pid_t member);
bool process_has_ended(const struct process *process);

struct process_end {
    int status;      /* as from wait() */
    unsigned cpu_us; /* with the children that it waited for */
};

/* Kills whatever is left of its group, and reaps it all. Does nothing the second time. */
struct process_end process_finish(struct process *process);

#endif
