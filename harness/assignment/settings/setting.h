/* The keys of assignment.ini that have a fixed name. To add one, give `struct assignment` a field
 * and setting.c a row: reading, bundling and hashing all follow from the row. */
#ifndef ASSIGNMENT_SETTINGS_SETTING_H
#define ASSIGNMENT_SETTINGS_SETTING_H

#include "assignment/settings/plan.h"

enum setting_use {
    FOR_GATHERING, /* its field is in `struct suite_plan` */
    FOR_LOADING,   /* it is not stored */
    FOR_MARKS,     /* it is stored, but no judgement depends on it */
    FOR_JUDGING,
};

/* How a value is read and written. */
enum setting_kind {
    /* The field is a string. */
    AS_TEXT,
    AS_PATH,
    AS_COMMAND,
    AS_GROUP_NAME,
    AS_DEADLINE,
    /* A `struct strlist`. */
    AS_WORDS,
    AS_FLAGS,
    AS_NAMES,
    AS_SOURCE,
    AS_SOURCES,
    AS_PATTERNS,
    /* A `struct files`, which is stored whole. */
    AS_PROVIDED,
    AS_C_FILE,
    AS_DATA,
    /* One number. */
    AS_WHOLE,
    AS_SWITCH,
    AS_CHOICE,
    AS_POINTS,
    AS_TOLERANCE,
    /* Each of these is one setting, with fields of its own. */
    AS_FORMAT,
    AS_EXERCISE,
    AS_READING,
    AS_IGNORED,
    AS_FORMAT_PENALTY,
    AS_LATE_PENALTY,
};

struct setting {
    const char *section, *key;
    enum setting_use use;
    enum setting_kind kind;
    size_t offset, size;
    uint64_t least, most;       /* for AS_WHOLE */
    const char *const *choices; /* for AS_CHOICE, in the order of the enum */
    size_t choice_count;
};

/* Ends with a NULL key. A setting comes after those that reading it depends on. */
extern const struct setting settings_table[];

/* A NULL `section` is any. NULL if there is none. */
const struct setting *setting_find(const char *section, const char *key);
/* `plan` is needed only FOR_GATHERING. The message of a failure is made to follow the key's name.
 */
int setting_read(const struct setting *setting, const char *value, struct assignment *assignment,
                 struct suite_plan *plan, struct error *err);

/* These two are for a setting that is stored. Its files, or NULL if it is of another kind. */
struct files *setting_files(const struct setting *setting, const struct assignment *assignment);
/* Text that setting_read() takes back, to free(); or NULL if the setting is unset. */
char *setting_write(const struct setting *setting, const struct assignment *assignment);

#endif
