/* Further inputs: small changes of the public cases' own. A claim that only fits the cases fails on
 * them. */
#ifndef EXAMINE_FURTHER_H
#define EXAMINE_FURTHER_H

#include "examine/examiner.h"

/* Fills the assignment's `further`, with the solution's outputs. They are the same each time, and
 * none is an input of the suite. */
int further_make(const struct examiner *examiner, struct assignment *assignment, struct error *err);

#endif
