#include "base/processes/helper.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/processes/scratch.h"

enum { COMPLAINT_BYTES = 4000, QUOTED_BYTES = 400, CHUNK = 64 * 1024, TICK_MS = 20 };
/* START_ERROR carries errno if the program cannot be run. */
enum { OUTPUT, COMPLAINTS, START_ERROR, PIPE_COUNT };
enum { READ_END, WRITE_END };

struct child {
    struct helper spec; /* with its defaults filled in */
    char *program;
    struct strlist environment;
    int pipes[PIPE_COUNT][2];
    pid_t pid;
    struct buf complaints;
};

static bool is_program_in(const char *dir, const char *name)
{
    char *path = path_join(dir && name[0] != '/' ? dir : "", name);
    bool found = access(path, F_OK) == 0 && !dir_exists(path);

    free(path);
    return found;
}

static bool sets_same_variable(const char *const *variables, const char *setting)
{
    for (; variables && *variables; variables++)
        if (strncmp(*variables, setting, strcspn(setting, "=") + 1) == 0)
            return true;
    return false;
}

/* All allocation comes before the fork, since another thread may hold the allocator's lock. */
static int prepare(struct child *child)
{
    const struct helper *spec = &child->spec;
    const char *name = spec->argv[0];
    bool is_local = spec->dir && !strchr(name, '/') && is_program_in(spec->dir, name);
    int result = 0;

    child->program = path_join(is_local ? "." : "", name);
    for (const char *const *variable = spec->variables; variable && *variable; variable++)
        strlist_add(&child->environment, *variable);
    /* GCONV_PATH leads a package's cgrade to its converters, which fit no other program's libc. */
    for (char **ours = environ; !spec->only_these_variables && *ours; ours++)
        if (!sets_same_variable(spec->variables, *ours) &&
            !bytes_start_with(bytes_of(*ours), "GCONV_PATH="))
            strlist_add(&child->environment, *ours);
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        int *ends = child->pipes[i];

        ends[READ_END] = ends[WRITE_END] = -1;
        if (pipe2(ends, O_CLOEXEC) < 0 || fcntl(ends[READ_END], F_SETFL, O_NONBLOCK) < 0)
            result = -1;
    }
    return result;
}

