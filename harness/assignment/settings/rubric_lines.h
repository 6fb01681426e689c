/* The lines of [rubric], such as `magic-numbers = style -2 Give constants a name.` */
#ifndef ASSIGNMENT_SETTINGS_RUBRIC_LINES_H
#define ASSIGNMENT_SETTINGS_RUBRIC_LINES_H

#include "assignment/assignment.h"
#include "assignment/settings/ini_file.h"

/* Call it once the groups that are marked by hand are known. */
int rubric_lines_read(const struct ini_file *file, struct assignment *assignment,
                      struct error *err);

#endif
