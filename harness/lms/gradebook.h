/* An LMS's export of its gradebook, or Moodle's grading worksheet: the roster, and where marks go
 * back.
 *
 * Call, in this order: gradebook_load(), before any grading; intake_scan() with gradebook_ids() as
 * its roster; gradebook_enrol(), once; gradebook_recall(); gradebook_fill() for each student;
 * gradebook_remember(); gradebook_upload(). */
#ifndef LMS_GRADEBOOK_H
#define LMS_GRADEBOOK_H

#include "lms/gradebook_columns.h"
#include "lms/member.h"
#include "model/record.h"

struct gradebook;

/* Reads the export and settles the column and its maximum. NULL on failure. */
struct gradebook *gradebook_load(const struct gradebook_options *options, struct error *err);
/* NULL is fine. */
void gradebook_free(struct gradebook *book);

bool gradebook_is_worksheet(const struct gradebook *book);
/* Every id and login in the export. */
const struct strlist *gradebook_ids(const struct gradebook *book);

/* Matches the submissions to rows, and gives them the rows' names and what a worksheet says of
 * their state and time. A group's stays one submission, which has every member's row. Each row that
 * is left gets a MISSING submission, and each submission that is left a line in `class->doubts`.
 * It fails if no submission has a row, which means the wrong export. */
int gradebook_enrol(struct gradebook *book, struct submissions *class, struct error *err);

/* Adds the logins of the student with this id, or the ids and logins of the group's members, and
 * sets `*section` to theirs, for the caller to free, or to NULL. */
void gradebook_describe(const struct gradebook *book, const char *id, struct strlist *logins,
                        char **section);
/* Those whose work has this id: several, for a team. The caller releases them. */
struct member *gradebook_members(const struct gradebook *book, const char *id, size_t *count);

/* Learns which of the export's grades are cgrade's own. It fails if those went to another column,
 * unless this one was named. */
int gradebook_recall(struct gradebook *book, struct error *err);

/* For how many of those who share a submission its mark goes up. */
enum gradebook_reach { REACHES_NONE, REACHES_SOME, REACHES_ALL };

/* Puts a final mark in the upload, except over a grade that is locked, excused or not ours. */
enum gradebook_reach gradebook_fill(struct gradebook *book, const char *id,
                                    const struct record *record);

/* Appends what the next run must recall. Store it before the upload is written. */
void gradebook_remember(const struct gradebook *book, struct buf *out);

/* Adds the file to upload (see upload.h) to `out`. `notes` gets the steps that upload it, which
 * come before any for feedback, and then who was left out; they are not yet printable. */
void gradebook_upload(const struct gradebook *book, struct files *out, struct strlist *notes);

#endif
