/* The first pass: the plain program, in a new process for each case. Its output, crashes and CPU
 * time decide the case. schedule.h says how much time each gets. */
#ifndef JUDGE_PLAIN_PASS_H
#define JUDGE_PLAIN_PASS_H

#include <pthread.h>

#include "explain/evidence.h"
#include "run/debug_info.h"

struct plain_pass {
    const struct assignment *assignment;
    const struct program *program;
    bool isolate, stop_at_first_fault;

    struct case_result *results; /* one for each case */
    bool out_of_time;            /* it stopped at the limit for the whole submission */

    pthread_mutex_t lock;
    pthread_cond_t progress;
    bool is_over;
    struct debug_info info; /* opened for the first refusal */
};

/* The caller has set the first four fields, and zeroed the rest. */
void plain_pass_prepare(struct plain_pass *pass);
/* Runs the cases that have no result yet. */
int plain_pass_run(struct plain_pass *pass, struct error *err);
/* For the other passes' threads: waits until the result will not change. */
const struct case_result *plain_pass_await(struct plain_pass *pass, size_t index);
/* Puts `outcome` in place of the case's result. A case that fails after we refused it something is
 * put down to that; if the course's own code asked for it, the assignment is at fault. */
int plain_pass_keep(struct plain_pass *pass, size_t index, const struct outcome *outcome,
                    struct error *err);
void plain_pass_release(struct plain_pass *pass);

/* The credit over all the cases, under the reading that gives most. */
size_t plain_pass_credit(const struct plain_pass *pass);
bool plain_pass_is_flawless(const struct plain_pass *pass);
/* For a further run that decides no mark: the full limits, or a tenth of the time where no case has
 * ended, not even the smallest with all of it. */
struct time_limits plain_pass_limits_after(const struct plain_pass *pass);
/* Ample for a case that ends, going by those that have. It is for shrinking, and decides no mark.
 */
struct time_limits plain_pass_short_limits(const struct plain_pass *pass);

#endif
