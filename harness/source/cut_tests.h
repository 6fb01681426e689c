/* Taking tests out of the text of a Check program. */
#ifndef SOURCE_CUT_TESTS_H
#define SOURCE_CUT_TESTS_H

#include "base/strlist.h"

/* Appends the source without the tests of those names, the calls that add them, whatever only they
 * used at the top level, and the comments beside all those. False if a test was not found as
 * START_TEST(name) { ... }, or its name is still there; what was appended is then of no use. */
bool cut_tests(struct bytes source, const struct strlist *names, struct buf *out);

#endif
