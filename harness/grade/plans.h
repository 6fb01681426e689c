/* Which judgements the class needs, and which of the folder's can still serve. It runs nothing. */
#ifndef GRADE_PLANS_H
#define GRADE_PLANS_H

#include "grade/class_run.h"

/* What one student's `judged` are to be, once each has its judgement. */
struct plan {
    struct student *student;
    struct judged *judged;
    size_t count;
    char *error;
    struct key *versions; /* for each judgement that is kept, those of the tools that made it */
    bool was_damaged;
};

/* Sorted by key, those who share a judgement lie together. */
struct need {
    struct plan *plan;
    struct judged *judged;
};

struct plans {
    const struct class_run *run;
    struct plan *items; /* one for each student */
    size_t count;
    struct need *needs;
    size_t need_count;
    struct key *judging; /* for each part, a hash of all in it that can change a judgement */
};

struct plans plans_make(const struct class_run *run);
void plans_release(struct plans *plans);

bool plans_keep_two_toolchains(const struct plans *plans);
/* Whatever other versions of the tools judged of that part is needed again. Returns whether
 * anything was. */
bool plans_drop_other_toolchains(struct plans *plans, size_t part, const struct examiner *examiner);

/* What there is of a judgement in the store. */
enum stored { STORED_NOTHING, STORED_DAMAGED, STORED_WITHOUT_HINT, STORED_WHOLE };
/* `versions`, which may be NULL, gets those of the tools that made it. */
enum stored plans_find(const struct plans *plans, const struct student *student,
                       const struct judged *judged, struct key *versions);
/* That of the judgement that these tools would make. */
struct key plans_key(const struct plans *plans, const struct student *student,
                     const struct judged *judged, struct key tools);

#endif
