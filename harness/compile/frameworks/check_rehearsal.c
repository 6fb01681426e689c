/* Running earlier tests and fixtures, only for what they leave behind. One that fails, exits or
 * crashes is left at that point, so it costs no case but its own. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "compile/frameworks/check.h"

/* The runner's. */
void cgrade_begin_rehearsal(void);
void cgrade_end_rehearsal(void);
extern char __start_cgrade_data[] __attribute__((weak)), __stop_cgrade_data[] __attribute__((weak));
extern char __start_cgrade_bss[] __attribute__((weak)), __stop_cgrade_bss[] __attribute__((weak));
/* glibc's other name for sigaction. ASan lets no handler through under the usual one. */
int __sigaction(int signal_number, const struct sigaction *action, struct sigaction *old);
void __asan_init(void) __attribute__((weak));

enum { SPARE_STACK_BYTES = 64 << 10 };

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { CRASH_COUNT = sizeof crashes / sizeof *crashes };

static sigjmp_buf way_out;
static struct sigaction earlier_actions[CRASH_COUNT];
static bool is_guarded, is_rehearsing;

void cgrade_check_catch(int signal_number, void (*handler)(int), struct sigaction *earlier)
{
    static char spare_stack[SPARE_STACK_BYTES];
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NODEFER | SA_ONSTACK};

    /* ASan has a spare stack of its own. */
    if (signal_number == SIGSEGV && !__asan_init)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    __sigaction(signal_number, &action, earlier);
}

void cgrade_check_uncatch(int signal_number, const struct sigaction *earlier)
{
    __sigaction(signal_number, earlier, NULL);
}

void cgrade_check_leave_rehearsal(void)
{
    if (is_rehearsing)
        siglongjmp(way_out, 1);
}

static void on_crash(int signal_number)
{
    (void)signal_number;
    cgrade_check_leave_rehearsal();
}

static void on_exiting(int status, void *unused)
{
    (void)status;
    (void)unused;
    cgrade_check_leave_rehearsal();
}

/* Once for all the rehearsals of a case, since there can be thousands. */
static void guard(void)
{
    if (is_guarded)
        return;
    is_guarded = true;
    on_exit(on_exiting, NULL);
    for (size_t i = 0; i < CRASH_COUNT; i++)
        cgrade_check_catch(crashes[i], on_crash, &earlier_actions[i]);
}

void cgrade_check_finish_rehearsals(void)
{
    for (size_t i = 0; is_guarded && i < CRASH_COUNT; i++)
        cgrade_check_uncatch(crashes[i], &earlier_actions[i]);
    is_guarded = false;
}

static bool attempt(void (*step)(const void *), const void *subject)
{
    volatile bool has_finished = false;

    guard();
    cgrade_begin_rehearsal();
    is_rehearsing = true;
    if (sigsetjmp(way_out, false) == 0) {
        step(subject);
        has_finished = true;
    }
    is_rehearsing = false;
    cgrade_end_rehearsal();
    if (!has_finished) {
        cgrade_excuse_leaks();
        on_exit(on_exiting, NULL); /* an exit has used it up */
    }
    return has_finished;
}

static void set_up(const void *fixtures)
{
    cgrade_check_set_up(fixtures);
}

static void tear_down(const void *fixtures)
{
    cgrade_check_tear_down(fixtures);
}

static void call_test(const void *turn)
{
    const struct turn *it = turn;

    it->test->code->fn(it->iteration);
}

bool cgrade_check_rehearse_setup(const struct fixtures *fixtures)
{
    return fixtures->count == 0 || attempt(set_up, fixtures);
}

void cgrade_check_rehearse_teardown(const struct fixtures *fixtures)
{
    if (fixtures->count)
        attempt(tear_down, fixtures);
}

static void rehearse_with_fixtures(const struct turn *turn)
{
    cgrade_check_test_name = turn->test->code->name;
    if (!cgrade_check_rehearse_setup(&turn->test->tcase->checked))
        return;
    /* A fork that fails ends there. */
    if (attempt(call_test, turn) || turn->shares_process)
        cgrade_check_rehearse_teardown(&turn->test->tcase->checked);
}

/* Not memcpy, which ASan would stop at the gaps between variables. */
static void copy_bytes(volatile char *to, const char *from, size_t size)
{
    for (size_t at = 0; at < size; at++)
        to[at] = from[at];
}

/* What a fork did to its variables would be gone. */
static void rehearse_as_fork(const struct turn *turn)
{
    size_t data_size = (size_t)(__stop_cgrade_data - __start_cgrade_data);
    size_t bss_size = (size_t)(__stop_cgrade_bss - __start_cgrade_bss);
    size_t size = data_size + bss_size + 1;
    char *saved = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (saved == MAP_FAILED)
        return;
    cgrade_excuse_leaks();
    copy_bytes(saved, __start_cgrade_data, data_size);
    copy_bytes(saved + data_size, __start_cgrade_bss, bss_size);
    rehearse_with_fixtures(turn);
    fflush(NULL);
    copy_bytes(__start_cgrade_data, saved, data_size);
    copy_bytes(__start_cgrade_bss, saved + data_size, bss_size);
    munmap(saved, size);
}

void cgrade_check_rehearse(const struct turn *turn)
{
    if (turn->shares_process)
        rehearse_with_fixtures(turn);
    else if (!turn->test->signal_number)
        rehearse_as_fork(turn);
}
