/* The `smaller_inputs` hook. */
#ifndef REFERENCE_SUITE_SHRINK_H
#define REFERENCE_SUITE_SHRINK_H

#include "base/strlist.h"

/* A game is simpler if it has fewer moves, else fewer tiles, else smaller tiles, else a smaller
 * target. */
void shrink_steps(struct bytes input, struct strlist *smaller);

#endif
