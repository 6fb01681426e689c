/* `cgrade grade`: a class, from the paths that were handed in to the results folder.
 *
 * A run takes three steps, each a module of its own: enrol.h offers each student's submission,
 * verdicts.h judges those that the folder has no verdict for, and publish.h writes every output
 * afresh from the stored verdicts. Only that last step changes what anyone reads, so a run that
 * stops early loses nothing, and the next one finds its verdicts waiting. */
#ifndef GRADE_CLASS_RUN_H
#define GRADE_CLASS_RUN_H

#include "judge/judge.h"
#include "lms/gradebook.h"

struct class_request {
    const struct assignment *assignment;
    const struct strlist *paths;
    const char *dir;
    const char *deadline;               /* or NULL */
    const char *adjustments;            /* NULL for the file that the folder last used */
    struct gradebook_options gradebook; /* its `path` is NULL if there is none */
    struct judge_options judge;
    struct bytes starter; /* the skeleton that students were given; may be empty */
    size_t jobs;          /* 0: one for each CPU */
    bool afresh;          /* judge even what has a verdict */
    bool drop_absent;     /* forget the students who are not in `paths` */
};

/* Shows progress on stderr and a summary on stdout. It fails, as the grader, if any submission got
 * no verdict; the others' results are then written all the same. */
int class_run(const struct class_request *request, struct error *err);

#endif
