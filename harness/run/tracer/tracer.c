#include "run/tracer/tracer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

void __sanitizer_cov_trace_pc(void);
void __cyg_profile_func_enter(void *function, void *call);
void __cyg_profile_func_exit(void *function, void *call);

/* The frame pointer and the stack pointer of the student's function that called this one. */
#define CALLERS_FP (*(uintptr_t *)__builtin_frame_address(0))
#define CALLERS_SP ((uintptr_t)__builtin_dwarf_cfa())

enum {
    FILLED_IN_A_STEP = 64,
    MOST_SITES = 256,
    STEPS_AFTER_ERROR = 20000, /* in which Valgrind may find more unset variables */
    /* For a loop that spends its time in the library, where steps are not counted. */
    LONGEST_RUN_US = 500000,
};

struct probe_plan cgrade_plan = {
    .steps = UINT64_MAX, .output_at = UINT64_MAX, .watched = -1, .unpaused_steps = UINT64_MAX};

static uint64_t steps;
static volatile sig_atomic_t out_of_time;
static bool under_valgrind;
static int signal_number;
static uintptr_t stack_top, main_frame;

void cgrade_pause_for(enum pause_reason reason)
{
    static struct probe_details details;

    details.reason = (int32_t)reason;
    details.signal_number = signal_number;
    details.stack_top = stack_top;
    details.start = cgrade_plan.lists_blocks ? (uint64_t)ftell(stdin) : 0;
    details.len = (uint64_t)lseek(STDOUT_FILENO, 0, SEEK_CUR);
    cgrade_probe_pause(&details);
}

void cgrade_count_steps(uint64_t more)
{
    steps += more;
}

void cgrade_ask_valgrind(bool in_call)
{
    static struct probe_details details;
    static uint64_t first_error_at;

    if (under_valgrind && !details.reason && VALGRIND_COUNT_ERRORS > 0) {
        details.reason = PAUSE_VALGRIND;
        details.in_call = in_call;
        first_error_at = steps;
        cgrade_probe_pause(&details);
    }
    if (details.reason && steps - first_error_at > STEPS_AFTER_ERROR)
        cgrade_pause_for(PAUSE_EXIT);
}

unsigned cgrade_count_visit(uintptr_t pc, enum pause_reason reason)
{
    static struct {
        uintptr_t pc;
        enum pause_reason reason;
        unsigned visits;
    } sites[MOST_SITES];

    for (size_t i = 0; i < MOST_SITES; i++) {
        if (!sites[i].pc || (sites[i].pc == pc && sites[i].reason == reason)) {
            sites[i].pc = pc;
            sites[i].reason = reason;
            return ++sites[i].visits;
        }
    }
    return 0;
}

static unsigned char *address_of(const struct probe_slot *slot, uintptr_t fp, uintptr_t sp)
{
    return (unsigned char *)(slot->base == PROBE_FP ? fp : sp) + slot->offset;
}

static void watch_slot(uintptr_t pc, uintptr_t fp, uintptr_t sp)
{
    const struct probe_slot *slot = &cgrade_plan.slots[cgrade_plan.watched];

    if (pc < slot->function || pc >= slot->function_end)
        return;
    for (size_t i = 0; i < slot->size && i < LARGEST_FILL; i++)
        if (address_of(slot, fp, sp)[i] != cgrade_plan.fill)
            return;
    if (cgrade_count_visit(pc, PAUSE_STILL_UNSET) == 1)
        cgrade_pause_for(PAUSE_STILL_UNSET);
}

void __sanitizer_cov_trace_pc(void)
{
    uintptr_t fp = CALLERS_FP;

    if (under_valgrind)
        cgrade_ask_valgrind(false);
    if (cgrade_plan.watched >= 0)
        watch_slot(CALLER, fp, CALLERS_SP);
    if (++steps > cgrade_plan.steps || out_of_time)
        cgrade_find_loop(CALLER, fp, steps <= cgrade_plan.steps);
}

