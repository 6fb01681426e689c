/* What becomes of a case in which we refused the program a call, or a block of memory. */
#ifndef JUDGE_REFUSALS_H
#define JUDGE_REFUSALS_H

#include "explain/evidence.h"
#include "run/debug_info.h"

/* A case that is right regardless stands. Any other is put down to the refusal, since what follows
 * one is not the program's doing. `is_right_on_success` is for REFUSED_EFFECT: the case also got
 * its answer when the call seemed to succeed. */
void refusal_settle(struct case_result *result, bool is_right_on_success);

/* Sets `refused_at`, opening `info` if need be. It fails if the case was lost to a call that the
 * course's code made for itself. */
int refusal_locate(const struct program *program, struct debug_info *info,
                   struct case_result *result, struct error *err);

#endif
