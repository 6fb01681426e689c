/* GitHub Classroom's autograding.json, as its action education/autograding read it. */
#ifndef ASSIGNMENT_IMPORT_CLASSROOM_H
#define ASSIGNMENT_IMPORT_CLASSROOM_H

#include "assignment/import/draft.h"

/* Adds a draft for each program that the tests run. `top` is the repository's folder, for the files
 * that they read, or NULL. The message of a failure follows the file's name. */
int classroom_read(struct bytes text, const char *top, struct drafts *drafts, struct error *err);

#endif
