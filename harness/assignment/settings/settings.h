/* Reading assignment.ini, by the table of setting.h. Only this layer includes it. */
#ifndef ASSIGNMENT_SETTINGS_SETTINGS_H
#define ASSIGNMENT_SETTINGS_SETTINGS_H

#include "assignment/assignment.h"

#define SETTINGS_FILE "assignment.ini"
#define RANDOM_GROUP "random"
#define RULES_GROUP "rules"
enum { SETTINGS_FORMAT = 1, POINTS_UNSET = -1 };

struct patterns {
    struct strlist words;
    char *place; /* the line that gave them */
};

/* A group that [groups] or [points] names. */
struct group_rule {
    char *name;
    char *place;
    bool inherited; /* from the exercise's own settings, so it may be left without cases */
    tenths points;  /* or POINTS_UNSET */
    struct patterns patterns;
    size_t rank; /* of its line in [groups], where the first match wins */
};

/* The settings that say how to gather the suite, which are of no use once that is done. */
struct suite_plan {
    char *path;         /* of the settings file */
    char *cases_folder; /* NULL for the assignment's whole folder */
    char *solution;     /* as it was written */
    char *default_group;
    struct patterns hidden, skip;
    struct group_rule *rules;
    size_t rule_count;
};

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
/* Releases each field that has a row in the table of settings. */
void settings_release(struct assignment *assignment);

/* The folder that `named` is, or whose settings file it is. The caller frees both results. */
char *settings_folder(const char *named);
/* Where a name in the settings leads. */
char *settings_path(const struct assignment *assignment, const char *name);

#endif
