/* Packages that check an assignment where cgrade is not installed. Each has a grader/ folder with
 * the students' build, the assignment and some scripts; docs/ci.md shows the rest. */
#ifndef PACKAGE_PACKAGE_H
#define PACKAGE_PACKAGE_H

#include "assignment/assignment.h"

#define PACKAGE_GRADER "grader"
#define PACKAGE_SAMPLES "samples"
#define PACKAGE_SETTINGS "settings.sh"

enum package_kind { PACKAGE_STUDENT, PACKAGE_GRADESCOPE, PACKAGE_CLASSROOM50 };

struct package {
    enum package_kind kind;
    struct assignment *assignment; /* its suite is complete; it may lose its hidden Check tests */
    const struct exercise *built_in;
    /* That exercise's skeleton and README.md. The assignment's starter/ comes first. */
    const struct embedded_file *starter;
    bool starter_may_pass;

    /* It owns these. */
    struct files files;
    struct strlist notes; /* sentences for the instructor */
};

void package_release(struct package *package);

/* Copies `contents` to FOLDER/NAME; `folder` may be "". */
void package_add(struct package *package, const char *folder, const char *name,
                 struct bytes contents);
void package_add_all(struct package *package, const char *folder, const struct files *files);

/* The assignment's `tests`, or no file if students may not see them all. */
const struct files *package_public_tests(const struct assignment *assignment);
/* Whether there is a program to run, and not only Check tests. */
bool package_has_program(const struct assignment *assignment);

/* Whether students, or anyone at all, can read a package of this kind. */
bool package_is_public(enum package_kind kind);

#endif
