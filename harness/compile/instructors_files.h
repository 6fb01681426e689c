/* Checking the instructor's C files, with no student's at hand. */
#ifndef COMPILE_INSTRUCTORS_FILES_H
#define COMPILE_INSTRUCTORS_FILES_H

#include "compile/build.h"

/* Fails as bad input if a provided file, the driver or the tests could compile for no student.
 * `like` need not be open. */
int build_check_instructors_files(const struct build *like, struct error *err);
/* Adds the students' files that an instructor's includes. Fails if it includes one of neither's. */
int build_list_students_includes(const struct build *build, const char *file, struct strlist *names,
                                 struct error *err);

#endif
