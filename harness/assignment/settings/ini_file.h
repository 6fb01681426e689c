/* The syntax of assignment.ini: its lines become entries, whose meaning is in settings.h.
 * inih cannot read it: it ends a value at a " ;" in quotes, and cuts long lines. */
#ifndef ASSIGNMENT_SETTINGS_INI_FILE_H
#define ASSIGNMENT_SETTINGS_INI_FILE_H

#include "base/error.h"
#include "base/strlist.h"

struct ini_entry {
    char *section; /* in lower case; empty before the first */
    char *key;
    char *value; /* with its continuation lines, and without quotes around the whole */
    char *place; /* "lab/assignment.ini, line 4", to start an error with */
};

struct ini_file {
    struct ini_entry *entries;
    size_t count;
};

/* `raw` is the file as it was saved. No key stands twice in a section. The caller releases `file`
 * even on failure. */
int ini_file_parse(const char *path, struct bytes raw, struct ini_file *file, struct error *err);
/* The key's case does not matter. NULL if it is absent. */
const struct ini_entry *ini_file_find(const struct ini_file *file, const char *section,
                                      const char *key);
void ini_file_release(struct ini_file *file);

/* Always fails: `problem` follows the line's place and its key. */
static inline int ini_fail_at(const struct ini_entry *entry, const char *problem, struct error *err)
{
    return fail_input(err, "%s: '%s' %s", entry->place, entry->key, problem);
}

#endif
