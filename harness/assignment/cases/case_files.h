/* Cases kept as files. docs/cases.md gives the layouts that are understood. */
#ifndef ASSIGNMENT_CASES_CASE_FILES_H
#define ASSIGNMENT_CASES_CASE_FILES_H

#include "assignment/cases/case_search.h"
#include "model/case.h"

/* Adds every case below the folder, in order of name, each with its `path` and with no group.
 * Finding none is no error. case_folders.h says which folders are passed over. For a folder that is
 * no assignment's, `search` has an empty assignment and plan. */
int case_files_read(const struct case_search *search, struct suite *suite, struct error *err);

/* Reads one input, or standard input for "-". NAME.in brings NAME.args and NAME.files with it, if
 * they are there. The caller releases `test` even on failure. */
int case_files_read_input(const char *path, struct test_case *test, struct error *err);

/* What reading does unless `verbatim`: text saved on Windows gets LF line ends and loses its byte
 * order mark, and UTF-16 becomes UTF-8. */
void case_files_convert(struct test_case *test);

#endif
