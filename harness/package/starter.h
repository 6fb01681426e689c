/* What a student starts from: the statement, the skeleton and the sample cases. */
#ifndef PACKAGE_STARTER_H
#define PACKAGE_STARTER_H

#include "package/package.h"

/* The caller frees it. */
char *starter_folder(const struct assignment *assignment);
/* The files of that folder. A statement or a source file that is not there comes from the exercise,
 * or else is a bare one, and a note says so. The caller releases `files` even on failure. */
int starter_gather(const struct package_request *request, struct files *files,
                   struct strlist *notes, struct error *err);

/* Adds those files and the samples, but none in place of one that the package holds already. */
int package_add_starter(const struct package_request *request, struct package *package,
                        struct error *err);
void package_add_samples(const struct assignment *assignment, struct package *package);

#endif
