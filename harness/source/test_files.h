/* What the files of an assignment's `tests` are. Each that has a `main` is a program. The others
 * are headers, and helpers that are linked into every program. */
#ifndef SOURCE_TEST_FILES_H
#define SOURCE_TEST_FILES_H

#include "assignment/assignment.h"

enum framework { FRAMEWORK_NONE, FRAMEWORK_CHECK, FRAMEWORK_UNITY, FRAMEWORK_ASSERT };

bool test_file_is_program(const struct files *tests, const struct file *file);
size_t test_programs_count(const struct files *tests);
/* As far as this one file shows. */
enum framework test_file_framework(const struct file *file);
/* The same, or else as the files that it is built with show. */
enum framework test_program_framework(const struct assignment *assignment,
                                      const struct file *program);
/* The name of a framework that the file includes and that we cannot run, or NULL. */
const char *test_file_other_framework(const struct file *file);

#endif
