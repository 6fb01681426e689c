/* A seccomp filter that leaves a process no way to start another, or to signal any but itself.
 * It names the process's own id, so it is installed after the fork: by the harness, or by the
 * runner in each of its forks. The allowlist under it has already refused foreign ABIs. */
#ifndef SANDBOX_ONE_PROCESS_H
#define SANDBOX_ONE_PROCESS_H

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(value, if_so, if_not) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, if_so, if_not)
#define ANSWER(action) BPF_STMT(BPF_RET | BPF_K, action)
#define REFUSE(call, code) SKIP_IF(call, 0, 1), ANSWER(SECCOMP_RET_ERRNO | (code))

static inline int keep_to_one_process(void)
{
    struct sock_filter steps[] = {
        LOAD(nr),
        REFUSE(SYS_clone, EAGAIN),
#ifdef SYS_fork
        REFUSE(SYS_fork, EAGAIN),
        REFUSE(SYS_vfork, EAGAIN),
#endif
        REFUSE(SYS_prctl, EPERM), /* or it could cancel its parent-death signal */
        SKIP_IF(SYS_kill, 2, 0),
        SKIP_IF(SYS_tkill, 1, 0),
        SKIP_IF(SYS_tgkill, 0, 3),
        LOAD(args[0]),
        SKIP_IF((__u32)getpid(), 1, 0),
        ANSWER(SECCOMP_RET_ERRNO | EPERM),
        ANSWER(SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof steps[0], steps};

    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0);
}

#endif
