/* A pitfall in the source, as the likely cause of a wrong answer. */
#ifndef EXPLAIN_PITFALL_CAUSES_H
#define EXPLAIN_PITFALL_CAUSES_H

#include "explain/cause.h"

/* Fills `cause` if it returns true; its clause does not say that it is only likely. With no
 * `example`, it takes only those that end in a memory fault or a crash. */
bool cause_from_pitfall(const struct evidence *evidence, const struct example *example,
                        struct cause *cause);

#endif
