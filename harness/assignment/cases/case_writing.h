/* A case as the files that case_files.h reads. */
#ifndef ASSIGNMENT_CASES_CASE_WRITING_H
#define ASSIGNMENT_CASES_CASE_WRITING_H

#include "assignment/assignment.h"

/* The reading whose answers are written out: the first, where any is accepted. */
size_t case_files_reading(const struct assignment *assignment);

/* Adds NAME.in, even if empty, and whichever other files the case needs under this reading.
 * A POSIX shell reads NAME.args as we do. A Check test has no files. */
void case_files_add(const struct test_case *test, size_t reading, struct files *files);

#endif
