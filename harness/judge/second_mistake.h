/* To Valgrind, the memory beside an array is unset. And a loop that runs past its data finds unset
 * elements in one case, and leaves the array in another. So beside a fault that yields garbage, an
 * unset value is charged only if an experiment shows it to be a second mistake. */
#ifndef JUDGE_SECOND_MISTAKE_H
#define JUDGE_SECOND_MISTAKE_H

#include "judge/trial.h"

/* After the passes. Returns 1 if Valgrind found an unset value that is to be charged, and gives it.
 * Those that are not are dropped from its faults. */
int second_mistake_find(struct trial *trial, struct fault *unset, struct error *err);

#endif
