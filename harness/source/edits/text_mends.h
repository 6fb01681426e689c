/* The part of mends_of_behaviour() that changes what is printed. */
#ifndef SOURCE_EDITS_TEXT_MENDS_H
#define SOURCE_EDITS_TEXT_MENDS_H

#include "source/edits/mutants.h"

/* For one string literal, which has both its quotes. */
void mends_of_string(struct mutants *made, const struct c_token *token);
/* For the string at `at`, if a loop prints it: no separator after the last item. */
void mends_of_separator(struct mutants *made, const struct c_tokens *tokens, size_t at);

#endif
