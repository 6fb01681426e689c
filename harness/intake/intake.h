/* Folders, archives and LMS downloads become submissions. */
#ifndef INTAKE_INTAKE_H
#define INTAKE_INTAKE_H

#include "intake/choose/wanted.h"
#include "model/submission.h"

/* Any pointer may be NULL. Times and numbers are as the user gave them. */
struct intake_options {
    struct wanted wanted;
    const char *deadline;
    const char *student_depth;
    const char *skip_dir;         /* the results folder, should it lie among the paths */
    const struct strlist *roster; /* known ids, to settle ambiguous names */
};

/* Finds every student below `paths`. One student's bad file is never an error: it makes their
 * submission MISSING or UNUSABLE. The caller releases `class` even on failure.
 *
 * Each is the student's latest that has a source, and has the others that do as `earlier`.
 * versions.h says what a clone gives. */
int intake_scan(const struct strlist *paths, const struct intake_options *options,
                struct submissions *class, struct error *err);
/* Fills `files` if it is READY. The caller may release them afterwards. */
int intake_load(struct submission *submission, struct error *err);

#endif
