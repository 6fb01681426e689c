/* Trying an assignment on programs that do none of the work: one that prints nothing, one that
 * copies its input, and junk for a checker. What they would print is known, so none is built. */
#ifndef ASSIGNMENT_COMPARE_DECOYS_H
#define ASSIGNMENT_COMPARE_DECOYS_H

#include "assignment/assignment.h"

/* For a complete suite. It refuses one that a decoy passes, naming the setting at fault, and warns
 * of a checker that crashes on one. A checker's trial is remembered in the cache folder. */
int decoys_try(struct assignment *assignment, struct error *err);

#endif
