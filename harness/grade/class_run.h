/* What the steps of a class run share: its folder, what was asked, and what it has to tell. */
#ifndef GRADE_CLASS_RUN_H
#define GRADE_CLASS_RUN_H

#include "examine/examiner.h"
#include "grade/remarks.h"
#include "grade/store/results.h"
#include "lms/gradebook.h"

struct class_run {
    struct results *results;
    struct remarks *remarks;

    const struct assignment *assignment;
    bool assignment_is_given; /* on this command line */
    bool is_stored_copy;      /* the assignment came from the results folder, not from its own */
    struct key solution;      /* for the ledger */
    const struct strlist *option_names, *option_values; /* for the folder to remember */

    const struct strlist *paths; /* with none, the folder's own are scanned for anything new */
    const char *student_depth;   /* or NULL */
    const char *deadline;        /* or NULL */
    struct strlist adjustments;  /* files in place of the folder's own */
    struct gradebook_options gradebook; /* its `path` is NULL if there is none */
    struct judge_options judge;
    struct bytes starter; /* the skeleton that students were given; may be empty */
    size_t jobs;          /* 0: one for each CPU */
    bool afresh;          /* judge even what has a judgement */
    bool drop_absent;     /* forget the students, submissions and paths that are not in `paths` */

    /* The run itself sets these. */
    struct gradebook *book;                  /* or NULL */
    const struct stored_assignment *current; /* `assignment`, once it is in the store */
};

#endif
