/* Each test_*.c is a program of its own, and defines this one function. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <check.h>

void add_tests(TCase *tests);

#endif
