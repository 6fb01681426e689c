/* Edits that might make a file compile. It cannot be parsed, so they go by its tokens. */
#ifndef SOURCE_EDITS_SYNTAX_H
#define SOURCE_EDITS_SYNTAX_H

#include "source/edits/claims.h"

/* For a file that the compiler first objects to on `line`. */
struct claims claims_of_syntax(const struct c_tree *tree, size_t line);

#endif
