/* The hidden cases that a package could give away, beyond what the bundle leaves out. */
#ifndef PACKAGE_SECRETS_H
#define PACKAGE_SECRETS_H

#include "package/package.h"

/* Fails if cases that should be secret come from a seed that anyone has. */
int secrets_check_seed(const struct package *package, struct error *err);

/* Fails if a hidden case is a public one too, or is built into the package's cgrade. Notes tell the
 * instructor what was withheld, and what could not be. */
int secrets_check_assignment(const struct assignment *assignment, struct strlist *notes,
                             struct error *err);

/* Fails if one of the files shows a hidden case or a private seed. */
int secrets_check_files(const struct assignment *assignment, const struct files *given,
                        struct error *err);

/* The first file that holds `text`, however either was spaced or saved; or NULL. */
const struct file *secrets_find_text(const struct files *given, struct bytes text);

#endif
