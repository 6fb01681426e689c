/* A pitfall in the source, as the likely cause of a wrong answer. */
#ifndef EXPLAIN_CAUSES_PITFALL_CAUSES_H
#define EXPLAIN_CAUSES_PITFALL_CAUSES_H

#include "explain/causes/cause.h"

/* Each fills `cause` if it returns true; its clause does not say that it is only likely. */
bool cause_from_pitfall(const struct evidence *evidence, const struct example *example,
                        struct cause *cause);
/* For a fault, a crash or a hang. */
bool cause_from_pitfall_behind(const struct evidence *evidence, const struct finding *finding,
                               struct cause *cause);

#endif
