/* A pitfall in the source, as the likely cause of a wrong answer. */
#ifndef EXPLAIN_PITFALL_CAUSES_H
#define EXPLAIN_PITFALL_CAUSES_H

#include "explain/cause.h"

/* Fills `cause` if it returns true. */
bool cause_from_pitfall(const struct evidence *evidence, const struct example *example,
                        struct cause *cause);
/* Likewise, of a memory fault or a crash. Its clause does not say that it is only likely. */
bool cause_from_harmful_pitfall(const struct evidence *evidence, struct cause *cause);

#endif
