/* A sheet: an assignment whose parts are ordinary assignments, in folders below its own. */
#ifndef ASSIGNMENT_PARTS_H
#define ASSIGNMENT_PARTS_H

#include "assignment/settings/plan.h"

/* Gives a sheet a group for each part that the plan names, with its points. */
int parts_form_groups(const struct suite_plan *plan, struct assignment *sheet, struct error *err);

/* Cuts a sheet down to one part, with its points and no hand marks. */
int parts_keep_one(struct assignment *sheet, const char *name, struct error *err);

/* The part that a name such as "ex2/edge-1" starts with, and in `*rest` what follows. For an
 * assignment that is no sheet, itself and the whole name. NULL if no part is named. */
struct assignment *parts_split_name(const struct assignment *sheet, const char *name,
                                    const char **rest);

/* Always fails, and puts the name of the part, if it is one, before the message in `err`. */
int parts_blame(const struct assignment *part, struct error *err);

#endif
