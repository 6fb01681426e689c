/* How much time each case gets. docs/marks.md states the rule:
 *
 * Where total_seconds allows every case its full limit, each has it. In a larger suite each case
 * first gets a short trial, and those cut off get four times what the slowest finished case took,
 * for as long as that grows. Then samples of those still left get the full limit, and the rest are
 * cut short only once the samples have hung too.
 *
 * It runs nothing, and goes by inputs and groups: never by names, or by the order of the suite. */
#ifndef JUDGE_SCHEDULE_H
#define JUDGE_SCHEDULE_H

#include "explain/evidence.h"

/* Cases to run under one limit. Those that it cuts off keep END_NOT_RUN, unless it `is_full`. */
struct round {
    size_t *cases;
    size_t count;
    struct time_limits limits;
    bool is_full;
};

/* Set the first two fields, and zero the rest. */
struct schedule {
    const struct assignment *assignment;
    bool in_full; /* every case gets its full limit, however large the suite */
    struct round round;
    bool started;
    unsigned trial_ms; /* that every case still open has had */
};

/* The next round, given the results so far; NULL when there is none. */
const struct round *schedule_next(struct schedule *schedule, const struct case_result *results);
void schedule_release(struct schedule *schedule);

/* Sorts indexes into the suite, the smallest input first. */
void schedule_sort_by_input(const struct suite *suite, size_t *cases, size_t count);
/* The CPU time of the slowest case that ended by itself, rounded up; 0 only if none did. */
unsigned schedule_slowest_us(const struct assignment *assignment,
                             const struct case_result *results);

#endif
