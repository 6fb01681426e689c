/* Reading the instructor's own files that the settings name. A name is relative to the assignment's
 * folder, and may be a pattern or a folder. One that fits nothing is an error. */
#ifndef ASSIGNMENT_SETTINGS_OWN_FILES_H
#define ASSIGNMENT_SETTINGS_OWN_FILES_H

#include "assignment/settings/plan.h"

#define PATTERN_MARKS "*?["

/* Adds each file under its name without folders. Text is read as a student's would be. */
int own_files_add_code(const struct assignment *assignment, const char *name, struct files *files,
                       struct error *err);
/* Adds files byte for byte, each under its path below the assignment's folder. */
int own_files_add_data(const struct assignment *assignment, const char *name, struct files *files,
                       struct error *err);
/* Likewise for each word of a command that names a file there. */
int own_files_add_named_by(const struct assignment *assignment, const struct strlist *command,
                           struct files *files, struct error *err);
/* Adds all that is below `dir`, byte for byte, each under its path from there. */
int own_files_add_folder(const char *dir, struct files *files, struct error *err);

/* Whether the settings name the file at `path`: in any way, and as part of the solution. */
bool own_files_include(const struct assignment *assignment, const struct suite_plan *plan,
                       const char *path);
bool own_files_solution_includes(const struct suite_plan *plan, const char *path);

/* Fills `solution` and `solution_files` from the plan's `solution`, and its `solution_paths`. */
int own_files_read_solution(struct assignment *assignment, struct suite_plan *plan,
                            struct error *err);

#endif
