/* Builds with no student's text in them, which show whose fault a failure is. */
#ifndef COMPILE_CONTROL_H
#define COMPILE_CONTROL_H

#include "compile/build.h"

/* An empty program, under the tools, flags and limits of another build. */
struct control {
    struct files files;
    struct build build;
    struct program program;
};

/* `like` need not be open. The caller closes `control` even on failure, and does not move it. */
int control_open(struct control *control, const struct build *like, struct error *err);
/* Fails as the grader's error if it does not build. */
int control_make(struct control *control, enum program_kind kind, struct error *err);
void control_close(struct control *control);
/* All three in turn. */
int control_build(const struct build *like, enum program_kind kind, struct error *err);

/* Fails as bad input if a provided file, the driver or the tests could compile for no student.
 * `like` need not be open. */
int build_check_instructors_files(const struct build *like, struct error *err);
/* Adds the students' files that an instructor's includes. Fails if it includes one of neither's. */
int build_list_students_includes(const struct build *build, const char *file, struct strlist *names,
                                 struct error *err);
/* Always fails: the compiler `said` this of the instructor's file. */
int build_blame_instructor(struct bytes said, const char *file, struct error *err);

#endif
