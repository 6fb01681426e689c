#include "compile/frameworks/rehearsal.h"

#include <setjmp.h>
#include <stdlib.h>

#include "compile/frameworks/answer.h"

/* The runner's. */
bool cgrade_begin_rehearsal(uintptr_t test);
void cgrade_end_rehearsal(void);
/* glibc's other name for sigaction. ASan lets no handler through under the usual one. */
int __sigaction(int signal_number, const struct sigaction *action, struct sigaction *old);
void __asan_init(void) __attribute__((weak));

enum { SPARE_STACK_BYTES = 64 << 10 };

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { CRASH_COUNT = sizeof crashes / sizeof *crashes };

static sigjmp_buf way_out;
static struct sigaction earlier_actions[CRASH_COUNT];
static bool is_guarded, is_rehearsing;

void cgrade_catch(int signal_number, void (*handler)(int), struct sigaction *earlier)
{
    static char spare_stack[SPARE_STACK_BYTES];
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NODEFER | SA_ONSTACK};

    /* ASan has a spare stack of its own. */
    if (signal_number == SIGSEGV && !__asan_init)
        sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    __sigaction(signal_number, &action, earlier);
}

void cgrade_uncatch(int signal_number, const struct sigaction *earlier)
{
    __sigaction(signal_number, earlier, NULL);
}

void cgrade_leave_rehearsal(void)
{
    if (is_rehearsing)
        siglongjmp(way_out, 1);
}

static void on_crash(int signal_number)
{
    (void)signal_number;
    cgrade_leave_rehearsal();
}

static void on_exiting(int status, void *unused)
{
    (void)status;
    (void)unused;
    cgrade_leave_rehearsal();
}

/* Once for all the rehearsals of a case, since there can be thousands. */
static void guard(void)
{
    if (is_guarded)
        return;
    is_guarded = true;
    on_exit(on_exiting, NULL);
    for (size_t i = 0; i < CRASH_COUNT; i++)
        cgrade_catch(crashes[i], on_crash, &earlier_actions[i]);
}

void cgrade_finish_rehearsals(void)
{
    for (size_t i = 0; is_guarded && i < CRASH_COUNT; i++)
        cgrade_uncatch(crashes[i], &earlier_actions[i]);
    is_guarded = false;
}

bool cgrade_rehearse(void (*step)(const void *), const void *subject, uintptr_t test)
{
    volatile bool has_finished = false;

    guard();
    if (!cgrade_begin_rehearsal(test)) {
        cgrade_excuse_leaks();
        return false;
    }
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
