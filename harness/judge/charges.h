/* Which faults count, so that none is charged twice. docs/marks.md gives the rules. */
#ifndef JUDGE_CHARGES_H
#define JUDGE_CHARGES_H

#include "run/fault.h"

/* Keeps the faults of one run that count. What follows a stray access may be due to it, so does
 * not; nor does a fault that is merely how a case failed to exit, since the case is lost already.
 */
void charges_of_run(struct faults *faults, size_t case_index, bool case_exited);

/* Adds it, unless one of that kind is already on that line. */
void charges_add(struct faults *faults, const struct fault *fault);

/* Adds what the two memory tools found, but for uninitialised values. */
void charges_merge(const struct faults *sanitizers, const struct faults *valgrind,
                   struct faults *faults);

/* To Valgrind, the memory beside an array is uninitialised. */
bool charges_overrun_at(const struct faults *faults, const struct place *place);

#endif
