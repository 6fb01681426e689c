/* grades.csv, and changes.csv, the log of every mark that a later run changed. */
#ifndef GRADE_PUBLISH_SHEETS_H
#define GRADE_PUBLISH_SHEETS_H

#include "grade/graded.h"
#include "grade/store/results.h"

#define GRADES_FILE "grades.csv"
#define GRADES_HEADER                                                                              \
    "id,name,status,score,max_score,adjustment,adjustment_reason,late,submitted_at,attention,"     \
    "feedback,login,section,hand_marks,late_penalty,repair_penalty\n"

/* Why the student's mark is not the one last published, for the caller to free; NULL if it is. */
char *why_mark_changed(const struct graded *graded);

void grades_add_row(struct buf *rows, const struct student *student, const struct record *record);

/* Call it while the student still has their earlier `mark`. */
void changes_add_row(struct buf *rows, const struct student *student, const struct record *record,
                     const char *why);
/* Saves the ledger, then logs its `unlogged_changes` and saves it again. Wherever a kill falls, the
 * next call leaves each row in the log once. */
int changes_commit(struct results *results, struct error *err);

#endif
