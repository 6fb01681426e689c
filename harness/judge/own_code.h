/* What the student wrote, for the rules to judge. An optimiser drops functions and variables from
 * an object, so that alone does not say. */
#ifndef JUDGE_OWN_CODE_H
#define JUDGE_OWN_CODE_H

#include "judge/trial.h"

/* As far as the assignment's rules need, fills the trial's `expanded`, and completes the lists of
 * own functions and variables in its `as_written`, which has been built. */
int own_code_read(struct trial *trial, struct error *err);

#endif
