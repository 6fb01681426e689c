/* Which parts of what the solution did become what a case expects. */
#ifndef EXAMINE_EXPECTATION_H
#define EXAMINE_EXPECTATION_H

#include "assignment/assignment.h"

/* Fills what the cases lack, and marks their prompts. `printed` has one case for each that is no
 * Check test, in order, whose `expected` is what the solution gave. It fails if it cannot tell
 * whether a file is asked for. */
int expectation_fill(struct assignment *assignment, const struct suite *printed, struct error *err);

#endif
