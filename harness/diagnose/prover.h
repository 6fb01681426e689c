/* Rules propose, and runs decide: the search for a claim that mends the example. */
#ifndef DIAGNOSE_PROVER_H
#define DIAGNOSE_PROVER_H

#include "diagnose/budget.h"
#include "judge/trial.h"
#include "model/hint.h"

/* Gives one of the examples its `proof` and its `passing` input, where there are such. With a
 * `hint` to fill, it searches until `budget` is spent, and then asks any suggester. */
int prover_run(const struct trial *trial, struct examples *examples, struct hint *hint,
               struct budget budget, struct error *err);

#endif
