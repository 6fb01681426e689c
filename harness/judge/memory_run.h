/* A memory pass's state, and running one case under its tool. */
#ifndef JUDGE_MEMORY_RUN_H
#define JUDGE_MEMORY_RUN_H

#include "base/processes/task.h"
#include "judge/charges.h"
#include "judge/plain_pass.h"

/* What became of a case in the pass. */
struct coverage {
    bool checked, batched;
    bool in_doubt;     /* in a batch, it did not go as in the plain pass */
    bool leaks_unseen; /* the batch had stopped looking for leaks */
};

struct memory_pass {
    struct plain_pass *plain;
    const struct program *program;
    bool under_valgrind;

    struct faults faults, suspects;
    struct fault stored_unset; /* the first FAULT_STORED_UNSET, if it has that type */
    struct task early; /* confirms the first suspect, and has `faults` to itself meanwhile */
    size_t early_case;
    struct coverage *coverage; /* one for each case */
    size_t leak_suspicions;
    uint64_t cpu_us;
    bool differs; /* in a process of its own, a case printed other than the plain program did */
};

struct launch_spec memory_pass_launch(const struct memory_pass *pass, enum run_mode mode);
/* For a case on which the plain program fared so. */
struct time_limits memory_pass_limits(const struct memory_pass *pass,
                                      const struct case_result *plain);
/* Leaves in `faults` those of the run that count. */
void memory_pass_weigh(const struct memory_pass *pass, size_t index, const struct outcome *outcome,
                       struct faults *faults);
bool case_went_alike(const struct case_result *plain, const struct outcome *outcome);

/* Runs one input in a fresh process under the pass's memory tool. `plain` is how the plain program
 * fared on it, which sets the limits. */
int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, struct faults *faults, struct error *err);
/* The same for a case of the suite, giving its outcome, and only the faults that count. */
int memory_pass_rerun(const struct memory_pass *pass, size_t index, struct outcome *outcome,
                      struct faults *faults, struct error *err);
/* Adds those faults to the pass's own. */
int memory_pass_add_faults_of(struct memory_pass *pass, size_t index, struct error *err);

#endif
