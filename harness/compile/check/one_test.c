/* Running one test with its fixtures, and saying how it ended. */
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#include "compile/check/check.h"
#include "model/check_protocol.h"

/* The runner's: it ends the case, in a batch too. */
_Noreturn void cgrade__exit(int status);
extern bool cgrade_is_cut_short;
/* glibc's other name for sigaction. ASan lets no handler through under the usual one. */
int __sigaction(int signal_number, const struct sigaction *action, struct sigaction *old);
void __asan_init(void) __attribute__((weak));

enum { LONGEST_MESSAGE = 2000, SPARE_STACK_BYTES = 64 << 10 };

static const struct test *running;
static const char *password;
static bool is_under_way;
static struct sigaction earlier_action;

void cgrade_check_write(const char *text)
{
    int fd = open(CHECK_RESULT_FILE, O_WRONLY | O_CREAT | O_APPEND, 0600);

    if (fd < 0 || write(fd, text, strlen(text)) < 0)
        abort();
    close(fd);
}

static void conclude(const char *result)
{
    is_under_way = false;
    if (running && running->signal_number)
        __sigaction(running->signal_number, &earlier_action, NULL);
    cgrade_check_write(result);
}

/* A test that is cut short has had no chance to free its blocks. */
static _Noreturn void stop(const char *result)
{
    conclude(result);
    cgrade_is_cut_short = true;
    VALGRIND_CLO_CHANGE("--leak-check=no");
    cgrade__exit(0);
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
    if (!is_under_way)
        return;
    if (!running->must_exit)
        stop_because("the program called exit(%d) before the test was over", status);
    if ((status & 0xFF) != running->status)
        stop_because("the program should exit with status %d, and exited with %d", running->status,
                     status);
    stop(password);
}

static void on_wanted_signal(int signal_number)
{
    (void)signal_number;
    stop(password);
}

static void await_signal(int signal_number)
{
    /* The signal may come from a stack that is full. */
    static char spare_stack[SPARE_STACK_BYTES];
    struct sigaction action = {.sa_handler = on_wanted_signal, .sa_flags = SA_NODEFER | SA_ONSTACK};

    if (signal_number == SIGSEGV && !RUNNING_ON_VALGRIND && !__asan_init)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    __sigaction(signal_number, &action, &earlier_action);
    /* Such a test asks for the very fault that a memory tool would charge. */
    if ((RUNNING_ON_VALGRIND || __asan_init) &&
        (signal_number == SIGSEGV || signal_number == SIGBUS || signal_number == SIGFPE))
        stop(password);
}

static void set_up(const struct fixtures *fixtures)
{
    for (size_t i = 0; i < fixtures->count; i++)
        if (fixtures->setups[i])
            fixtures->setups[i]();
}

static void tear_down(const struct fixtures *fixtures)
{
    for (size_t i = fixtures->count; i > 0; i--)
        if (fixtures->teardowns[i - 1])
            fixtures->teardowns[i - 1]();
}

_Noreturn void cgrade_check_run(const struct test *test, int iteration, const char *word)
{
    running = test;
    password = word;
    is_under_way = true;
    on_exit(cgrade_check_exiting, NULL);
    if (test->signal_number)
        await_signal(test->signal_number);
    set_up(&test->tcase->unchecked);
    set_up(&test->tcase->checked);
    test->code->fn(iteration);
    if (test->signal_number)
        stop_because("the program should be stopped by signal %d (%s), and was not",
                     test->signal_number, strsignal(test->signal_number));
    if (test->must_exit && test->status != 0)
        stop_because("the program should exit with status %d, and did not exit", test->status);
    tear_down(&test->tcase->checked);
    tear_down(&test->tcase->unchecked);
    conclude(password);
    exit(0);
}

const char *tcase_name(void)
{
    return running ? running->code->name : NULL;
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

pid_t check_fork(void)
{
    stop("it calls check_fork(), and a test can start no process here");
}

void check_waitpid_and_exit(pid_t pid)
{
    (void)pid;
    stop("it calls check_waitpid_and_exit(), and a test can start no process here");
}
