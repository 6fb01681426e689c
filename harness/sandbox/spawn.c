/* The child runs the steps of `steps` in order, then execs. Other threads of ours may hold locks
 * at the fork, so the steps make system calls only. A step that fails is reported through a
 * close-on-exec pipe: no process ever runs with a layer missing. */
#include "sandbox/spawn.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdint.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/processes/scratch.h"
#include "sandbox/landlock.h"
#include "sandbox/one_process.h"

/* Valgrind needs 64 descriptors, and aborts when the limit is huge. */
enum { MOST_OPEN_FILES = 128, MOST_PROCESSES = 64 };

struct child {
    const struct spawn_spec *spec;
    const struct host *host;
    pid_t parent;
    uid_t user;
    int failure_fd;
};

struct failure {
    size_t step;
    int code;
};

static int reset_signals(struct child *child)
{
    sigset_t none;

    (void)child;
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL);
}

/* A new session has no terminal to type into. */
static int lead_a_group(struct child *child)
{
    (void)child;
    return setsid() < 0 ? -1 : scratch_adopt_group(getpid());
}

static int enter_folder(struct child *child)
{
    umask(077);
    return chdir(child->spec->dir);
}

static int fix_addresses(struct child *child)
{
    return child->host->fixed_addresses ? personality(ADDR_NO_RANDOMIZE) : 0;
}

static int forbid_new_privileges(struct child *child)
{
    (void)child;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
}

static int restrict_files(struct child *child)
{
    const struct spawn_spec *spec = child->spec;
    const struct strlist *readable = &spec->sandbox->readable[spec->role];
    int abi = child->host->landlock_abi;

    if (!abi)
        return 0;
    int ruleset = landlock_create(abi);
    if (ruleset < 0 || landlock_allow(ruleset, abi, ".", ACCESS_WRITE) < 0 ||
        landlock_allow(ruleset, abi, "/dev/null", ACCESS_WRITE) < 0 ||
        (spec->executable && landlock_allow(ruleset, abi, spec->executable, ACCESS_READ) < 0) ||
        (spec->role != ROLE_PROGRAM && landlock_allow(ruleset, abi, "/proc/self", ACCESS_READ) < 0))
        return -1;
    for (size_t i = 0; i < readable->count; i++)
        if (landlock_allow(ruleset, abi, readable->items[i], ACCESS_READ) < 0)
            return -1;
    return landlock_enforce(ruleset);
}

static int arrange_descriptors(struct child *child)
{
    int count = (int)child->spec->fd_count, copies[SPAWN_MOST_FDS] = {0};

    /* Out of the way first, since a wanted number may be in use by another of them. */
    int failure_fd = fcntl(child->failure_fd, F_DUPFD_CLOEXEC, count + 1);
    if (failure_fd < 0)
        return -1;
    child->failure_fd = failure_fd;
    for (int fd = 0; fd < count; fd++)
        if ((copies[fd] = fcntl(child->spec->fds[fd], F_DUPFD_CLOEXEC, count + 1)) < 0)
            return -1;
    for (int fd = 0; fd < count; fd++)
        if (dup2(copies[fd], fd) < 0)
            return -1;
    if (dup3(failure_fd, count, O_CLOEXEC) < 0)
        return -1;
    child->failure_fd = count;
    /* Where close_range is refused, as under gVisor, this reads /proc: so Landlock comes later. */
    closefrom(count + 1);
    return 0;
}

static int set_limits(struct child *child)
{
    const struct spawn_spec *spec = child->spec;
    const struct {
        __rlimit_resource_t resource;
        rlim_t value;
    } limits[] = {
        {RLIMIT_CPU, spec->cpu_seconds + spec->spare_cpu_seconds},
        {RLIMIT_FSIZE, spec->file_bytes},
        {RLIMIT_STACK, spec->stack_bytes + spec->spare_stack_bytes},
        {RLIMIT_AS, spec->address_bytes ? spec->address_bytes : RLIM_INFINITY},
        {RLIMIT_DATA, spec->data_bytes ? spec->data_bytes : RLIM_INFINITY},
        {RLIMIT_NOFILE, MOST_OPEN_FILES},
        /* The count is by user, so it can be low only for a user of our own. */
        {RLIMIT_NPROC, child->host->user == USER_OWN ? MOST_PROCESSES : RLIM_INFINITY},
        /* Only 1 stops a core that is piped to a crash reporter, but Valgrind would write one. */
        {RLIMIT_CORE, spec->role == ROLE_VALGRIND ? 0 : 1},
    };

    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit;

        if (getrlimit(limits[i].resource, &limit) < 0)
            return -1;
        if (limits[i].value < limit.rlim_max)
            limit.rlim_max = limits[i].value;
        limit.rlim_cur = limit.rlim_max;
        if (setrlimit(limits[i].resource, &limit) < 0)
            return -1;
    }
    return 0;
}

static int drop_privileges(struct child *child)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};

    if (child->host->user != USER_UNCHANGED && host_become(child->user) < 0)
        return -1;
    return (int)syscall(SYS_capset, &header, none);
}

/* After the change of user, which would clear it. */
static int die_with_parent(struct child *child)
{
    return prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) < 0 || getppid() != child->parent ? -1 : 0;
}

