/* The reasons for an instructor to look at a student, as the summary lists them. */
#ifndef GRADE_PUBLISH_LOOKS_H
#define GRADE_PUBLISH_LOOKS_H

#include "grade/records.h"

/* The record's own `attention`, then these. */
enum {
    LOOK_GRADER_ERROR = ATTENTION_COUNT,
    LOOK_COMPILE_ERROR,
    LOOK_MISSING,
    LOOK_IDLE_MARKS,
    LOOK_CUT_ADJUSTMENT,
    LOOK_HINT,
    LOOK_REPAIRED,
    LOOK_LATE,
    LOOK_COUNT,
};

/* For each reason, who it holds for. `{0}` is empty. */
struct looks {
    struct strlist students[LOOK_COUNT];
    struct twin_set *sets; /* of those with identical files */
    size_t set_count;
};

void looks_add(struct looks *looks, const struct student *student, const struct graded *graded);
/* Adds a line for each reason that holds for anyone, the most urgent first. */
void looks_list(const struct looks *looks, struct strlist *lines);
void looks_release(struct looks *looks);

#endif
