/* What a function does with a variable. Names are given as the index of a token
 * that spells them. */
#ifndef SOURCE_PITFALLS_USES_H
#define SOURCE_PITFALLS_USES_H

#include "source/pitfalls/search.h"

/* What is done at one mention. */
enum use { READS, SETS, ADDS, MULTIPLIES, DIVIDES, LENDS /* with & */, DECLARES };

struct uses {
    size_t count[DECLARES + 1], all, changes;
    size_t first_set;
};

enum use use_at(const struct c_tokens *tokens, size_t at);
struct uses uses_of(const struct c_tokens *tokens, struct c_span span, size_t name);
/* From the end of a statement to the end of its function. */
struct c_span rest_after(const struct c_statement *it);

#endif
