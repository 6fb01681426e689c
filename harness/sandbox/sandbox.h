/* What confined processes may reach on this machine. It is worked out once, then only read. */
#ifndef SANDBOX_SANDBOX_H
#define SANDBOX_SANDBOX_H

#include "sandbox/host.h"
#include "sandbox/syscall_filter.h"

enum role {
    ROLE_PROGRAM,   /* the system's libraries */
    ROLE_SANITIZED, /* those, and its own /proc entry */
    ROLE_VALGRIND,  /* those, and the system's programs */
    ROLE_TOOL,      /* libraries, programs and headers */
};
enum { ROLE_COUNT = ROLE_TOOL + 1 };

struct sandbox {
    struct host host;
    struct strlist readable[ROLE_COUNT];
    struct buf filters[SYSCALL_POLICY_COUNT];
};

/* `tools` are the paths of the compiler, Valgrind and the rest, whose installations are made
 * readable. The caller releases `sandbox` even on failure. */
int sandbox_prepare(struct sandbox *sandbox, const struct strlist *tools, struct error *err);
void sandbox_release(struct sandbox *sandbox);

#endif
