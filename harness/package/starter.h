/* What a student starts from: the statement, the skeleton and the sample cases. */
#ifndef PACKAGE_STARTER_H
#define PACKAGE_STARTER_H

#include "package/package.h"

/* The first two come from the assignment's starter/ folder, else from the exercise, else they are
 * bare ones and a note says so. It fails if the skeleton is the solution. */
int package_add_starter(const struct package_request *request, struct package *package,
                        struct error *err);

#endif