static int filter_system_calls(struct child *child)
{
    const struct spawn_spec *spec = child->spec;
    enum syscall_policy policy = spec->role == ROLE_TOOL ? SYSCALLS_OF_TOOLS : SYSCALLS_OF_PROGRAMS;

    if (!child->host->seccomp)
        return 0;
    if (syscall_filter_install(&spec->sandbox->filters[policy]) < 0)
        return -1;
    return spec->may_fork ? 0 : keep_to_one_process();
}

static int execute(struct child *child)
{
    return execve(child->spec->argv[0], child->spec->argv, child->spec->environment);
}

static const struct {
    int (*take)(struct child *child);
    const char *purpose;
} steps[] = {
    {reset_signals, "reset the signals of"},
    {lead_a_group, "make a process group for"},
    {enter_folder, "enter the working directory of"},
    {fix_addresses, "turn off address randomisation for"},
    {forbid_new_privileges, "forbid new privileges to"},
    {arrange_descriptors, "pass descriptors to"},
    {restrict_files, "apply Landlock to"},
    {set_limits, "set the resource limits of"},
    {drop_privileges, "drop the privileges of"},
    {die_with_parent, "set the parent-death signal of"},
    {filter_system_calls, "apply seccomp to"},
    {execute, "run"},
};

static _Noreturn void be_child(struct child *child)
{
    struct failure failure = {0};

    while (steps[failure.step].take(child) >= 0)
        failure.step++;
    failure.code = errno;
    _exit(write(child->failure_fd, &failure, sizeof failure) < 0 ? 2 : 1);
}

static int check_machine_limits(const struct spawn_spec *spec, struct error *err)
{
    enum { FEWEST_OPEN_FILES = 80 };
    const struct {
        __rlimit_resource_t resource;
        rlim_t needed, unit;
        const char *option;
    } needs[] = {
        {RLIMIT_CPU, spec->cpu_seconds, 1, "-t"},
        {RLIMIT_FSIZE, spec->file_bytes, 1024, "-f"},
        {RLIMIT_STACK, spec->stack_bytes, 1024, "-s"},
        {RLIMIT_AS, spec->address_bytes + spec->data_bytes, 1024, "-v"},
        {RLIMIT_DATA, spec->address_bytes + spec->data_bytes, 1024, "-d"},
        {RLIMIT_NOFILE, FEWEST_OPEN_FILES, 1, "-n"},
    };

    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        struct rlimit limit;

        if (getrlimit(needs[i].resource, &limit) == 0 && limit.rlim_max < needs[i].needed)
            return fail_grader(err,
                               "this machine's `ulimit %s` is %ju, and grading needs %ju or more; "
                               "run cgrade from a shell that has not lowered it",
                               needs[i].option, (uintmax_t)(limit.rlim_max / needs[i].unit),
                               (uintmax_t)((needs[i].needed + needs[i].unit - 1) / needs[i].unit));
    }
    return 0;
}

int spawn(const struct spawn_spec *spec, struct process *process, struct error *err)
{
    const struct host *host = &spec->sandbox->host;
    struct failure failure;
    char proc_path[32];
    int ends[2];

    if (check_machine_limits(spec, err) < 0)
        return -1;
    /* Orphans then come to us, and not to a process 1 that may never reap them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    if (pipe2(ends, O_CLOEXEC) < 0)
        return fail_grader_errno(err, "cannot create a pipe");
    struct child child = {spec, host, getpid(), host_user_id(host->user), ends[1]};
    pid_t pid = fork();
    if (pid == 0)
        be_child(&child);
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return fail_grader_errno(err, "cannot start a process");
    }

    /* Holding the folder open also keeps the inode that Landlock's rule for it names. */
    snprintf(proc_path, sizeof proc_path, "/proc/%d", (int)pid);
    *process = (struct process){.pid = pid,
                                .proc_fd = open(proc_path, O_PATH | O_CLOEXEC),
                                .exit_fd = (int)syscall(SYS_pidfd_open, pid, 0)};
    ssize_t got = TEMP_FAILURE_RETRY(read(ends[0], &failure, sizeof failure));
    close(ends[0]);
    if (got != sizeof failure)
        return 0;
    process_finish(process);
    errno = failure.code;
    (void)fail_grader_errno(err, "cannot %s '%s'", steps[failure.step].purpose, spec->argv[0]);
    return fail_grader(err, "%s; %s", err->message,
                       steps[failure.step].take == execute
                           ? "reinstall it, in a folder that every user can read"
                           : "allow that in this machine's container or security settings");
}

bool process_kill_member(const struct process *process, pid_t member)
{
    return member > 0 && member != process->pid && getpgid(member) == process->pid &&
           kill(member, SIGKILL) == 0;
}

bool process_has_ended(const struct process *process)
{
    siginfo_t info = {0};

    return waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid;
}

struct process_end process_finish(struct process *process)
{
    struct process_end end = {0};
    struct rusage usage = {0};

    if (!process->pid)
        return end;
    kill(-process->pid, SIGKILL);
    scratch_forget_group(process->pid);
    while (wait4(process->pid, &end.status, 0, &usage) < 0 && errno == EINTR)
        continue;
    while (waitpid(-process->pid, NULL, 0) > 0 || errno == EINTR)
        continue;
    scratch_halt_if_interrupted();
    if (process->proc_fd >= 0)
        close(process->proc_fd);
    if (process->exit_fd >= 0)
        close(process->exit_fd);
    *process = (struct process){0};
    end.cpu_us = (unsigned)((usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                            usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return end;
}
