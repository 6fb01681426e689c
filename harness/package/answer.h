/* Whether students would be given the answer. Running their files shows it, whatever the names. */
#ifndef PACKAGE_ANSWER_H
#define PACKAGE_ANSWER_H

#include "assignment/assignment.h"

/* `starter` has the files of `folder`. `given` has all that students get, by the paths that the
 * instructor knows. A file of the solution may be given under its own name, which earns a note, as
 * long as something is left to write. */
int answer_check(const struct assignment *assignment, const char *folder,
                 const struct files *starter, const struct files *given, struct strlist *notes,
                 struct error *err);

#endif
