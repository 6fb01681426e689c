/* Deadlines of students' own: the rows of id, deadline and reason in extensions.csv. */
#ifndef GRADE_STAFF_EXTENSIONS_H
#define GRADE_STAFF_EXTENSIONS_H

#include "grade/store/ledger.h"

/* Adds each deadline in the file once, as deadline_parse() reads it. Intake needs these before the
 * students are known. */
int extensions_list(const char *dir, struct strlist *deadlines, struct error *err);
/* Sets each student's `extension`: the latest of their rows. If the class has a deadline, the file
 * is made if it is not there; if it has none, a row is an error. */
int extensions_read(const char *dir, const char *class_deadline, struct ledger *ledger,
                    struct strlist *doubts, struct error *err);

#endif
