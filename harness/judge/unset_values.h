/* A program that uses a value that was never set can print something else on each run. So its
 * output is judged from a build that fills such values: with 0 or with a pattern, whichever is
 * kinder to it. */
#ifndef JUDGE_UNSET_VALUES_H
#define JUDGE_UNSET_VALUES_H

#include "judge/trial.h"

/* Builds what judging and the closer look will need, while Valgrind confirms its suspicion. */
int unset_values_prepare(struct trial *trial, struct error *err);
/* After the passes. Drops from Valgrind's faults the unset values that are only what a stray read
 * found. If one is left, it replaces the trial's passes by those of the kinder filling. */
int unset_values_judge(struct trial *trial, struct error *err);

#endif
