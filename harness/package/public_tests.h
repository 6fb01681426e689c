/* Giving students the visible tests of a Check program that has hidden ones too. */
#ifndef PACKAGE_PUBLIC_TESTS_H
#define PACKAGE_PUBLIC_TESTS_H

#include "assignment/assignment.h"

/* Takes the hidden tests out of `tests` and out of the suite. It changes nothing unless what is
 * left builds and has just the visible tests; a public bundle then holds no tests at all. */
void public_tests_cut(struct assignment *assignment, struct strlist *notes);

/* "name" of "TCASE/name-3", which is one round of a loop test. The caller frees it. */
char *public_tests_function_of(const struct test_case *test);

#endif
