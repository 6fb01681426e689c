/* What follows from a value that was never set: whether it is charged, which build's output is
 * judged (fillings.h), and which of the other faults still stand. */
#ifndef JUDGE_UNSET_VALUES_H
#define JUDGE_UNSET_VALUES_H

#include "judge/trial.h"

/* After the passes. It leaves at most one unset value among Valgrind's faults, and then replaces
 * the trial's passes by those of the kindest filling. */
int unset_values_judge(struct trial *trial, struct error *err);

#endif
