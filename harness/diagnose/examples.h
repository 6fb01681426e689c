/* Choosing the failing cases to show, and taking a closer look at each. */
#ifndef DIAGNOSE_EXAMPLES_H
#define DIAGNOSE_EXAMPLES_H

#include "judge/trial.h"

/* For a trial that ran. The caller releases `examples` even on failure. */
int examples_gather(const struct trial *trial, struct examples *examples, struct error *err);
void examples_release(struct examples *examples);

#endif
