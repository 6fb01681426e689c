/* The submission that `check` was given. This needs no archive library, so the students' build
 * has it. */
#ifndef INTAKE_CHECK_PATHS_H
#define INTAKE_CHECK_PATHS_H

#include "assignment/assignment.h"
#include "model/submission.h"

/* A folder is searched as a student's is in a class run. Files are taken as they are given, one
 * alone whatever its name, with what they include. No paths means the files in the current folder
 * that have the assignment's names, and what they need from the folders below it.
 *
 * It fails if a path cannot be read, or there are no paths and no such files. Anything else gives a
 * submission, which may be MISSING or UNUSABLE. The caller releases it even on failure. */
int intake_check_paths(const struct strlist *paths, const struct assignment *assignment,
                       struct submission *submission, struct error *err);

#endif
