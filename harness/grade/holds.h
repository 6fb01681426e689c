/* Holding a mark back from every upload while a fact that decides it is lacking. */
#ifndef GRADE_HOLDS_H
#define GRADE_HOLDS_H

#include "grade/graded.h"

/* Fills `graded->holds` and the record's `held`, with all but what was released for this work.
 * `passed_over` is a version that would get more but cannot count, or NULL. */
void holds_apply(struct graded *graded, const struct graded *passed_over);
/* Lifts those holds, until the student's work changes. */
void holds_release(struct student *student, const struct graded *graded);

#endif
