/* `--hint`: one small edit of the student's own program that is proved by running it. */
#ifndef DIAGNOSE_HINT_H
#define DIAGNOSE_HINT_H

#include "diagnose/budget.h"
#include "judge/trial.h"
#include "model/hint.h"

/* From the start of judging. That leaves time to prove a late find within ten. */
enum { HINT_SECONDS = 7 };

/* Fills `hint` if an edit makes the trial's program pass every case, or makes it compile. `edited`
 * then gets the files with that edit. A program with nothing to mend gets none. */
int hint_search(const struct trial *trial, struct budget budget, struct hint *hint,
                struct files *edited, struct error *err);

#endif
