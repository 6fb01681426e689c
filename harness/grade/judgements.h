/* A verdict is the record of a source judged with no student attached. It is stored under a hash of
 * all that could change it, so equal sources are judged once, and an unchanged one never again. */
#ifndef GRADE_JUDGEMENTS_H
#define GRADE_JUDGEMENTS_H

#include "grade/class_run.h"
#include "grade/store/ledger.h"

/* Counts of students. Strings are owned. */
struct grading {
    size_t judged, unchanged, failed;
    size_t outdated;   /* absent, with a mark from another assignment or seed */
    char *first_error; /* if any failed */
};

/* Gets a verdict for each offered attempt, which then becomes the student's own. If none can be
 * had, the student gets an `error`, and keeps any attempt that has a mark. Absent students are
 * judged, from the stored source, only if they have no mark or its verdict cannot be read.
 * It fails only if the folder cannot be written. */
int verdicts_obtain(const struct class_request *request, const struct judge *judge,
                    struct roll *roll, struct grading *grading, struct error *err);
/* The same when there is no judge. */
void verdicts_fail_all(const struct assignment *assignment, struct roll *roll, const char *cause,
                       struct grading *grading);

/* The student's whole record: the verdict, who they are, and their adjustment. `assignment` serves
 * only for a grader error. The caller releases `record` even on failure. */
int verdict_record(const char *dir, const struct assignment *assignment,
                   const struct student *student, struct record *record, struct error *err);

/* Judges the attempt's stored source. It always fills `record`, as judge_submission() does. */
void verdict_judge(const char *dir, const struct assignment *assignment, const struct judge *judge,
                   const struct attempt *attempt, struct record *record);
/* Fills in what record_init() would have taken from the student's own submission. */
void verdict_attach_student(struct record *record, const struct submission *submission);

#endif
