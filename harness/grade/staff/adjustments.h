/* The instructor's own changes to marks: rows of id, points and reason. */
#ifndef GRADE_STAFF_ADJUSTMENTS_H
#define GRADE_STAFF_ADJUSTMENTS_H

#include "grade/store/ledger.h"

/* Gives each student what the files now say, or with no `paths` the folder's own file, which is
 * made if it is not there. A student's rows add up. An adjustment that is new or was edited is tied
 * to the source that the instructor last saw a mark for. */
int adjustments_read(const char *dir, const struct strlist *paths, struct ledger *ledger,
                     struct error *err);

#endif
