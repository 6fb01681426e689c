/* Marks from evidence. docs/marks.md gives the rules. */
#ifndef JUDGE_SCORE_H
#define JUDGE_SCORE_H

#include "judge/trial.h"

/* Fills the record's marks, groups, cases and reading, and returns that reading: the accepted one
 * that scores highest. A trial that could not be built scores 0. */
size_t score_trial(const struct trial *trial, struct record *record);

#endif
