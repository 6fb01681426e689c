/* What the commands that take an assignment have in common. */
#ifndef CLI_SETUP_H
#define CLI_SETUP_H

#include "cli/command.h"

/* Loads the assignment that the options describe. If it has a `solution`, that is run, so the
 * suite is complete. The caller releases `assignment` even on failure. */
int setup_assignment(const struct arguments *args, struct assignment *assignment,
                     struct error *err);

#endif
