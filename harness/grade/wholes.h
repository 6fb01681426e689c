/* The ways in which the versions of a sheet's parts make a whole that could count.
 *
 * The ledger holds each version of each part as a submission. A whole takes its time and its place
 * in the ledger from the last of its versions, and its `judged` is a copy of that one's, whose
 * `source` differs from the submission's if any part was repaired, and which has a `text`. */
#ifndef GRADE_WHOLES_H
#define GRADE_WHOLES_H

#include "grade/graded.h"

/* One for each late penalty, the least first, from the best versions that were in by then; and one
 * that may not count, if such versions would be chosen. They lack their final marks. The caller
 * releases each, and frees the array, which is never empty. */
struct graded *wholes_make(const struct assignment *sheet, const struct graded *versions,
                           size_t version_count, size_t *count);

#endif
