/* The seccomp allowlists. A call that is not listed fails with ENOSYS. */
#ifndef SANDBOX_SYSCALL_FILTER_H
#define SANDBOX_SYSCALL_FILTER_H

#include "base/buf.h"
#include "base/error.h"

enum syscall_policy {
    SYSCALLS_OF_PROGRAMS, /* a student's, and the memory tools inside them */
    SYSCALLS_OF_TOOLS,    /* the compiler and its helpers */
};
enum { SYSCALL_POLICY_COUNT = SYSCALLS_OF_TOOLS + 1 };

/* Appends the policy's BPF program. */
int syscall_filter_compile(enum syscall_policy policy, struct buf *program, struct error *err);
/* Safe between fork and exec. Fails with errno set. */
int syscall_filter_install(const struct buf *program);

#endif
