/* Wrong white space that comes from a printed variable, and so is not mended in a format. */
#ifndef EXPLAIN_CAUSES_STORED_SPACE_H
#define EXPLAIN_CAUSES_STORED_SPACE_H

#include "explain/causes/cause.h"

/* Replaces the hint of `cause` if the first wrong character is such white space. */
void cause_blame_stored_space(const struct evidence *evidence, const struct example *example,
                              struct cause *cause);

#endif
