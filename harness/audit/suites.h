/* The suites that an audit judges by, each under the assignment's own settings. */
#ifndef AUDIT_SUITES_H
#define AUDIT_SUITES_H

#include "assignment/assignment.h"

/* It borrows all but the cases and their one group from the assignment, so it must not be copied.
 * The caller releases only its `assignment.suite`, even on failure. */
struct audit_suite {
    struct assignment assignment;
    struct group group;
};

/* The .in and .out files below `dir`. */
int audit_suite_from_files(const struct assignment *assignment, const char *dir,
                           struct audit_suite *suite, struct error *err);
/* Cases that tell whether a survivor differs: the assignment's own if `with_own_cases`, then the
 * kit's exhaustive ones. There may be none. */
void audit_suite_further(const struct assignment *assignment, const struct exercise_kit *kit,
                         bool with_own_cases, struct audit_suite *suite);

#endif
