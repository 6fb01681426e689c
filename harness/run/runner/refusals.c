/* Stand-ins for the calls that the sandbox would refuse (model/blocked_calls.h). Left to itself, it
 * would only make them fail, and the student would be blamed for what followed. */
#include "run/runner/runner.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern void *__libc_stack_end;

int cgrade_system(const char *command);
int cgrade_kill(pid_t pid, int signal_number);
FILE *cgrade_fopen(const char *path, const char *mode);
FILE *cgrade_freopen(const char *path, const char *mode, FILE *stream);
int cgrade_open(const char *path, int flags, mode_t mode);
int cgrade_creat(const char *path, mode_t mode);
DIR *cgrade_opendir(const char *path);
int cgrade_mkstemp(char *pattern);
__typeof__(cgrade_fopen) cgrade_fopen64 __attribute__((alias("cgrade_fopen")));
__typeof__(cgrade_freopen) cgrade_freopen64 __attribute__((alias("cgrade_freopen")));
__typeof__(cgrade_open) cgrade_open64 __attribute__((alias("cgrade_open")));

enum { LARGEST_STACK = 8 << 20 }; /* further off is a signal handler's own */

#define FRAME __builtin_frame_address(0)

void cgrade_note_refusal(enum refusal_weight weight, enum blocked_call call, void *frame)
{
    const struct frame {
        const struct frame *outer;
        uintptr_t return_address;
    } *at = frame;

    if (weight <= cgrade_notes->weight)
        return;
    cgrade_notes->weight = weight;
    cgrade_notes->call = call;
    memset(cgrade_notes->callers, 0, sizeof cgrade_notes->callers);
    /* Optimised code keeps no chain of frames, so the walk must be safe on any bytes. */
    for (size_t i = 0; cgrade_tool == TOOL_NONE && i < MOST_CALLERS; i++, at = at->outer) {
        cgrade_notes->callers[i] = at->return_address - 1;
        if (at->outer <= at || (void *)at->outer >= __libc_stack_end ||
            (uintptr_t)__libc_stack_end - (uintptr_t)at > LARGEST_STACK)
            break;
    }
}

static _Noreturn void end_case(enum blocked_call call, void *frame)
{
    cgrade_note_refusal(REFUSED_GOING_ON, call, frame);
    cgrade__exit(0);
}

static int do_nothing(enum blocked_call call, void *frame)
{
    cgrade_note_refusal(REFUSED_EFFECT, call, frame);
    if (cgrade_notes->feigns_success)
        return 0;
    errno = EPERM;
    return -1;
}

/* They look at no argument, so one prototype serves them all. */
#define STAND_IN(name, body)                                                                       \
    int cgrade_##name(void);                                                                       \
    int cgrade_##name(void)                                                                        \
    {                                                                                              \
        body(CALL_##name, FRAME);                                                                  \
    }
#define ENDS(name, deed) STAND_IN(name, end_case)
#define FAILS(name, deed) STAND_IN(name, return do_nothing)

ENDING_CALLS(ENDS)
FAILING_CALLS(FAILS)

int cgrade_system(const char *command)
{
    if (!command)
        return 0;
    if (!command_is_decoration(command))
        return do_nothing(CALL_system, FRAME);
    cgrade_note_refusal(REFUSED_DECORATION, CALL_system, FRAME);
    return 0;
}

int cgrade_kill(pid_t pid, int signal_number)
{
    return pid == FIXED_PID ? kill(getpid(), signal_number) : do_nothing(CALL_kill, FRAME);
}

/* access() does not ask Landlock, so it tells whether an open could have worked elsewhere. */
static bool could_be_opened(const char *path, bool writes)
{
    char folder[PATH_MAX];

    if (strcmp(path, "..") == 0 || strncmp(path, "../", strlen("../")) == 0)
        return true;
    if (path[0] != '/')
        return false;
    if (access(path, F_OK) == 0)
        return access(path, writes ? W_OK : R_OK) == 0;
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(path, '/') + 1 - path), path);
    /* Root's programs run as another user, but root's folders in /tmp would be the student's own.
     */
    return access(folder, strncmp(folder, "/tmp/", strlen("/tmp/")) == 0 ? F_OK : W_OK) == 0;
}

static void note_failed_open(enum blocked_call call, const char *path, bool writes, void *frame)
{
    cgrade_notes->has_missed_file |= errno == ENOENT;
    if (errno != EACCES || !path)
        return;
    if (could_be_opened(path, writes))
        cgrade_note_refusal(REFUSED_FILE, call, frame);
    errno = EACCES;
}

FILE *cgrade_fopen(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);

    if (!file)
        note_failed_open(CALL_fopen, path, strpbrk(mode, "wa+"), FRAME);
    return cgrade_fix_stream(file, path);
}

FILE *cgrade_freopen(const char *path, const char *mode, FILE *stream)
{
    FILE *file = freopen(path, mode, stream);

    if (!file)
        note_failed_open(CALL_freopen, path, strpbrk(mode, "wa+"), FRAME);
    return file;
}

int cgrade_open(const char *path, int flags, mode_t mode)
{
    int fd = open(path, flags, mode);

    if (fd < 0)
        note_failed_open(CALL_open, path, flags & O_ACCMODE, FRAME);
    return cgrade_fix_descriptor(fd, path);
}

int cgrade_creat(const char *path, mode_t mode)
{
    int fd = creat(path, mode);

    if (fd < 0)
        note_failed_open(CALL_creat, path, true, FRAME);
    return fd;
}

DIR *cgrade_opendir(const char *path)
{
    DIR *dir = opendir(path);

    if (!dir)
        note_failed_open(CALL_opendir, path, false, FRAME);
    return dir;
}

int cgrade_mkstemp(char *pattern)
{
    int fd = mkstemp(pattern);

    if (fd < 0)
        note_failed_open(CALL_mkstemp, pattern, true, FRAME);
    return fd;
}
