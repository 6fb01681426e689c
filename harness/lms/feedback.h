/* The feedback archive that an LMS takes back: DIR/feedback-canvas.zip, -moodle.zip or
 * -brightspace.zip. What no LMS takes in bulk goes in DIR/feedback-by-hand.zip. Each student is
 * compressed as they are added, so a large class takes little memory. */
#ifndef LMS_FEEDBACK_H
#define LMS_FEEDBACK_H

#include "base/error.h"
#include "model/comment.h"
#include "model/submission.h"

struct lms_feedback;

struct returned_work {
    const struct submission *submission;
    const struct files *files; /* as they were marked, so after any repair */
    const struct comments *comments;
    struct bytes report;
};

/* `dir` is for messages. */
struct lms_feedback *lms_feedback_start(const char *dir);
/* Canvas shows feedback under the name of the student's own file, so it gets the source back, with
 * the report. `name` is for a report that is passed on by hand, as it is unless `in_bulk`. */
int lms_feedback_add(struct lms_feedback *feedback, const struct returned_work *work,
                     const char *name, bool in_bulk, struct error *err);
/* Adds the name of every archive that there can be. */
void lms_feedback_list_files(struct strlist *names);
/* Adds each archive that has a student to `out`, and how to upload it to `notes`. */
int lms_feedback_finish(struct lms_feedback *feedback, struct files *out, struct strlist *notes,
                        struct error *err);
/* NULL is fine. */
void lms_feedback_free(struct lms_feedback *feedback);

#endif
