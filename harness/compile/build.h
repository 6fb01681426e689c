/* Compiling a student's files, with the instructor's, and linking them with the runner. */
#ifndef COMPILE_BUILD_H
#define COMPILE_BUILD_H

#include "compile/program.h"

/* The caller sets all but `workspace` and the units, and closes the build even on failure. */
int build_open(struct build *build, struct error *err);
void build_close(struct build *build);

/* A source that does not build is no failure: see `end`. When the tools are at fault, it is.
 * The caller releases `program` even on failure. */
int build_program(const struct build *build, enum program_kind kind, struct program *program,
                  struct error *err);
/* The same, with no second try and no test of the tools. */
int build_once(const struct build *build, enum program_kind kind, struct program *program,
               struct error *err);

/* An empty program, under the tools, flags and limits of another build. A message can say
 * anything, since the student's text is in it, so only this shows whose fault a failure is. */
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

#endif
