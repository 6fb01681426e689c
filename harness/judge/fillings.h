/* What a program finds in memory that it never set is luck, and so is what it finds beside an
 * array. So its output is judged with that memory filled, in whichever way is kindest to it. */
#ifndef JUDGE_FILLINGS_H
#define JUDGE_FILLINGS_H

#include "judge/trial.h"

/* False for a compiler that can fill nothing, where only new blocks start as 0. */
bool fillings_are_possible(const struct trial *trial);
/* The trial's sanitized program with that filling, which is built when it is first asked for. It
 * may have failed to build. NULL for a failure of ours. */
const struct program *fillings_sanitized(struct trial *trial, enum filling filling,
                                         struct error *err);
/* Builds the trial's `started`, unless that is built. */
int fillings_build_started(struct trial *trial, struct error *err);

/* Replaces the plain pass by that of the program whose variables and blocks start as 0. */
int fillings_judge_zeroed(struct trial *trial, struct error *err);
/* After that, replaces it again if another filling does better. */
int fillings_try_others(struct trial *trial, struct error *err);
/* For a program that goes outside an array. Replaces the plain pass if the program does better
 * with filled room around its arrays. No memory pass may follow. */
int fillings_try_room(struct trial *trial, struct error *err);

#endif
