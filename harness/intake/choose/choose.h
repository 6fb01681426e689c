/* Picks the files to grade from what one student handed in, and says why. `check` and `grade` both
 * come here, so that a host and a class run choose alike. docs/submissions.md gives the rules. */
#ifndef INTAKE_CHOOSE_CHOOSE_H
#define INTAKE_CHOOSE_CHOOSE_H

#include "intake/search.h"

/* Fills the submission's state, files or problem, path, notes and `several_files`, and gives it a
 * rival for each other version that could be the source. For a sheet, the versions of
 * all the parts come so, each with its `part`.
 * `*chosen` is the part that they came from, or NULL if there is nothing to choose from. */
int choose_files(const struct tree *tree, const struct search *search,
                 struct submission *submission, const struct part **chosen, struct error *err);
/* Empties `chosen`: it and its rivals go to the end of the rivals of `all`. */
void versions_move(struct submission *chosen, struct submission *all);

#endif
