/* `cgrade grade`: a class, from the paths that were handed in to the results folder.
 *
 * A run takes four steps. admit.h brings the submissions into the ledger. The modules of staff/
 * read what people added. judgements.h judges what the folder has no judgement for. publish.h
 * writes every output afresh, from the records that records.h makes of the stored judgements. Only
 * that last step changes what anyone reads, so a run that stops early loses nothing, and the next
 * one finds its judgements waiting. */
#ifndef GRADE_CLASS_RUN_H
#define GRADE_CLASS_RUN_H

#include "examine/examiner.h"
#include "grade/remarks.h"
#include "grade/store/results.h"
#include "lms/gradebook.h"

struct class_request {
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
};

/* Shows progress on stderr and a summary on stdout, with `remarks`, to which it adds. It fails, as
 * the grader, if any submission got no judgement; the others' results are written all the same. */
int class_run(struct results *results, const struct class_request *request, struct remarks *remarks,
              struct error *err);

#endif
