/* grades.csv, and changes.csv, the log of every mark that a regrade changed. */
#ifndef GRADE_SHEETS_H
#define GRADE_SHEETS_H

#include "grade/store/ledger.h"

/* `{0}` is empty. */
struct grade_sheets {
    struct buf grades, changes;
};

/* Call it while the student still has their earlier `mark`. */
void grade_sheets_add(struct grade_sheets *sheets, const struct student *student,
                      const struct record *record);
int grade_sheets_write(const struct grade_sheets *sheets, const char *dir, struct error *err);
void grade_sheets_release(struct grade_sheets *sheets);

#endif
