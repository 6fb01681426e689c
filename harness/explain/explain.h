/* Findings from evidence: what went wrong, where, and what to try. It starts no process. */
#ifndef EXPLAIN_EXPLAIN_H
#define EXPLAIN_EXPLAIN_H

#include "explain/evidence.h"
#include "model/judgement.h"

/* Fills the result's findings, in order, and its attention. */
void explain_evidence(const struct evidence *evidence, struct reading_result *result);
/* The same for a submission that has nothing to compile. */
void explain_unusable(const struct assignment *assignment, const struct submission *submission,
                      struct reading_result *result);

#endif
