/* Unity comes as source, which a course keeps with its tests. */
#ifndef ASSIGNMENT_SETTINGS_UNITY_FILES_H
#define ASSIGNMENT_SETTINGS_UNITY_FILES_H

#include "assignment/assignment.h"

#define UNITY_SOURCE "unity.c"
/* Without these, its assertions on such values fail whatever the program does. */
#define UNITY_FLAGS "-DUNITY_INCLUDE_DOUBLE -DUNITY_SUPPORT_64"

bool is_unity_file(const char *name);
/* If the tests use Unity, adds its files to them: from `provided`, or from wherever they lie below
 * the assignment's folder. */
int unity_files_settle(struct assignment *assignment, struct error *err);

#endif
