/* The feedback archive that an LMS takes back: DIR/feedback-canvas.zip, -moodle.zip or
 * -brightspace.zip, for the students who came in that LMS's download. It needs no option and no
 * gradebook. Each student is written as they are added, so a large class is never in memory. */
#ifndef LMS_FEEDBACK_H
#define LMS_FEEDBACK_H

#include "base/error.h"
#include "model/submission.h"

struct lms_feedback;

/* Creates no file until a student from an LMS is added. */
struct lms_feedback *lms_feedback_start(const char *dir);
/* `report` is the student's text report. Load the submission's files first: Canvas shows feedback
 * under the name of the student's own file, so it gets a copy of the source, then the report.
 * Does nothing for one that came from no LMS. */
int lms_feedback_add(struct lms_feedback *feedback, const struct submission *submission,
                     struct bytes report, struct error *err);
/* Puts the archives in place, and adds how to upload each to `notes`. */
int lms_feedback_commit(struct lms_feedback *feedback, struct strlist *notes, struct error *err);
/* Abandons whatever was not committed. NULL is fine. */
void lms_feedback_free(struct lms_feedback *feedback);

#endif
