/* Cutting an instructor's test program down. A declaration stays if what stays mentions it. */
#ifndef SOURCE_TEST_CODE_H
#define SOURCE_TEST_CODE_H

#include "base/strlist.h"
#include "model/files.h"

/* Leaves only the code that names the tests, with the tests and fixtures empty, so that it builds
 * with no student's declarations. What is cut becomes spaces, so every line keeps its number.
 * `errors` may be the compiler's on an earlier outline. Each `void` function that they point at is
 * then emptied too, though `main` calls it: it prepares for the student's code. */
void test_code_outline(struct files *files, struct bytes errors);

/* Appends the source without the tests of those names, the calls that add them, whatever only they
 * used at the top level, and the comments beside all those. False if a test was not found as
 * a function or a START_TEST, or its name is still there; what was appended is then of no use. */
bool test_code_cut(struct bytes source, const struct strlist *names, struct buf *out);

/* That function's or test's, with its braces; empty if there is none. */
struct bytes test_code_body(struct bytes source, const char *name);
/* Finds the first function after the offset `from`, but for `main`, that the compiler's `errors`
 * point at: what is between its braces, and the line with its first error. */
bool test_code_next_broken(const struct file *file, struct bytes errors, size_t from,
                           struct bytes *body, struct bytes *error);

#endif
