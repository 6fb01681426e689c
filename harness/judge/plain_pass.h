/* The first pass: the plain program, in a new process for each case. Its output, crashes and
 * CPU time are the verdict of record. docs/containment.md states when it stops early. */
#ifndef JUDGE_PLAIN_PASS_H
#define JUDGE_PLAIN_PASS_H

#include <pthread.h>

#include "explain/evidence.h"

struct plain_pass {
    const struct assignment *assignment;
    const struct program *program;
    bool isolate, stop_at_first_fault;

    struct case_result *results; /* one for each case */
    bool out_of_time;            /* it stopped at the limit for the whole submission */
    unsigned slowest_us;         /* of the cases that exited */

    pthread_mutex_t lock;
    pthread_cond_t progress;
    size_t settled; /* results before this one will not change */
};

/* The caller has set the first four fields, and zeroed the rest. */
void plain_pass_prepare(struct plain_pass *pass);
/* Every result is settled when it returns, even on failure. */
int plain_pass_run(struct plain_pass *pass, struct error *err);
/* For the other passes' threads. */
const struct case_result *plain_pass_await(struct plain_pass *pass, size_t index);
void plain_pass_release(struct plain_pass *pass);

/* Ample for a case that ends, going by those that have; used once the program is known to hang. */
struct time_limits plain_pass_short_limits(const struct plain_pass *pass);

bool case_has_answer(const struct case_result *result, size_t reading);
bool case_printed(const struct case_result *result, struct bytes output);

#endif
