/* Where a wrong output first parts from the expected one, in words. */
#ifndef EXPLAIN_DIFFERENCE_H
#define EXPLAIN_DIFFERENCE_H

#include "assignment/compare/compare.h"
#include "model/finding.h"

/* Fills the finding's `expected`, `actual`, `lines_skipped` and `differing_line`, and returns a
 * sentence on the first difference that counts ("line 3 should be ...", "your program printed
 * nothing"), which the caller frees. */
char *difference_describe(const struct assignment *assignment, struct bytes expected,
                          struct bytes actual, struct finding *finding);
/* Where in the whole of `actual` that difference is; its length if it stops early. */
size_t difference_offset(const struct assignment *assignment, const struct test_case *test,
                         const struct output *actual);
/* The number or the word of `text` that `offset` is in, or has just left; else the one character.
 */
struct bytes difference_word_at(struct bytes text, size_t offset);
/* The start of an output, as a finding holds it. The caller frees it. */
char *difference_excerpt(struct bytes text);

#endif
