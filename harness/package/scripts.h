/* What the shell scripts in grader/ need, so that they are the same for every assignment. */
#ifndef PACKAGE_SCRIPTS_H
#define PACKAGE_SCRIPTS_H

#include "package/package.h"

/* Adds grader/settings.sh. */
void package_add_settings(struct package *package);

/* Adds the instructor's files that `make program` and `make basic-test` need, where settings.sh
 * says that they are: provided files beside the student's; their originals, the driver and the
 * checker in grader/; and the Check tests in samples/ if they are public. */
void package_add_instructor_files(struct package *package);

#endif
