/* The order in which a student's submissions came, and the paths that they came from. */
#ifndef GRADE_HISTORY_H
#define GRADE_HISTORY_H

#include "grade/store/ledger.h"

/* Takes copies of all that one origin now holds for the student, the earliest first. They become
 * the latest if they differ from what it held before, or if its paths were `named` in this run.
 * Returns whether any of them is new. */
bool history_add(struct student *student, const struct stored_submission *found, size_t count,
                 size_t origin, bool named);
/* The origin of work that was added for a few students, and that stands although paths with
 * `class_size` students bring back the older work `identity`. 0 if there is none. */
size_t history_outlasting_origin(const struct ledger *ledger, const struct student *student,
                                 struct key identity, size_t class_size);
/* Makes what that origin holds the latest. */
void history_put_last(struct student *student, size_t origin);
/* Withdraws the submissions that no origin holds any longer. */
void history_withdraw_unheld(struct student *student);

/* The origin with just these paths, or NULL. */
const struct origin *origin_find(const struct ledger *ledger, const struct strlist *paths);
/* Takes over `origin` and returns its number. It replaces each origin whose paths it has too, and
 * with `alone` all the others as well. */
size_t origin_add(struct ledger *ledger, struct origin origin, bool alone);

#endif
