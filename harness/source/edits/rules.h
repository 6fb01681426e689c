/* The claims that the rules of this folder make of a file. */
#ifndef SOURCE_EDITS_RULES_H
#define SOURCE_EDITS_RULES_H

#include "source/edits/claims.h"

/* For a program that compiles, by rank. */
struct claims claims_of_behaviour(const struct c_tree *tree);
/* Those of them that an audit plants as faults, in the order of the source. */
struct claims claims_of_mutation(const struct c_tree *tree);

#endif
