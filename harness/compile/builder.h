/* What the files that build a program share.
 *
 * A unit is a file that is compiled, or linked as it is. A part is the units that share their
 * names: the student's and the provided ones, with the driver or with the tests. Each part becomes
 * one object in which only its `main` is global, so a program can hold both. */
#ifndef COMPILE_BUILDER_H
#define COMPILE_BUILDER_H

#include "compile/flags.h"

enum owner { OWNER_STUDENT, OWNER_PROVIDED, OWNER_DRIVER, OWNER_TESTS };

struct unit {
    const struct file *file;
    enum owner owner;
    struct strlist includes; /* the files that it #includes, if it may include another unit */
};

/* A unit, compiled for one kind of program. */
struct unit_object {
    char *name; /* NULL until it has been compiled */
    struct traits traits;
};

/* One attempt at one program. A step that the tools refuse is no failure: it sets the program's
 * `end`, and adds to its messages. */
struct builder {
    const struct build *build;
    const struct extension *extension;
    struct program *program;
    const char *name;
    bool is_retry;               /* so it leaves out whatever the program can do without */
    struct unit_object *objects; /* one for each unit */
    struct error *err;
};

/* Where the files that we add for the compiler lie, in the build's folder. */
#define SET_MAIN_ASIDE_HEADER "cgrade-set-main-aside.h"
#define CHECK_HEADER_FOLDER "cgrade-include"
#define WATCHED_FOLDER "cgrade-watched" /* see source/missing_results.h */
#define WATCHED_HEADER "cgrade-watch.h"
#define EXTENDED_SOURCE "cgrade-extended.c"

/* build.c */
bool build_has_tests(const struct build *build);
struct builder builder_for(const struct build *build, enum program_kind kind,
                           struct program *program, struct error *err);
void builder_release(struct builder *builder);
/* Should the next step be taken, after one that returned `result`? */
bool builder_goes_on(const struct builder *builder, int result);
/* Runs a tool and releases `argv`. If the tool refuses, the program's end is `if_refused`. */
int builder_run(struct builder *builder, struct strlist *argv, enum build_end if_refused);
/* Adds what an object in the build's folder shows to `traits`. */
int builder_read(struct builder *builder, const char *object, struct traits *traits);

/* units.c */
/* Puts every file in the workspace, and lists the units. */
int units_prepare(struct build *build, struct error *err);
void units_release(struct build *build);
/* Adds the names of the files that a unit #includes, present or not, but for the system's. */
int unit_list_includes(const struct build *build, const struct unit *unit, struct strlist *names,
                       struct error *err);
/* Adds the file to compile, and where to look for what it includes. */
void unit_add_source(const struct build *build, const char *source, bool watched,
                     struct strlist *argv);
bool is_compiled_already(const struct file *file);
/* A part is named by its `entry`, the owner whose `main` it has: OWNER_DRIVER or OWNER_TESTS. It
 * links each of its units that no other of them #includes. */
const struct unit *part_includer_of(const struct build *build, enum owner entry,
                                    const struct unit *unit);
bool part_links(const struct build *build, enum owner entry, size_t index);

/* objects.c */
/* Does nothing the second time. */
int unit_compile(struct builder *builder, size_t index, bool quiet);
/* With their warnings, and filling the program's `own_` lists. */
int part_compile_students(struct builder *builder, enum owner entry);
int part_compile(struct builder *builder, enum owner entry);

/* link.c */
/* Makes one object of a compiled part, and adds its traits to `traits`. */
int part_join(struct builder *builder, enum owner entry, struct traits *traits);
int parts_link(struct builder *builder, bool with_main, bool with_tests);

#endif
