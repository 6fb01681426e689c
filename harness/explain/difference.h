/* Where a wrong output first parts from the expected one, in words. */
#ifndef EXPLAIN_DIFFERENCE_H
#define EXPLAIN_DIFFERENCE_H

#include "assignment/compare.h"
#include "model/finding.h"

/* Fills the finding's `expected`, `actual`, `lines_skipped` and `differing_line`, and returns a
 * sentence on the first difference that counts ("line 3 should be ...", "your program printed
 * nothing"), which the caller frees. */
char *difference_describe(const struct assignment *assignment, struct bytes expected,
                          struct bytes actual, struct finding *finding);

#endif
