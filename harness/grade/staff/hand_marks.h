/* Marks that people give: the rows of hand-marks/.
 *
 * The class page adds a column `source` with a tag for the files that the marker saw. Rows with no
 * tag are tied, when they are new or edited, to the source that the staff last saw a mark for.
 *
 * It also adds `typed_at`, so that a marker's later word on a group replaces their earlier one,
 * whichever files the two are in. It replaces the earlier word of those in `replaces` too. */
#ifndef GRADE_STAFF_HAND_MARKS_H
#define GRADE_STAFF_HAND_MARKS_H

#include "assignment/assignment.h"
#include "grade/remarks.h"
#include "grade/store/ledger.h"

/* Gives the ledger its rubric, and each student what the files now say. Two rows that give one
 * source different points for a group are an error, unless one is from the page, which holds the
 * mark. `earlier` is the last run's assignment, or NULL.
 */
int hand_marks_read(const char *dir, const struct assignment *assignment,
                    const struct assignment *earlier, struct ledger *ledger,
                    struct remarks *remarks, struct error *err);

#endif
