/* One of a student's submissions with its record, and what its mark rests on. */
#ifndef GRADE_GRADED_H
#define GRADE_GRADED_H

#include "grade/final_mark.h"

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
    bool may_count;       /* see enum claim */
    bool is_solution;     /* the published one, beside the student's own files */
    struct strlist holds; /* a name for each of the record's `held` */

    /* For a whole sheet; see wholes.h. */
    struct judged *parts; /* the version of each that counts, or `{0}` */
    struct judged *whole; /* what `judged` points to */
};

#endif
