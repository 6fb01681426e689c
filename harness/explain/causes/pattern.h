/* What the outputs on all the cases have in common, where no one case explains itself. */
#ifndef EXPLAIN_CAUSES_PATTERN_H
#define EXPLAIN_CAUSES_PATTERN_H

#include "explain/causes/cause.h"

/* Each fills `cause` and returns true, or leaves it alone. */

/* The output is always the same, always the opposite, the input again, or of another kind. */
bool pattern_of_outputs(const struct evidence *evidence, struct cause *cause);
/* A character that the visible cases expect, and that the program never prints. */
bool pattern_of_absence(const struct evidence *evidence, const struct example *example,
                        struct cause *cause);
/* Does each visible input start with the number of values that follow? */
bool pattern_has_counts(const struct evidence *evidence);

#endif
