/* A pitfall in the source, as the likely cause of a wrong answer. */
#ifndef EXPLAIN_PITFALL_CAUSES_H
#define EXPLAIN_PITFALL_CAUSES_H

#include "explain/cause.h"

/* Fills `cause` if it returns true. */
bool cause_from_pitfall(const struct evidence *evidence, const struct example *example,
                        struct cause *cause);

#endif
