#include "base/processes/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/processes/scratch.h"

struct worker {
    size_t job;
    pid_t pid;
    struct buf result;
};

struct pool {
    const struct workers *spec;
    struct worker *running;
    struct pollfd *pipes; /* one for each of `running` */
    size_t count;
};

size_t cpu_count(void)
{
    cpu_set_t allowed;

    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

static _Noreturn void be_worker(const struct workers *spec, size_t job, int pipe_fd)
{
    struct buf result = {0};

    if (setpgid(0, 0) < 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 ||
        scratch_adopt_group(getpid()) < 0)
        _exit(EXIT_GRADER_FAILED);
    spec->work(spec->context, job, &result);
    _exit(fd_write_all(pipe_fd, buf_bytes(&result)) < 0 ? EXIT_GRADER_FAILED : 0);
}

static int start(struct pool *pool, size_t job, struct error *err)
{
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) < 0)
        return fail_grader_errno(err, "cannot create a pipe");
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0)
        be_worker(pool->spec, job, ends[1]);
    if (pid < 0) {
        (void)fail_grader_errno(err, "cannot start a process");
        close(ends[0]);
    } else {
        pool->running[pool->count] = (struct worker){.job = job, .pid = pid};
        pool->pipes[pool->count++] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    }
    close(ends[1]);
    return pid < 0 ? -1 : 0;
}

/* Takes a worker out of the pool, and returns its wait status. */
static int reap(struct pool *pool, size_t slot, struct worker *ended)
{
    int status = -1;

    *ended = pool->running[slot];
    close(pool->pipes[slot].fd);
    scratch_forget_group(ended->pid);
    while (waitpid(ended->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    pool->count--;
    pool->running[slot] = pool->running[pool->count];
    pool->pipes[slot] = pool->pipes[pool->count];
    return status;
}

static int read_from(struct pool *pool, size_t slot, struct error *err)
{
    enum { CHUNK = 65536 };
    struct buf *result = &pool->running[slot].result;
    ssize_t got = read(pool->pipes[slot].fd, buf_reserve(result, CHUNK), CHUNK);
    struct worker ended;

    if (got > 0)
        buf_set_len(result, result->len + (size_t)got);
    if (got > 0 || (got < 0 && errno == EINTR))
        return 0;

    int status = reap(pool, slot, &ended);
    if (status != 0)
        (void)fail_grader(err, "a grading process ended early (%s); run the command again",
                          WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up");
    int outcome =
        pool->spec->finished(pool->spec->context, ended.job, status ? NULL : &ended.result, err);
    buf_release(&ended.result);
    return outcome;
}

static int wait_for_news(struct pool *pool, struct error *err)
{
    if (poll(pool->pipes, pool->count, -1) < 0)
        return errno == EINTR ? 0 : fail_grader_errno(err, "cannot wait for a grading process");
    for (size_t slot = pool->count; slot--;)
        if (pool->pipes[slot].revents && read_from(pool, slot, err) < 0)
            return -1;
    return 0;
}

int workers_run(const struct workers *workers, struct error *err)
{
    size_t at_once = workers->at_once ? workers->at_once : cpu_count(), next = 0;
    struct pool pool = {.spec = workers,
                        .running = xcalloc(at_once, sizeof *pool.running),
                        .pipes = xcalloc(at_once, sizeof *pool.pipes)};
    int result = scratch_start(err);

    while (result == 0 && (next < workers->job_count || pool.count)) {
        if (next == workers->job_count || pool.count == at_once)
            result = wait_for_news(&pool, err);
        else if (start(&pool, next++, err) < 0)
            result = workers->finished(workers->context, next - 1, NULL, err);
    }
    while (pool.count) {
        struct worker stopped;

        kill(pool.running[0].pid, SIGKILL);
        reap(&pool, 0, &stopped);
        buf_release(&stopped.result);
    }
    free(pool.running);
    free(pool.pipes);
    return result;
}
