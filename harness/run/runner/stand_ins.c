/* The harness points the student's calls of these library functions here (see build.c). */
#include "run/runner/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

void *cgrade_malloc(size_t size);
void *cgrade_calloc(size_t count, size_t size);
void *cgrade_realloc(void *block, size_t size);
time_t cgrade_time(time_t *out);
unsigned cgrade_sleep(unsigned seconds);
int cgrade_usleep(useconds_t microseconds);
int cgrade_nanosleep(const struct timespec *wanted, struct timespec *left);
FILE *cgrade_tmpfile(void);
int cgrade_system(const char *command);
_Noreturn void cgrade__exit(int status);
_Noreturn void cgrade__Exit(int status);
/* Only in a program with Check tests, where this may be how a test should end. */
void cgrade_check_exiting(int status, void *unused) __attribute__((weak));

static void end_with(int signal_number)
{
    sigset_t none;

    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* Few programs check for NULL, so the limit would otherwise show as a puzzling crash. */
static void *within_limit(void *block, size_t size)
{
    if (!block && size)
        end_with(SIGNAL_MEMORY_LIMIT);
    return cgrade_note_block(block, size);
}

void *cgrade_malloc(size_t size)
{
    /* calloc leaves a large block untouched, so a program that asks for far too much stays quick.
     */
    void *block =
        within_limit(cgrade_setup.heap_filling == 0 ? calloc(1, size) : malloc(size), size);

    return block && cgrade_setup.heap_filling > 0 ? memset(block, cgrade_setup.heap_filling, size)
                                                  : block;
}

void *cgrade_calloc(size_t count, size_t size)
{
    return within_limit(calloc(count, size),
                        count > SIZE_MAX / (size ? size : 1) ? SIZE_MAX : count * size);
}

void *cgrade_realloc(void *block, size_t size)
{
    if (!block)
        return cgrade_malloc(size);
    if (cgrade_setup.heap_filling == NO_FILLING)
        return within_limit(realloc(block, size), size);

    size_t old_size = malloc_usable_size(block);
    char *grown = within_limit(realloc(block, size), size);
    if (grown && size > old_size)
        memset(grown + old_size, cgrade_setup.heap_filling, size - old_size);
    return grown;
}

/* Each case starts at one fixed time, so srand(time(NULL)) cannot change a mark from run to run.
 * A pause costs no real time, since a thousand cases would multiply it. */
static const time_t fixed_epoch = 1700000000;
static double first_asked, slept;

void cgrade_reset_clock(void)
{
    first_asked = slept = 0;
}

time_t cgrade_time(time_t *out)
{
    struct timespec used;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    double now = (double)used.tv_sec + (double)used.tv_nsec / 1e9;
    if (first_asked == 0)
        first_asked = now;
    time_t seconds = fixed_epoch + (time_t)(now - first_asked + slept);
    if (out)
        *out = seconds;
    return seconds;
}

static int pretend_to_sleep(double seconds)
{
    slept += seconds;
    while (slept * 1000 > cgrade_setup.sleep_limit_ms) {
        /* Under a memory tool it waits, so that the harness can ask where it is. */
        if (cgrade_tool == TOOL_NONE)
            end_with(SIGNAL_WALL_LIMIT);
        pause();
    }
    return 0;
}

unsigned cgrade_sleep(unsigned seconds)
{
    return (unsigned)pretend_to_sleep(seconds);
}

int cgrade_usleep(useconds_t microseconds)
{
    return pretend_to_sleep(microseconds / 1e6);
}

int cgrade_nanosleep(const struct timespec *wanted, struct timespec *left)
{
    (void)left;
    return pretend_to_sleep((double)wanted->tv_sec + (double)wanted->tv_nsec / 1e9);
}

/* libc's own insists on /tmp, and only the working directory is writable. */
FILE *cgrade_tmpfile(void)
{
    static const char name[] = ".tmpfile";
    FILE *file = fopen(name, "w+x");

    unlink(name);
    return file;
}

/* No process can be started anyway, and Valgrind is slow to find that out. */
int cgrade_system(const char *command)
{
    errno = EAGAIN;
    return command ? -1 : 0;
}

_Noreturn void cgrade__exit(int status)
{
    if (cgrade_check_exiting)
        cgrade_check_exiting(status, NULL);
    if (cgrade_setup.mode == RUN_BATCH)
        cgrade_end_batched_case(status);
    _exit(status);
}

_Noreturn void cgrade__Exit(int status)
{
    cgrade__exit(status);
}
