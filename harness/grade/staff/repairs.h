/* Students' files as a marker mended them, in repairs/STUDENT/, or for a sheet in
 * repairs/STUDENT/PART/.
 *
 * A repair that is new or was edited is tied to the closest file that was last graded, and
 * stands in for that file alone. Where the student had no such file, it is tied to their whole
 * submission. */
#ifndef GRADE_STAFF_REPAIRS_H
#define GRADE_STAFF_REPAIRS_H

#include "grade/store/results.h"

/* Stores the folder's files, and gives each student theirs. */
int repairs_read(struct results *results, const struct assignment *assignment, struct error *err);

/* Gives the key of the submission's files with the repairs that fit it: its own, if none does. */
int repairs_apply(const struct results *results, const struct student *student,
                  const struct stored_submission *submission, struct key *source,
                  struct error *err);
/* Whether some repair was made for other files than `files`, which are the submission's. */
bool repairs_are_stale(const struct student *student, const struct stored_submission *submission,
                       const struct files *files);

/* Writes the student's file into repairs/ with the edit that `grade --hint` found, or with `copy`
 * all of their files as they are. It overwrites no work. `notes` gets a sentence on each file. */
int repairs_start(struct results *results, struct student *student, const struct judged *judged,
                  bool copy, struct strlist *notes, struct error *err);

#endif
