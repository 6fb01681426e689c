/* The copy of an assignment, cases and all, that a results folder keeps. An appeal can then be
 * replayed after the assignment's own folder has changed or gone. */
#ifndef ASSIGNMENT_SNAPSHOT_H
#define ASSIGNMENT_SNAPSHOT_H

#include "assignment/assignment.h"

/* Appends the copy, as JSON. Equal assignments give equal text. */
void snapshot_write(const struct assignment *assignment, struct buf *out);
/* The result has no `dir`, `solution` or `generator`, since its suite is complete.
 * The caller releases `assignment` even on failure. */
int snapshot_read(struct bytes text, const struct exercise *built_in, struct assignment *assignment,
                  struct error *err);

#endif
