/* Rules propose, and runs decide: the search for a claim that mends the example. */
#ifndef DIAGNOSE_PROVER_H
#define DIAGNOSE_PROVER_H

#include "diagnose/budget.h"
#include "judge/trial.h"
#include "model/hint.h"

struct quest {
    struct hint *hint;    /* to fill, by a longer search; or NULL */
    struct budget budget; /* for that */
    bool may_ask;         /* the assignment's suggester, if that search finds nothing */
};

/* Gives one of the examples its `proof` and its `passing` input, where there are such. It decides
 * no mark, so a failure of ours only leaves less to tell. */
void prover_run(const struct trial *trial, struct examples *examples, struct quest quest);

#endif
