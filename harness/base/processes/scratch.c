#include "base/processes/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

/* A message to the janitor is one pid_t: a group to adopt, minus a group to forget, or FINISH. */
enum { FINISH = 0, PATIENCE_MS = 2000 };
static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static struct {
    char *root;
    int channel;
    pid_t owner, janitor;
    atomic_bool interrupted;
} scratch;

static int tell_janitor(pid_t message)
{
    return send(scratch.channel, &message, sizeof message, MSG_NOSIGNAL) < 0 ? -1 : 0;
}

static void clean_up(const pid_t *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        kill(-groups[i], SIGKILL);
    /* A dying process can still create a file or two. */
    for (int waited = 0; waited < PATIENCE_MS && tree_remove(scratch.root) < 0; waited++)
        usleep(1000);
}

static _Noreturn void be_janitor(int channel)
{
    pid_t *groups = NULL, message;
    size_t count = 0;

    /* Out of the command's group, and holding none of its pipes or locks. */
    setsid();
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        signal(ending_signals[i], SIG_IGN);
    dup2(channel, 0);
    closefrom(1);

    while (recv(0, &message, sizeof message, 0) == sizeof message) {
        if (message == FINISH)
            shutdown(0, SHUT_RD); /* refuses newcomers; what is queued is still read */
        if (message > 0)
            *APPEND(groups, count) = message;
        for (size_t i = 0; message < 0 && i < count; i++)
            if (groups[i] == -message)
                groups[i] = groups[--count];
    }
    clean_up(groups, count);
    _exit(0);
}

static void finish(void)
{
    if (getpid() != scratch.owner)
        return;
    tell_janitor(FINISH);
    while (waitpid(scratch.janitor, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* NOLINTBEGIN(bugprone-signal-handler): it makes system calls only. */
static void finish_on_signal(int number)
{
    scratch.interrupted = true;
    finish();
    signal(number, SIG_DFL);
    raise(number);
}
/* NOLINTEND(bugprone-signal-handler) */

/* Programs are built and run there, and under root they run as another user. */
static bool can_hold_programs(const char *dir)
{
    char *path = realpath(dir, NULL);
    struct statvfs mount;
    bool fit = path && statvfs(path, &mount) == 0 && !(mount.f_flag & ST_NOEXEC);

    while (fit && geteuid() == 0 && *path) {
        struct stat info;

        fit = stat(path, &info) == 0 && (info.st_mode & S_IXOTH);
        *strrchr(path, '/') = '\0';
    }
    free(path);
    return fit;
}

static const char *parent_folder(void)
{
    static const char *const usual[] = {"/tmp", "/var/tmp", "/dev/shm"};
    const char *chosen = getenv("TMPDIR");

    /* A TMPDIR that does not exist is a mistake to report, not one to work around. */
    if (chosen && *chosen && (!dir_exists(chosen) || can_hold_programs(chosen)))
        return chosen;
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (can_hold_programs(usual[i]))
            return usual[i];
    return usual[0];
}

static int create_root(struct error *err)
{
    const char *parent = parent_folder();
    char *pattern = path_join(parent, "cgrade-XXXXXX");

    if (mkdtemp(pattern) && chmod(pattern, geteuid() == 0 ? 0711 : 0700) == 0)
        scratch.root = realpath(pattern, NULL);
    if (!scratch.root)
        (void)fail_grader_errno(err, "cannot create a temporary folder in '%s' (set by TMPDIR)",
                                parent);
    free(pattern);
    return scratch.root ? 0 : -1;
}

int scratch_start(struct error *err)
{
    int ends[2];

    if (scratch.root)
        return 0;
    if (create_root(err) < 0)
        return -1;
    signal(SIGCHLD, SIG_DFL); /* if it came to us ignored, no child could be waited for */
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0 ||
        (scratch.janitor = fork()) < 0) {
        (void)fail_grader_errno(err, "cannot start a process");
        rmdir(scratch.root);
        replace_string(&scratch.root, NULL);
        return -1;
    }
    if (scratch.janitor == 0)
        be_janitor(ends[1]);
    close(ends[1]);
    scratch.channel = ends[0];
    scratch.owner = getpid();
    atexit(finish);
    for (size_t i = 0; i < COUNT_OF(ending_signals); i++)
        if (signal(ending_signals[i], finish_on_signal) == SIG_IGN)
            signal(ending_signals[i], SIG_IGN); /* as under nohup */
    return 0;
}

char *scratch_create(struct error *err)
{
    if (scratch_start(err) < 0)
        return NULL;
    char *path = path_join(scratch.root, "XXXXXX");
    if (mkdtemp(path))
        return path;
    (void)fail_grader_errno(err, "cannot create a temporary folder in '%s'", scratch.root);
    free(path);
    scratch_halt_if_interrupted();
    return NULL;
}

void scratch_remove(char *path)
{
    if (path)
        tree_remove(path);
    free(path);
}

int scratch_adopt_group(pid_t group)
{
    return tell_janitor(group);
}

void scratch_forget_group(pid_t group)
{
    tell_janitor(-group);
}

void scratch_halt_if_interrupted(void)
{
    while (scratch.interrupted)
        pause();
}
