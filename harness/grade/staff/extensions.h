/* Deadlines of students' own: the rows of id, deadline and reason in extensions.csv. */
#ifndef GRADE_STAFF_EXTENSIONS_H
#define GRADE_STAFF_EXTENSIONS_H

#include "grade/store/ledger.h"

/* Sets each student's `extension`: the latest of their rows, and of a later deadline that the LMS
 * gives them. If the class has a deadline, the file is made if it is not there; if it has none, a
 * row is an error. */
int extensions_read(const char *dir, const char *class_deadline, struct ledger *ledger,
                    struct error *err);

#endif
