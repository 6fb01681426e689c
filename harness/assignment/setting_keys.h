/* What each key of assignment.ini sets. settings.c decides which files and lines apply. */
#ifndef ASSIGNMENT_SETTING_KEYS_H
#define ASSIGNMENT_SETTING_KEYS_H

#include "assignment/ini_file.h"
#include "assignment/settings.h"

struct reader {
    struct assignment *assignment;
    struct suite_plan *plan;
    bool inherited; /* reading the exercise's own settings */
    size_t group_lines;
    struct error *err;
};

/* The error says what is wrong with the value, and is meant to follow the key's name. */
int setting_apply(struct reader *reader, const struct ini_entry *entry);
int setting_apply_overrides(const struct assignment_overrides *overrides,
                            struct assignment *assignment, struct error *err);

#endif