static unsigned first_slot_of(uintptr_t function)
{
    unsigned low = 0, high = cgrade_plan.slot_count;

    while (low < high) {
        unsigned middle = (low + high) / 2;

        if (cgrade_plan.slots[middle].function < function)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Valgrind keeps one origin for four bytes, and in 3.24 a second one there wipes out the first. So
 * small variables that share the four bytes all go by the first one's slot. */
static unsigned slot_to_tag(unsigned own, uintptr_t fp, uintptr_t sp)
{
    const struct probe_slot *slots = cgrade_plan.slots;
    uintptr_t word = (uintptr_t)address_of(&slots[own], fp, sp) / 4;

    for (unsigned i = first_slot_of(slots[own].function); slots[own].size < 4 && i < own; i++)
        if (slots[i].size < 4 && (uintptr_t)address_of(&slots[i], fp, sp) / 4 == word)
            return i;
    return own;
}

void __cyg_profile_func_enter(void *function, void *call)
{
    uintptr_t fp = CALLERS_FP, sp = CALLERS_SP;
    static bool told_of_depth;

    (void)call;
    if ((uintptr_t)function == cgrade_plan.main && !main_frame)
        main_frame = fp;
    for (unsigned i = first_slot_of((uintptr_t)function);
         i < cgrade_plan.slot_count && cgrade_plan.slots[i].function == (uintptr_t)function; i++) {
        const struct probe_slot *slot = &cgrade_plan.slots[i];
        size_t size = slot->size < LARGEST_FILL ? slot->size : LARGEST_FILL;

        if (under_valgrind)
            cgrade_mark_unset(address_of(slot, fp, sp), slot->size, slot_to_tag(i, fp, sp));
        else
            memset(address_of(slot, fp, sp), cgrade_plan.fill, size);
        steps += size / FILLED_IN_A_STEP;
    }
    if (cgrade_plan.watched >= 0)
        watch_slot(CALLER, fp, sp);
    cgrade_record(EVENT_ENTER);
    if (++cgrade_recorded.depth == PROBE_DEEP_CALLS && !told_of_depth) {
        told_of_depth = true;
        cgrade_pause_for(PAUSE_DEEP);
    }
}

void __cyg_profile_func_exit(void *function, void *call)
{
    (void)function;
    (void)call;
    cgrade_recorded.depth--;
    cgrade_record(EVENT_LEAVE);
    cgrade_ask_valgrind(false);
    if (CALLERS_FP == main_frame)
        cgrade_pause_for(PAUSE_RETURN);
}

static void on_program_exit(void)
{
    cgrade_pause_for(PAUSE_EXIT);
}

_Noreturn void __real__exit(int status), __wrap__exit(int status);

/* Each unit test ends so. */
_Noreturn void __wrap__exit(int status)
{
    on_program_exit();
    __real__exit(status);
}

static void on_signal(int number)
{
    if (number == SIGVTALRM) {
        out_of_time = true;
        return;
    }
    cgrade_ask_valgrind(true);
    signal_number = number;
    cgrade_pause_for(PAUSE_SIGNAL);
    signal(number, SIG_DFL);
    raise(number);
}

static void start(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGVTALRM};
    static char signal_stack[128 << 10];
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};

    if (!cgrade_probe_receive_plan(&cgrade_plan))
        return;
    under_valgrind = RUNNING_ON_VALGRIND;
    stack_top = CALLERS_SP;
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++)
        sigaction(signals[i], &action, NULL);
    if (!under_valgrind && !(cgrade_plan.lists_blocks && cgrade_plan.steps == UINT64_MAX))
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = LONGEST_RUN_US}, NULL);
    atexit(on_program_exit);
    cgrade_watch_output();
}

/* Just after the runner's. */
__attribute__((section(".init_array.00001"), used)) static void (*start_early)(void) = start;
