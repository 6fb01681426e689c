/* Whose marks are held, and the other reasons for an instructor to look at a student. */
#ifndef GRADE_PUBLISH_LOOKS_H
#define GRADE_PUBLISH_LOOKS_H

#include "grade/graded.h"

/* Students, under labels that stay in the order of their first use. */
struct listings {
    struct listing *items;
    size_t count;
};

/* `{0}` is empty. */
struct looks {
    struct listings held, reasons;
    struct listings twins; /* of those with identical files, under the id of the first */
};

void looks_add(struct looks *looks, const struct graded *graded);
/* Adds a line for each fact that a mark is held for, and for each reason, the most urgent first. */
void looks_list(const struct looks *looks, struct strlist *held, struct strlist *reasons);
void looks_release(struct looks *looks);

#endif
