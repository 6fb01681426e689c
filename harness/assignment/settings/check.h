/* What no single line of assignment.ini shows. */
#ifndef ASSIGNMENT_SETTINGS_CHECK_H
#define ASSIGNMENT_SETTINGS_CHECK_H

#include "assignment/settings/ini_file.h"
#include "assignment/settings/plan.h"

/* Before any line is applied: refuses one in a sheet that is for its parts, and the reverse. */
int settings_check_places(const struct ini_file *file, const struct assignment *assignment,
                          struct error *err);

/* Once all the lines of `file` are applied: refuses settings that do not go together, and fills in
 * those that follow from others. */
int settings_check(const struct ini_file *file, struct suite_plan *plan,
                   struct assignment *assignment, struct error *err);

#endif
