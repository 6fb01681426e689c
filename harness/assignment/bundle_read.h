/* Reading an assignment back from its bundle. */
#ifndef ASSIGNMENT_BUNDLE_READ_H
#define ASSIGNMENT_BUNDLE_READ_H

#include "assignment/bundle.h"
#include "assignment/settings/plan.h"

/* Data that is missing or was altered is an error. The result has no `dir`. The caller releases
 * `assignment` even on failure. */
int bundle_load(const char *index_path, const struct exercise *built_in,
                struct assignment *assignment, struct error *err);
/* The same for the folder that `overrides` names, which becomes the `dir`. */
int bundle_load_folder(const struct assignment_overrides *overrides,
                       const struct exercise *built_in, struct assignment *assignment,
                       struct error *err);

#endif
