/* Marks from a judgement and the assignment's points. It runs nothing, and docs/marks.md gives its
 * rules. */
#ifndef JUDGE_SCORE_H
#define JUDGE_SCORE_H

#include "assignment/assignment.h"
#include "model/judgement.h"

/* Fills `record`, for the caller to release, under the reading that scores highest. Every lost mark
 * is charged to a finding. The assignment must have the cases that the judgement was made with.
 * Call record_withhold() before anyone sees it. */
void score_judgement(const struct assignment *assignment, const struct submission *submission,
                     const struct judgement *judgement, struct record *record);

/* Each is awaited. score_judgement() does this itself. */
void score_add_hand_groups(const struct assignment *assignment, struct record *record);

/* Whether no choice of points would put `result` above `other`. Neither needs its findings yet. */
bool score_is_never_higher(const struct assignment *assignment, const struct reading_result *result,
                           const struct reading_result *other);

#endif
