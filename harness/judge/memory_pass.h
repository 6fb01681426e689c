/* The second and third passes: the cases again, under Valgrind or with the sanitizers.
 *
 * A pass follows the plain one, and runs every case that exited there, for as long as
 * total_seconds lasts. What it sees on the way is only suspected (suspects.h). Some of the cases
 * that did not exit are run too, each in a fresh process. */
#ifndef JUDGE_MEMORY_PASS_H
#define JUDGE_MEMORY_PASS_H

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

/* The caller has set the first three fields. It may be run again, and then starts afresh. */
int memory_pass_sweep(struct memory_pass *pass, struct error *err);
/* It must follow the sweep, whose result it is given. Only then does the pass have its faults. */
int memory_pass_finish(struct memory_pass *pass, int result_so_far, struct error *err);
/* Runs again, each in a process of its own, the cases that a batch left in doubt. With
 * `faults_explain`, another output is no reason for doubt. */
int memory_pass_settle_doubts(struct memory_pass *pass, bool faults_explain, struct error *err);
/* It keeps the first three fields. */
void memory_pass_release(struct memory_pass *pass);

/* Counts of cases: those that exited in the plain pass, those of them that this pass saw to their
 * end, and those of these that shared a process. */
struct pass_counts {
    size_t finished, checked, batched;
};
struct pass_counts memory_pass_count(const struct memory_pass *pass);

/* Runs one input in a fresh process under the pass's memory tool. `plain` is how the plain program
 * fared on it, which sets the limits. */
int memory_pass_examine(const struct memory_pass *pass, const struct input *input,
                        const struct case_result *plain, bool track_origins, struct faults *faults,
                        struct error *err);
/* The same for a case of the suite, giving its outcome, and only the faults that count. */
int memory_pass_rerun(const struct memory_pass *pass, size_t index, struct outcome *outcome,
                      struct faults *faults, struct error *err);
/* Adds those faults to the pass's own. */
int memory_pass_add_faults_of(struct memory_pass *pass, size_t index, struct error *err);

#endif
