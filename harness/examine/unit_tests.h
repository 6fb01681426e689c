/* Finding the tests of an instructor's `tests` program. */
#ifndef EXAMINE_UNIT_TESTS_H
#define EXAMINE_UNIT_TESTS_H

#include "assignment/assignment.h"

/* Builds `assignment->tests` with no student's code, asks it for its tests, and adds a case for
 * each (see model/unit_case.h), whose group is its TCase or else its file. Where there are several
 * programs, each name starts with the file's and a slash. It reads only the assignment's
 * compiler, flags, limits, sources, provided and tests. */
int unit_tests_list(const struct assignment *assignment, struct suite *suite, struct error *err);

#endif
