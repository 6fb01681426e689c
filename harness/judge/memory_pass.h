/* The second and third passes: the cases again, under Valgrind or with the sanitizers.
 *
 * A pass follows the plain one, and runs the cases that exited there. What it sees on the way is
 * only a suspicion, and counts when the case shows it again in a fresh process.
 * A few of the cases that did not exit are also run in that way. */
#ifndef JUDGE_MEMORY_PASS_H
#define JUDGE_MEMORY_PASS_H

#include "judge/charges.h"
#include "judge/plain_pass.h"

struct memory_pass {
    struct plain_pass *plain;
    const struct program *program;
    bool under_valgrind;
    bool avoid_batch;

    struct faults faults;
    size_t eligible, checked; /* cases that exited in the plain pass, and those run to the end */
    bool batched;
    /* An output differed from the plain pass's, or a suspicion came to nothing. */
    bool in_doubt;
};

/* The caller has set the first four fields. It may be run again, and then starts afresh. */
int memory_pass_run(struct memory_pass *pass, struct error *err);
void memory_pass_release(struct memory_pass *pass);

/* Runs one input in a fresh process under the pass's memory tool. `plain` is how the plain program
 * fared on it, which sets the limits. */
int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, bool track_origins, struct faults *faults,
                        struct error *err);

#endif
