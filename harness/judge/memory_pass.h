/* The second and third passes: the cases again, under Valgrind or with the sanitizers.
 *
 * A pass follows the plain one, and runs every case that exited there, for as long as
 * total_seconds lasts. What it sees on the way is only suspected (suspects.h). Some of the cases
 * that did not exit are run too, each in a fresh process. */
#ifndef JUDGE_MEMORY_PASS_H
#define JUDGE_MEMORY_PASS_H

#include "judge/memory_run.h"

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

#endif
