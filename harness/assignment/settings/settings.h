/* Reading assignment.ini, by the table of setting.h. */
#ifndef ASSIGNMENT_SETTINGS_SETTINGS_H
#define ASSIGNMENT_SETTINGS_SETTINGS_H

#include "assignment/settings/plan.h"

/* Fills all of `assignment` but its groups of cases and its suite. The caller releases both
 * `assignment` and `plan`, even on failure. */
int settings_read(const struct assignment_overrides *overrides, const struct exercise *built_in,
                  struct assignment *assignment, struct suite_plan *plan, struct error *err);
void suite_plan_release(struct suite_plan *plan);

/* Gives a zeroed `assignment` the defaults, and the exercise that is named, if it is `built_in`. */
void settings_start(struct assignment *assignment, const char *exercise_name,
                    const struct exercise *built_in);
/* Takes the seed of the exercise's own settings, if it has any. */
int settings_take_exercise_seed(struct assignment *assignment, struct error *err);
int settings_override(const struct assignment_overrides *overrides, struct assignment *assignment,
                      struct error *err);

/* The folder that `named` is, or whose settings file it is. The caller frees it. */
char *settings_folder(const char *named);

#endif
