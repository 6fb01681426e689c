/* What every failing input has, and no passing one. */
#ifndef EXPLAIN_CAUSES_INPUT_TRAITS_H
#define EXPLAIN_CAUSES_INPUT_TRAITS_H

#include "explain/causes/cause.h"

/* If there is such a thing, it opens the cause's next step. */
void cause_add_input_trait(const struct evidence *evidence, struct cause *cause);

#endif
