/* What loading an assignment goes by, and the assignment does not keep. */
#ifndef ASSIGNMENT_SETTINGS_PLAN_H
#define ASSIGNMENT_SETTINGS_PLAN_H

#include "assignment/assignment.h"

enum { POINTS_UNSET = -1 };

/* From the command. A NULL leaves the file's setting. */
struct assignment_overrides {
    const char *dir, *seed, *reading, *comparison;
    const char *part;           /* its name, while a sheet loads it */
    const struct strlist *work; /* paths given as students' work, which hold no cases; or NULL */
    /* Adds a case for each test of `tests`, which takes a compiler (examine/unit_tests.h). */
    int (*list_tests)(const struct assignment *assignment, struct suite *suite, struct error *err);
    const struct assignment *earlier; /* its list of tests serves, if their code is the same */
};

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
    bool is_bonus;
    struct patterns patterns;
    size_t rank; /* of its line in [groups], where the first match wins */
};

/* A line of [compare]. */
struct compare_rule {
    struct patterns patterns;
    enum comparison comparison;
};

/* The settings that say how to gather the suite, which are of no use once that is done. */
struct suite_plan {
    char *path;                    /* of the settings file */
    char *cases_folder;            /* NULL for the assignment's whole folder */
    char *solution;                /* as it was written */
    struct strlist solution_paths; /* the files and folders that it names */
    char *default_group;
    struct patterns parts; /* their names, if it is a sheet */
    struct patterns hidden, skip, credit;
    struct compare_rule *compare_rules; /* the first that matches wins */
    size_t compare_rule_count;
    struct group_rule *rules;
    size_t rule_count;
};

#endif
