/* What the keys of assignment.ini mean. Only this layer includes it. */
#ifndef ASSIGNMENT_SETTINGS_H
#define ASSIGNMENT_SETTINGS_H

#include "assignment/assignment.h"

#define SETTINGS_FILE "assignment.ini"
#define RANDOM_GROUP "random"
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
    bool verbatim;
    char *default_group;
    struct patterns hidden, skip;
    struct group_rule *rules;
    size_t rule_count;
};

/* Fills all of a zeroed `assignment` but its groups and suite. The caller releases both
 * `assignment` and `plan`, even on failure. */
int settings_read(const struct assignment_overrides *overrides, const struct exercise *built_in,
                  struct assignment *assignment, struct suite_plan *plan, struct error *err);
void suite_plan_release(struct suite_plan *plan);

/* Appends [limits], then [assignment] with the keys that anyone may see. More keys may follow. */
void settings_write_common(const struct assignment *assignment, struct buf *out);
/* Appends [points]. `groups` are those to list. */
void settings_write_points(const struct assignment *assignment, const struct group *groups,
                           size_t group_count, struct buf *out);

#endif
