/* Many cases in one process, each as if it had the process to itself.
 *
 * Rather than reset the streams, rand, strtok, atexit and the rest one by one, we save all the
 * writable data of the student's object and of libc before the first case, and put it back after
 * each. A memory tool has replaced malloc, whose state then lies elsewhere. With no tool, malloc
 * goes back to having no heap, so we give the heap back too.
 */
#include "run/runner/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

/* Frees what libc keeps for itself. Valgrind calls it when a process ends, before it searches. */
void __libc_freeres(void);

enum { STREAM_COUNT = 3 };

static jmp_buf next_case;
static struct runner_message done;
static void *stack_end;

/* When the heap is empty, Valgrind gives the counts of its last search again. Real blocks that are
 * mistaken for those only raise a suspicion in the next case. */
static unsigned long stale_count;

bool cgrade_is_cut_short;

static void report_held_blocks(void)
{
    unsigned long lost = 0, dubious = 0, reachable = 0, suppressed = 0;

    VALGRIND_DO_LEAK_CHECK;
    VALGRIND_COUNT_LEAK_BLOCKS(lost, dubious, reachable, suppressed);
    stale_count = lost + dubious + reachable + suppressed;
}

/* Putting the globals back loses every block that earlier cases left, so only what is lost
 * beyond those can be this case's leak. */
static bool may_have_leaked(void)
{
    static unsigned long left_before, suspicions;
    static bool held_before;
    unsigned long lost = 0, dubious = 0, reachable = 0, suppressed = 0;

    if (suspicions == MOST_LEAK_SUSPICIONS)
        return false;
    /* It takes time, and most programs give libc no cause to keep anything. */
    if (!cgrade_setup.frees_held_blocks || left_before)
        __libc_freeres();
    bool wants_note =
        !held_before && !left_before && !cgrade_setup.count_held && !cgrade_is_cut_short;
    bool held = cgrade_close_held_streams(wants_note ? report_held_blocks : NULL);
    held |= cgrade_free_held_blocks(__builtin_frame_address(0), stack_end,
                                    wants_note && !held ? report_held_blocks : NULL);
    held_before |= held && wants_note;
    VALGRIND_DO_QUICK_LEAK_CHECK;
    VALGRIND_COUNT_LEAK_BLOCKS(lost, dubious, reachable, suppressed);
    bool more_lost = lost > left_before;
    held |= dubious + reachable > 0;
    /* Unless such blocks count, one case is enough for the note. */
    bool first_left = held && (!held_before || cgrade_setup.count_held);
    held_before |= held;
    left_before = lost + dubious + reachable + suppressed;
    if (!lost && left_before == stale_count)
        left_before = 0;
    suspicions += more_lost || first_left;
    return more_lost || first_left;
}

_Noreturn void cgrade_end_batched_case(int status)
{
    VALGRIND_MAKE_MEM_DEFINED(&status, sizeof status); /* `void main` returns any old value */
    done = (struct runner_message){.event = RUNNER_DONE,
                                   .value = W_EXITCODE(status & 0xFF, 0),
                                   .may_leak = cgrade_setup.watch_leaks && may_have_leaked()};
    longjmp(next_case, 1);
}

/* Registered before any handler of the student's, so `exit` calls it after them all. */
static void flush_and_end_case(int status, void *unused)
{
    (void)unused;
    fflush(NULL);
    cgrade_end_batched_case(status);
}

static void close_stray_files(void)
{
    /* Valgrind before 3.18 lacks the quick way. */
    static bool lacks_close_range;

    lacks_close_range =
        lacks_close_range || syscall(SYS_close_range, STREAM_COUNT, FIRST_PRIVATE_FD - 1, 0) < 0;
    for (int fd = STREAM_COUNT; lacks_close_range && fd < FIRST_PRIVATE_FD; fd++)
        syscall(SYS_close, fd);
}

_Noreturn void cgrade_run_batch(char **environment)
{
    static int streams[STREAM_COUNT];
    static void *first_break;

    for (int fd = 0; fd < STREAM_COUNT; fd++)
        streams[fd] = fcntl(fd, F_DUPFD, FIRST_PRIVATE_FD);
    on_exit(flush_and_end_case, NULL);
    stack_end = __builtin_frame_address(0);
    first_break = sbrk(0);
    errno = 0;
    if (!cgrade_save_state(true))
        cgrade_give_up();

    if (setjmp(next_case)) {
        if (cgrade_tool == TOOL_NONE && sbrk(0) != first_break && brk(first_break) < 0)
            cgrade_give_up();
        cgrade_restore_state();
        for (int fd = 0; fd < STREAM_COUNT; fd++)
            syscall(SYS_dup3, streams[fd], fd, 0);
        close_stray_files();
        cgrade_tell(done);
    }
    cgrade_await_case();
    cgrade_is_cut_short = false;
    cgrade_reset_clock();
    cgrade_forget_reads();
    cgrade_forget_stored_bytes();
    exit(cgrade_call_main(environment));
}
