/* The order of a trial. */
#ifndef JUDGE_PASSES_H
#define JUDGE_PASSES_H

#include "judge/trial.h"

/* Builds the program of a trial that is open, and runs every pass over it. */
int trial_run(struct trial *trial, struct error *err);

#endif
