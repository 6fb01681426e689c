/* Where students have every case, a table of the answers passes them all. A few cases that nobody
 * has tell it from a real program. They give no points. */
#ifndef GRADE_FRESH_CASES_H
#define GRADE_FRESH_CASES_H

#include "examine/examiner.h"

/* Adds none unless the assignment has random cases, and hides no others. Call it with no threads
 * running. The caller releases `fresh` even on failure. */
int fresh_cases_make(const struct assignment *assignment, const struct examiner *examiner,
                     struct suite *fresh, struct error *err);

#endif
