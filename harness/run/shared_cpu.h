/* A session's thread and its runner take turns. The scheduler wakes each on an idle CPU if it can,
 * and that wake-up takes longer than a quick case. So for a few cases at a time, both are kept on
 * one CPU. Where that is refused, only time is lost. */
#ifndef RUN_SHARED_CPU_H
#define RUN_SHARED_CPU_H

#include <sched.h>
#include <stdbool.h>

/* Starts as `{0}`. */
struct shared_cpu {
    cpu_set_t allowed; /* while `is_shared` */
    bool is_shared;
    unsigned cases;
};

/* Before each case, on the session's thread. */
void shared_cpu_next_case(struct shared_cpu *cpu, pid_t runner);
/* For a slow case, and before the runner ends. */
void shared_cpu_leave(struct shared_cpu *cpu, pid_t runner);

#endif
