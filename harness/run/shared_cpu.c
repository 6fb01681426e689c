#include "run/shared_cpu.h"

/* Between spells the scheduler chooses, so two sessions do not stay on the same CPU. */
enum { CASES_APART = 2, CASES_IN_A_SPELL = 48 };

static void share(struct shared_cpu *cpu, pid_t runner)
{
    int current = sched_getcpu();
    cpu_set_t one;

    /* One CPU may be the doing of another session on this thread, which will undo it. */
    if (current < 0 || sched_getaffinity(0, sizeof cpu->allowed, &cpu->allowed) < 0 ||
        CPU_COUNT(&cpu->allowed) == 1)
        return;
    CPU_ZERO(&one);
    CPU_SET((size_t)current, &one);
    cpu->is_shared = sched_setaffinity(runner, sizeof one, &one) == 0;
    if (cpu->is_shared)
        sched_setaffinity(0, sizeof one, &one);
}

void shared_cpu_next_case(struct shared_cpu *cpu, pid_t runner)
{
    if (cpu->cases == CASES_APART + CASES_IN_A_SPELL)
        shared_cpu_leave(cpu, runner);
    if (cpu->cases++ == CASES_APART)
        share(cpu, runner);
}

void shared_cpu_leave(struct shared_cpu *cpu, pid_t runner)
{
    if (cpu->is_shared) {
        sched_setaffinity(0, sizeof cpu->allowed, &cpu->allowed);
        sched_setaffinity(runner, sizeof cpu->allowed, &cpu->allowed);
    }
    cpu->is_shared = false;
    cpu->cases = 0;
}
