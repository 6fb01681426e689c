/* The options and paths that a results folder remembers, so that a later run need not repeat them.
 *
 * A path below the folder's parent is kept relative to that parent, so the two can move together.
 * Any other is kept whole. */
#ifndef GRADE_STORE_REMEMBERED_H
#define GRADE_STORE_REMEMBERED_H

#include "grade/store/results.h"

/* Adds to this run's options each remembered one that it lacks, unless it has `forget` for that
 * one. `added` gets each, as it would be typed. */
int remembered_add(const struct results *results, struct strlist *names, struct strlist *values,
                   struct strlist *added, struct error *err);
bool remembered_is_forgotten(const struct strlist *names, const struct strlist *values,
                             const char *name);
/* The last run's --assignment, for the caller to free; or NULL. */
char *remembered_assignment(const struct results *results);
/* Puts those of the options that are remembered into the ledger. The folder must exist. */
void remembered_set(struct results *results, const struct strlist *names,
                    const struct strlist *values);

/* From a path that can be opened to its kept form, and back. The caller frees each. */
char *remembered_path(const char *dir, const char *path);
char *recalled_path(const char *dir, const char *kept);

#endif
