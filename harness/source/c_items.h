/* The declarations and function definitions of a C file, found without preprocessing. */
#ifndef SOURCE_C_ITEMS_H
#define SOURCE_C_ITEMS_H

#include "source/c_tokens.h"

/* Indexes into tokens that hold no directive. */
struct c_item {
    size_t first, last;
    size_t body; /* a function's '{', whose '}' is `last`; 0 for any other item */
    size_t name; /* of a function: the word before its parameters */
};

/* Without the directives. */
struct c_tokens c_tokenise_code(struct bytes source);
/* Takes the item at `*next`, which starts as 0. False when no whole item is left. */
bool c_next_item(const struct c_tokens *tokens, size_t *next, struct c_item *item);

#endif
