/* The smallest input on which a program still fails in the same way. */
#ifndef JUDGE_SHRINK_H
#define JUDGE_SHRINK_H

#include "judge/plain_pass.h"

/* Fills an empty `example` from a case that failed the plain pass under `reading`. If the exercise
 * cannot shrink, or nothing smaller fails again in a fresh process, it holds the case itself. */
int shrink_case(const struct plain_pass *pass, size_t index, size_t reading,
                struct example *example, struct error *err);

#endif
