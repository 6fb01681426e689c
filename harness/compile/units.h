/* Which files are compiled, and where the compiler finds them.
 *
 * A unit is a file that is compiled, or linked as it is. A part is the units that share their
 * names: the student's and the provided ones, with the driver, or with one program of the
 * tests and their helpers. Each part becomes one object in which only its `main` is global, so a
 * program can hold them all. */
#ifndef COMPILE_UNITS_H
#define COMPILE_UNITS_H

#include "compile/program.h"

enum owner { OWNER_STUDENT, OWNER_PROVIDED, OWNER_DRIVER, OWNER_TESTS, OWNER_TEST_HELPER };

struct unit {
    const struct file *file;
    enum owner owner;
    struct strlist includes; /* the files that it #includes, if it may include another unit */
};

/* Where the files that we add for the compiler lie, in the build's folder. */
#define SET_MAIN_ASIDE_HEADER "cgrade-set-main-aside.h"
#define CHECK_HEADER_FOLDER "cgrade-include"
#define WATCHED_FOLDER "cgrade-watched" /* see source/missing_results.h */
#define WATCHED_HEADER "cgrade-watch.h"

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
/* NULL if there is none. */
const struct unit *units_first(const struct build *build, enum owner owner);
/* Puts another version of a unit's file in the workspace, under `name`. */
int unit_put_variant(const struct build *build, const char *name, const struct file *file,
                     struct error *err);
/* Appends a file with its #includes mended for one flat folder, and no TEST_IGNORE(). It reads only
 * the build's `files` and `assignment`. */
void unit_mend_text(const struct build *build, const struct file *file, struct buf *out);

/* A part is named by its `entry`: the driver, a program of the tests, or NULL for the student's own
 * `main`. It links each of its units that no other of them #includes. */
bool part_is_of_tests(const struct unit *entry);
/* The entry itself, or a helper of its tests. */
bool part_has_as_own(const struct unit *entry, const struct unit *unit);
const struct unit *part_includer_of(const struct build *build, const struct unit *entry,
                                    const struct unit *unit);
bool part_links(const struct build *build, const struct unit *entry, size_t index);

/* Appends one of the student's files as the preprocessor leaves it, with line markers and with the
 * calls of <ctype.h> as calls; or nothing, if the preprocessor refuses it. For one thread at once.
 */
int build_preprocess(const struct program *plain, const struct file *file, struct buf *out,
                     struct error *err);

#endif
