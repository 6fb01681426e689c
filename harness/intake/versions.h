/* The versions of a student's work in the history of their clones. */
#ifndef INTAKE_VERSIONS_H
#define INTAKE_VERSIONS_H

#include "base/formats/timestamp.h"
#include "intake/search.h"

/* `submission` is what was chosen from `search`, the files as they stand.
 *
 * With a deadline, it becomes the last version by then on each branch, or MISSING, with each later
 * version as a rival. Every one is dated by the commit that last changed its files. What was never
 * committed stays as a rival with no claim. With a NULL deadline, it is the branches' last versions
 * that have none. */
int versions_from_clones(struct tree *tree, const struct search *search,
                         const struct deadline *deadline, struct submission *submission,
                         struct error *err);

#endif
