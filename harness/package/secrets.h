/* What a package that students can read must not give away, beyond what the bundle leaves out. */
#ifndef PACKAGE_SECRETS_H
#define PACKAGE_SECRETS_H

#include "package/package.h"

/* Fails if a file that the assignment gives to students is part of its solution. Notes tell the
 * instructor what was withheld, and what could not be. */
int secrets_check_assignment(const struct assignment *assignment, struct strlist *notes,
                             struct error *err);

/* Fails if `starter`, the files of `folder`, holds all the solution's C files. Holding some of
 * them earns a note, since a file may be meant to be given whole. */
int secrets_check_starter(const struct assignment *assignment, const char *folder,
                          const struct files *starter, struct strlist *notes, struct error *err);

#endif
