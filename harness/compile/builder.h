/* One attempt at one program, and the running of its tools. */
#ifndef COMPILE_BUILDER_H
#define COMPILE_BUILDER_H

#include "compile/units.h"

/* A unit, compiled for one kind of program. */
struct unit_object {
    char *name; /* NULL until it has been compiled */
    struct traits traits;
};

/* One attempt at one program. A step that the tools refuse is no failure: it sets the program's
 * `end`, and adds to its messages. */
struct builder {
    const struct build *build;
    struct program *program;
    const char *name;
    bool is_retry;               /* so it leaves out whatever the program can do without */
    struct unit_object *objects; /* one for each unit */
    struct error *err;
};

struct builder builder_for(const struct build *build, enum program_kind kind,
                           struct program *program, struct error *err);
void builder_release(struct builder *builder);
/* Should the next step be taken, after one that returned `result`? */
bool builder_goes_on(const struct builder *builder, int result);
/* Runs a tool and releases `argv`. If the tool refuses, the program's end is `if_refused`. */
int builder_run(struct builder *builder, struct strlist *argv, enum build_end if_refused);
/* Adds what an object in the build's folder shows to `traits`. */
int builder_read(struct builder *builder, const char *object, struct traits *traits);

/* Always fails: the compiler `said` this of the instructor's file. */
int build_blame_instructor(struct bytes said, const char *file, struct error *err);
bool messages_lack_check(struct bytes said);

#endif
