/* Running one test with its fixtures, and saying how it ended. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/valgrind.h>

#include "compile/frameworks/check.h"

/* The runner's. */
extern void (*cgrade_block_listener)(const void *block);
void __asan_init(void) __attribute__((weak));
/* compile/link.c points the tests' and the student's calls of free here. */
void cgrade_check_free(void *block);

enum { LONGEST_MESSAGE = 2000, MOST_FIXTURE_BLOCKS = 64 };

static const struct test *running;
static enum { IDLE, SETTING_UP, TESTING, TIDYING } stage;
static struct sigaction earlier_action;

/* The first blocks that the unchecked fixtures got; inverted, or they could hide a leak. */
static uintptr_t fixture_blocks[MOST_FIXTURE_BLOCKS];
static size_t fixture_block_count;
static bool has_freed_fixture;

static void conclude(const char *failure)
{
    if (stage == TESTING && running->signal_number)
        cgrade_uncatch(running->signal_number, &earlier_action);
    /* Check has given its verdict before it runs an unchecked teardown. */
    if (stage != TIDYING)
        cgrade_answer_verdict(failure);
    stage = IDLE;
}

static _Noreturn void stop(const char *failure)
{
    cgrade_leave_rehearsal();
    conclude(failure);
    cgrade_abandon_test();
}

static _Noreturn __attribute__((format(printf, 1, 2))) void stop_because(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list args;

    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);
    stop(message);
}

void cgrade_check_exiting(int status, void *unused)
{
    (void)unused;
    cgrade_leave_rehearsal();
    if (stage == IDLE)
        return;
    if (stage != TESTING || !running->must_exit)
        stop_because("the program called exit(%d) before the test was over", status);
    if ((status & 0xFF) != running->status)
        stop_because("the program should exit with status %d, and exited with %d", running->status,
                     status);
    stop(NULL);
}

static void on_wanted_signal(int signal_number)
{
    (void)signal_number;
    stop(NULL);
}

static void await_signal(int signal_number)
{
    cgrade_catch(signal_number, on_wanted_signal, &earlier_action);
    /* Such a test asks for the very fault that a memory tool would charge. */
    if ((RUNNING_ON_VALGRIND || __asan_init) &&
        (signal_number == SIGSEGV || signal_number == SIGBUS || signal_number == SIGFPE))
        stop(NULL);
}

static void note_fixture_block(const void *block)
{
    if (fixture_block_count < MOST_FIXTURE_BLOCKS)
        fixture_blocks[fixture_block_count++] = ~(uintptr_t)block;
}

void cgrade_check_free(void *block)
{
    for (size_t i = 0; stage != IDLE && block && i < fixture_block_count; i++) {
        if (fixture_blocks[i] != ~(uintptr_t)block)
            continue;
        has_freed_fixture |= stage != SETTING_UP;
        fixture_blocks[i] = fixture_blocks[--fixture_block_count];
    }
    free(block);
}

static void run_test(const struct test *test, int iteration)
{
    stage = TESTING;
    if (test->signal_number)
        await_signal(test->signal_number);
    cgrade_check_set_up(&test->tcase->checked);
    test->code->fn(iteration);
    cgrade_check_tear_down(&test->tcase->checked);
    if (test->signal_number)
        stop_because("the program should be stopped by signal %d (%s), and was not",
                     test->signal_number, strsignal(test->signal_number));
    if (test->must_exit && test->status != 0)
        stop_because("the program should exit with status %d, and did not exit", test->status);
    conclude(NULL);
}

_Noreturn void cgrade_check_run(const struct turn *turn, bool is_set_up)
{
    const struct fixtures *unchecked = &turn->test->tcase->unchecked;

    cgrade_finish_rehearsals();
    running = turn->test;
    cgrade_check_test_name = running->code->name;
    fixture_block_count = 0;
    has_freed_fixture = false;
    on_exit(cgrade_check_exiting, NULL);
    stage = SETTING_UP;
    cgrade_block_listener = note_fixture_block;
    if (!is_set_up)
        cgrade_check_set_up(unchecked);
    cgrade_block_listener = NULL;
    run_test(turn->test, turn->iteration);

    /* Where Check forks, its teardown meets the fixture untouched, and so may free it again. */
    bool can_tear_down = turn->shares_process ? turn->ends_tcase : !has_freed_fixture;
    stage = TIDYING;
    if (can_tear_down)
        cgrade_check_tear_down(unchecked);
    stage = IDLE;
    if (!can_tear_down || (turn->shares_process && !turn->ends_run))
        cgrade_excuse_held_blocks();
    exit(0);
}

const char *tcase_name(void)
{
    return cgrade_check_test_name;
}

void _mark_point(const char *file, int line)
{
    (void)file;
    (void)line;
}

void _ck_assert_failed(const char *file, int line, const char *expr, const char *msg, ...)
{
    char message[LONGEST_MESSAGE];
    va_list args;

    va_start(args, msg);
    if (msg)
        vsnprintf(message, sizeof message, msg, args);
    va_end(args);
    stop_because("%s (%s:%d)", msg ? message : expr, basename(file), line);
}

void check_waitpid_and_exit(pid_t pid)
{
    (void)pid;
    stop("it calls check_waitpid_and_exit(), and a test can start no process here");
}
