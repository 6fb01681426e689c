/* One of a student's submissions with its record, and what its mark rests on. */
#ifndef GRADE_GRADED_H
#define GRADE_GRADED_H

#include "grade/final_mark.h"

/* How a program fails. Two fail alike if they fail the same cases, and do just the same on each.
 * One that fails no case, as with a leak, is only like its copies. */
struct way {
    struct key failure, program;
    const char *part; /* of a sheet; NULL for all its failing parts together */
    bool is_unknown;  /* it was judged before outputs were compared */
};

struct graded {
    struct record record; /* whole: see record_withhold() */
    struct final_mark final;
    const struct student *student;
    const struct judged *judged;
    const struct stored_submission *stored; /* the one that `judged` is of */
    struct final_rules rules;
    const struct assignment *assignment; /* that it was scored under */
    struct submission submission;        /* with the student's own files */
    struct files files;                  /* as they were judged */
    bool lacks_files;                    /* they are damaged in the store, so both are empty */
    bool fails_fresh_cases;
    bool may_count;   /* see enum claim */
    bool is_solution; /* the published one, beside the student's own files */
    struct way *ways; /* none if it passes; the last is that of the whole */
    size_t way_count;
    struct strlist holds; /* a name for each of the record's `held` */

    /* For a whole sheet; see wholes.h. */
    struct judged *parts; /* the version of each that counts, or `{0}` */
    struct judged *whole; /* what `judged` points to */
};

#endif
