#include "sandbox/syscall_filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/strlist.h"

/* Absent on purpose: sockets, io_uring, keyrings, ptrace, locks, links, new folders, changes of
 * owner or times, and setsid and setpgid, so that one kill reaches the whole group. */
static const char common_calls[] =
    "read write readv writev pread64 pwrite64 preadv pwritev lseek ftruncate fsync fdatasync "
    "creat close close_range dup dup2 dup3 pipe pipe2 unlink unlinkat rename renameat "
    "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents64 getcwd chdir umask poll ppoll select pselect6 "
    "brk mmap munmap mremap mprotect madvise msync mincore "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending "
    "sigaltstack restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep "
    "time gettimeofday clock_gettime clock_getres times getrusage getrlimit setrlimit sysinfo "
    "getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups uname getrandom "
    "sched_yield sched_getaffinity futex set_tid_address set_robust_list rseq arch_prctl "
    "execve fork vfork wait4 waitid exit exit_group";
/* one_process.h narrows the first four, and the forks above, before a student's code runs. */
static const char program_calls[] = "kill tkill tgkill prctl";
static const char tool_calls[] = "chmod fchmod fchmodat";

static int allow_named(scmp_filter_ctx filter, const char *names)
{
    struct strlist list = {0};
    int result = 0;

    strlist_add_words(&list, names);
    for (size_t i = 0; i < list.count && result == 0; i++) {
        int call = seccomp_syscall_resolve_name(list.items[i]);

        if (call >= 0) /* else this architecture has no such call */
            result = seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0);
    }
    strlist_release(&list);
    return result;
}

static int allow_by_argument(scmp_filter_ctx filter)
{
    static const uint64_t new_namespaces = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID |
                                           CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |
                                           CLONE_NEWCGROUP;
    const struct {
        int call;
        struct scmp_arg_cmp when;
    } rules[] = {
        {SCMP_SYS(clone), {0, SCMP_CMP_MASKED_EQ, new_namespaces, 0}},
        {SCMP_SYS(prlimit64), {0, SCMP_CMP_EQ, 0, 0}},
        {SCMP_SYS(ioctl), {1, SCMP_CMP_EQ, TCGETS, 0}},
        {SCMP_SYS(ioctl), {1, SCMP_CMP_EQ, FIONREAD, 0}},
        /* Not F_SETFL: the flags of the three streams would carry over to the next case. */
        {SCMP_SYS(fcntl), {1, SCMP_CMP_LE, F_GETFL, 0}},
        {SCMP_SYS(fcntl), {1, SCMP_CMP_EQ, F_DUPFD_CLOEXEC, 0}},
    };
    int result = 0;

    for (size_t i = 0; i < COUNT_OF(rules) && result == 0; i++)
        result = seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, rules[i].call, 1, &rules[i].when);
    return result;
}

/* Before Linux 6.2, Landlock judges an open by its access mode alone. So O_TRUNC goes only with a
 * mode that writes, and the mode that asks for no access at all is refused. */
static int allow_opening(scmp_filter_ctx filter)
{
    static const struct {
        const char *name;
        unsigned flags_argument;
    } calls[] = {{"open", 1}, {"openat", 2}};
    static const struct {
        uint64_t mask, value;
    } modes[] = {{O_ACCMODE | O_TRUNC, O_RDONLY}, {O_ACCMODE, O_WRONLY}, {O_ACCMODE, O_RDWR}};
    int result = 0;

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        int call = seccomp_syscall_resolve_name(calls[i].name);

        for (size_t m = 0; call >= 0 && m < COUNT_OF(modes) && result == 0; m++)
            result = seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1,
                                      SCMP_CMP(calls[i].flags_argument, SCMP_CMP_MASKED_EQ,
                                               modes[m].mask, modes[m].value));
    }
    return result;
}

int syscall_filter_compile(enum syscall_policy policy, struct buf *program, struct error *err)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    int fd = memfd_create("filter", MFD_CLOEXEC), result = 0;

    if (!filter || fd < 0 || allow_named(filter, common_calls) < 0 ||
        allow_named(filter, policy == SYSCALLS_OF_TOOLS ? tool_calls : program_calls) < 0 ||
        allow_by_argument(filter) < 0 || allow_opening(filter) < 0 ||
        seccomp_export_bpf(filter, fd) < 0 || lseek(fd, 0, SEEK_SET) < 0 ||
        fd_read_all(fd, SIZE_MAX, program) < 0)
        result = fail_grader_errno(err, "cannot build the seccomp filter");
    if (fd >= 0)
        close(fd);
    seccomp_release(filter);
    return result;
}

int syscall_filter_install(const struct buf *program)
{
    struct sock_fprog filter = {(unsigned short)(program->len / sizeof(struct sock_filter)),
                                (struct sock_filter *)(void *)program->data};

    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0);
}
