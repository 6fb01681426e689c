/* A case as the files that case_files.h reads. */
#ifndef ASSIGNMENT_CASES_CASE_WRITING_H
#define ASSIGNMENT_CASES_CASE_WRITING_H

#include "assignment/assignment.h"

/* Adds NAME.in, even if empty, and whichever other files the case needs.
 * A POSIX shell reads NAME.args as we do. A Check test has no files. */
void case_files_add(const struct test_case *test, struct files *files);

#endif
