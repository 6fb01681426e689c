/* What the closer look found behind a fault or an ending, for memory.c and endings.c. Each of these
 * rewrites a finding that is already worded in general. */
#ifndef EXPLAIN_CAUSES_FAULT_CAUSES_H
#define EXPLAIN_CAUSES_FAULT_CAUSES_H

#include "explain/causes/cause.h"

/* Names the variable that is unset. It tells nothing of the case. */
void explain_unset_variable(const struct example *example, struct finding *finding);
/* Adds the values and the calls, and a string with no end or a read that went wrong if that is the
 * cause. All this comes from the case: see explain_with_example(). */
void explain_scene(const struct evidence *evidence, const struct example *example,
                   struct finding *finding);
/* Fills `cause` if a scanf whose result is unused read too little before the output went wrong. */
bool cause_from_reading(const struct example *example, struct cause *cause);

#endif
