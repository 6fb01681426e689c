/* A proved claim, in words. */
#ifndef EXPLAIN_CAUSES_PROOF_WORDS_H
#define EXPLAIN_CAUSES_PROOF_WORDS_H

#include "explain/evidence.h"

/* What the finding has said so far. */
enum said {
    SAID_HOW_OFTEN, /* only that it fails, and on how many cases */
    SAID_SYMPTOM,
    SAID_MISTAKE, /* so its name and its next step stand */
};

/* If the example has a proof, the finding moves to its line and gives its cause. All this comes
 * from the case: see explain_with_example(). */
void explain_proof(const struct example *example, enum said said, struct finding *finding);

#endif
