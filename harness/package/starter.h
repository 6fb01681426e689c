/* What a student starts from: the statement, the skeleton and the sample cases. */
#ifndef PACKAGE_STARTER_H
#define PACKAGE_STARTER_H

#include "package/package.h"

/* Adds the files of the assignment's starter/ folder, but none in place of one that the package
 * holds already. A statement or a source file that is not there comes from the exercise, or else is
 * a bare one, and a note says so. It fails if the skeleton is the solution. */
int package_add_starter(const struct package_request *request, struct package *package,
                        struct error *err);
void package_add_samples(const struct assignment *assignment, struct package *package);

#endif
