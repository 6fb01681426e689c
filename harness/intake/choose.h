/* Picks the file to grade from what one student handed in, and says why. */
#ifndef INTAKE_CHOOSE_H
#define INTAKE_CHOOSE_H

#include "intake/search.h"
#include "model/submission.h"

/* Fills the submission's state, source or problem, path, notes and `several_candidates`.
 * `*chosen` is the part that it came from, or NULL if there is nothing to choose from. */
int choose_source(const struct tree *tree, const struct search *search,
                  struct submission *submission, const struct part **chosen, struct error *err);

#endif
