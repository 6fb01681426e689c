/* Giving students the visible tests of programs that have hidden ones too. */
#ifndef PACKAGE_PUBLIC_TESTS_H
#define PACKAGE_PUBLIC_TESTS_H

#include "assignment/assignment.h"

/* Takes the hidden tests out of `tests` and out of the suite. It changes nothing unless what is
 * left builds and has just the visible tests; a public bundle then holds no tests at all. */
void public_tests_cut(struct assignment *assignment, struct strlist *notes);

/* The code of one test, so that a copy under another name is seen. */
struct bytes public_tests_body_of(const struct files *tests, const struct test_case *test);

#endif
