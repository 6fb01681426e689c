/* The keys of assignment.ini that have a fixed name. To add one, give `struct assignment` a field
 * and setting_table.c a row: reading, bundling, hashing and releasing all follow from the row. */
#ifndef ASSIGNMENT_SETTINGS_SETTING_H
#define ASSIGNMENT_SETTINGS_SETTING_H

#include "assignment/assignment.h"

struct setting;

/* One setting of one assignment. */
struct slot {
    const struct setting *setting;
    struct assignment *assignment;
    void *field;
    const char *place; /* the line that is being read */
    struct error *err;
};

/* How a value is read and written. `write` gives text that `read` takes back, to free(), or NULL
 * where the setting is unset. The message of a failed read is made to follow the key's name. */
struct setting_kind {
    int (*read)(const struct slot *slot, const char *value);
    char *(*write)(const struct slot *slot);
    void (*release)(void *field); /* NULL if the field owns nothing */
    bool holds_files;             /* the field is a `struct files`, which is stored whole */
};

enum setting_use {
    FOR_GATHERING, /* its field is in `struct suite_plan` */
    FOR_LOADING,   /* it is not stored */
    FOR_MARKS,     /* it is stored, but no judgement depends on it */
    FOR_JUDGING,
};

struct setting {
    const char *section, *key;
    enum setting_use use;
    const struct setting_kind *kind;
    size_t offset, size;
    const char *initial;        /* read before any file; if NULL, the field starts as 0 */
    uint64_t least, most;       /* for as_whole */
    const char *const *choices; /* for as_choice: in the order of the enum, ending with NULL */
};

/* Ends with a NULL key. A setting comes after those that reading it depends on. */
extern const struct setting settings_table[];

extern const struct setting_kind as_text, as_path, as_command, as_words, as_whole, as_switch,
    as_choice, as_points, as_tolerance, as_format, as_exercise, as_reading, as_source, as_sources,
    as_flags, as_names, as_ignored, as_patterns, as_group_name, as_format_penalty, as_deadline,
    as_late_penalty, as_c_file, as_provided, as_checker_files;

/* A NULL `section` is any. NULL if there is none. */
const struct setting *setting_find(const char *section, const char *key);

/* These are for a setting whose field is in the assignment. */
int setting_read(const struct setting *setting, struct assignment *assignment, const char *value,
                 struct error *err);
char *setting_write(const struct setting *setting, const struct assignment *assignment);
void *setting_field(const struct setting *setting, const struct assignment *assignment);

#endif
