/* What an assignment asks students to hand in, and what part a file of some name could play. */
#ifndef INTAKE_CHOOSE_WANTED_H
#define INTAKE_CHOOSE_WANTED_H

#include "assignment/assignment.h"
#include "intake/file_name.h"

enum { SUPPLIED_PROVIDED, SUPPLIED_DRIVER, SUPPLIED_TESTS, SUPPLIED_SETS };

/* It borrows from the assignment. */
struct wanted {
    const struct strlist *sources;               /* names or patterns: at least one */
    const struct files *supplied[SUPPLIED_SETS]; /* the instructor's own; any may be NULL */
    size_t limit;                                /* bytes in one file */
    bool is_library;                             /* the instructor supplies main() */
    const struct assignment *sheet; /* if it has parts, each of which wants its own; or NULL */
};

struct wanted intake_wanted(const struct assignment *assignment);

bool wanted_is_pattern(const char *source);
/* The name of the one file asked for, or NULL if there may be several. */
const char *wanted_only_name(const struct wanted *wanted);
/* The instructor's file of this name, or NULL. */
const struct file *wanted_supplied(const struct wanted *wanted, const char *name);

enum file_role file_role(const char *name, const struct wanted *wanted);
/* What a folder's name says of the C files in it: SIMILAR, OTHER_EXERCISE, or else OTHER_C. */
enum file_role folder_role(const char *name, const struct wanted *wanted);

#endif
