/* The students in an LMS's export, and which submission is whose. */
#ifndef LMS_ROSTER_H
#define LMS_ROSTER_H

#include "lms/gradebook_columns.h"

struct roster_student {
    const struct sheet_row *row;
    char *id, *name; /* `name` may be NULL */
    struct strlist logins;
    bool late;        /* the export says so */
    char *submission; /* the id of theirs, once enrolled */
};

struct roster_key;

struct roster {
    struct roster_student *students; /* in the export's order */
    size_t count;
    struct strlist ids; /* every id and login */
    struct roster_key *keys;
    size_t key_count;
};

/* `sheet` must outlive the roster. The caller releases `roster` even on failure. */
int roster_read(struct roster *roster, const char *path, const struct sheet *sheet,
                const struct gradebook_columns *columns, struct error *err);
void roster_release(struct roster *roster);

/* The same for "Lee, Ana", "Ana Lee" and "ana_lee". The caller frees it. */
char *roster_name_key(const char *name);

/* Does what gradebook_enrol() says, and returns how many submissions have a row. */
size_t roster_enrol(struct roster *roster, struct submissions *class);
/* After that: the students whose submission has this id, for `n` from 0, and then NULL. */
const struct roster_student *roster_owner(const struct roster *roster, const char *id, size_t n);

#endif