static _Noreturn void become_helper(const struct child *child)
{
    static char *const no_variables[] = {NULL};
    const struct helper *spec = &child->spec;
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    /* These fail only where the limit is lower already. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    if (spec->memory_bytes)
        setrlimit(RLIMIT_DATA, &(struct rlimit){spec->memory_bytes, spec->memory_bytes});
    if (dup2(child->pipes[COMPLAINTS][WRITE_END], STDERR_FILENO) >= 0 &&
        dup2(child->pipes[OUTPUT][WRITE_END], STDOUT_FILENO) >= 0 &&
        dup2(open(spec->input ? spec->input : "/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >=
            0 &&
        setpgid(0, 0) == 0 && scratch_adopt_group(getpid()) == 0 &&
        (!spec->dir || chdir(spec->dir) == 0))
        execvpe(child->program, (char *const *)spec->argv,
                child->environment.items ? child->environment.items : no_variables);
    int code = errno;
    _exit(write(child->pipes[START_ERROR][WRITE_END], &code, sizeof code) < 0 ? 2 : 1);
}

/* Returns whether there was anything to take. */
static bool take(int fd, struct buf *into)
{
    ssize_t got = read(fd, buf_reserve(into, CHUNK), CHUNK);

    buf_set_len(into, into->len + (got > 0 ? (size_t)got : 0));
    return got > 0;
}

/* Only the last of stderr is kept, which is where an interpreter puts the cause. */
static bool take_complaints(struct child *child)
{
    struct buf *text = &child->complaints;
    bool took = take(child->pipes[COMPLAINTS][READ_END], text);

    if (text->len > COMPLAINT_BYTES) {
        memmove(text->data, text->data + text->len - COMPLAINT_BYTES, COMPLAINT_BYTES);
        buf_set_len(text, COMPLAINT_BYTES);
    }
    return took;
}

static bool has_ended(pid_t pid)
{
    siginfo_t info = {0};

    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid == pid;
}

static long long now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

/* The pipes say nothing of its end, since what it started may hold them too. We keep their write
 * ends open, so they never hang up. A kernel with no pidfd leaves the end to the next tick. */
static enum helper_end watch(struct child *child, struct buf *output)
{
    int exit_fd = (int)syscall(SYS_pidfd_open, child->pid, 0);
    struct pollfd news[] = {{.fd = child->pipes[OUTPUT][READ_END], .events = POLLIN},
                            {.fd = child->pipes[COMPLAINTS][READ_END], .events = POLLIN},
                            {.fd = exit_fd, .events = POLLIN}};
    long long deadline = now_ms() + child->spec.seconds * 1000LL;
    enum helper_end end = HELPER_NOT_STARTED;

    while (end == HELPER_NOT_STARTED) {
        poll(news, COUNT_OF(news), TICK_MS);
        bool ended = has_ended(child->pid);
        if (ended)
            kill(-child->pid, SIGKILL);
        bool printed = take(news[OUTPUT].fd, output), complained = take_complaints(child);

        if (output->len > child->spec.output_bytes)
            end = HELPER_PRINTED_TOO_MUCH;
        else if (ended && !printed && !complained)
            end = HELPER_EXITED;
        else if (now_ms() > deadline)
            end = HELPER_TIMED_OUT;
    }
    if (exit_fd >= 0)
        close(exit_fd);
    return end;
}

static const char *cure_for(const struct child *child, int code)
{
    if (code == EACCES)
        return "; use `chmod +x` on it, or name its interpreter, as in `sh FILE`";
    if (code == ENOENT && strchr(child->program, '/') &&
        is_program_in(child->spec.dir, child->program))
        return "; its #! line names no program here (was it saved with Windows line ends?)";
    return "";
}

static void conclude(const struct child *child, int wait_status, struct helper_result *result)
{
    enum { KB = 1024, MB = 1024 * KB };
    struct bytes complaint = bytes_trim(buf_bytes(&child->complaints));
    size_t most = child->spec.output_bytes;
    struct buf words = {0};
    int code;

    snprintf(result->complaint, sizeof result->complaint, "%s", buf_string(&child->complaints));
    if (complaint.len > QUOTED_BYTES)
        complaint = bytes_slice(complaint, complaint.len - QUOTED_BYTES, QUOTED_BYTES);
    if (read(child->pipes[START_ERROR][READ_END], &code, sizeof code) == sizeof code) {
        result->end = HELPER_NOT_STARTED;
        buf_printf(&words, "did not start: cannot run '%s': %s%s", child->program, strerror(code),
                   cure_for(child, code));
    } else if (result->end == HELPER_PRINTED_TOO_MUCH) {
        buf_set_len(&result->output, most);
        buf_printf(&words, "printed more than %zu %s", most / (most < MB ? KB : MB),
                   most < MB ? "KB" : "MB");
    } else if (result->end == HELPER_TIMED_OUT) {
        buf_printf(&words, "did not finish within %u seconds", child->spec.seconds);
    } else {
        if (WIFSIGNALED(wait_status)) {
            result->end = HELPER_KILLED;
            buf_printf(&words, "was killed (%s)", strsignal(WTERMSIG(wait_status)));
        } else {
            result->status = WEXITSTATUS(wait_status);
            buf_printf(&words, "ended with status %d", result->status);
        }
        if (complaint.len)
            buf_printf(&words, ": %.*s", (int)complaint.len, complaint.data);
    }
    snprintf(result->ending, sizeof result->ending, "%s", buf_string(&words));
    buf_release(&words);
}

static void finish(struct child *child, struct helper_result *result)
{
    int wait_status = -1;

    result->end = watch(child, &result->output);
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL); /* it may have left its group */
    scratch_forget_group(child->pid);
    while (waitpid(child->pid, &wait_status, 0) < 0 && errno == EINTR)
        continue;
    scratch_halt_if_interrupted();
    conclude(child, wait_status, result);
}

int helper_run(const struct helper *helper, struct helper_result *result, struct error *err)
{
    struct child child = {.spec = *helper};
    int outcome = 0;

    buf_release(&result->output);
    *result = (struct helper_result){.status = -1};
    if (scratch_start(err) < 0)
        return -1;
    if (!child.spec.seconds)
        child.spec.seconds = HELPER_SECONDS;
    if (!child.spec.output_bytes)
        child.spec.output_bytes = HELPER_OUTPUT_BYTES;

    if (prepare(&child) < 0 || (child.pid = fork()) < 0)
        outcome = fail_grader_errno(err, "cannot start '%s'", helper->argv[0]);
    else if (child.pid == 0)
        become_helper(&child);
    else
        finish(&child, result);

    for (size_t i = 0; i < PIPE_COUNT; i++) {
        close(child.pipes[i][READ_END]);
        close(child.pipes[i][WRITE_END]);
    }
    free(child.program);
    strlist_release(&child.environment);
    buf_release(&child.complaints);
    return outcome;
}
