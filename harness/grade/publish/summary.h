/* What `cgrade grade` prints when it ends. */
#ifndef GRADE_PUBLISH_SUMMARY_H
#define GRADE_PUBLISH_SUMMARY_H

#include "grade/class_run.h"
#include "grade/publish/looks.h"

struct summary_row;

struct summary {
    struct summary_row *rows;
    size_t count;
    struct looks looks;
};

/* Call it while the student still has their earlier `mark`.
 * `why` is NULL unless that mark has changed. */
void summary_add(struct summary *summary, const struct graded *graded, const char *why);
void summary_print(const struct summary *summary, const struct class_run *run);
void summary_release(struct summary *summary);

#endif
