/* A short cut through the plain pass of a large suite, where starting a process costs ten times as
 * much as a case. A case can pass in a batch, but can fail only in a process of its own. */
#ifndef JUDGE_PLAIN_BATCH_H
#define JUDGE_PLAIN_BATCH_H

#include "judge/plain_pass.h"

/* As plain_pass_run(), but it tries a batch first. The memory passes must follow. */
int plain_batch_run(struct plain_pass *pass, struct error *err);
/* Gives each case that passed in the batch its own process after all. It is for a program with a
 * fault, whose output may depend on what earlier cases left on the stack. */
int plain_batch_undo(struct plain_pass *pass, struct error *err);

#endif
