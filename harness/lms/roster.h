/* The students in an LMS's export, and the ways to look them up. */
#ifndef LMS_ROSTER_H
#define LMS_ROSTER_H

#include "base/formats/sheet.h"
#include "base/formats/timestamp.h"
#include "model/submission.h"

/* All but `id` and `grade` may be SHEET_NO_COLUMN. */
struct gradebook_columns {
    enum lms lms;
    size_t id, grade;
    size_t name, first_name; /* with `first_name`, `name` is the last name */
    /* Moodle gives the maximum in a column, Canvas in a row, and the others in the header. */
    size_t maximum;
    const struct sheet_row *maximum_row;
    char maximum_in_header[32];
    /* Only a Moodle worksheet has these. */
    size_t status, due, changeable, submitted, marked;
    size_t logins[8], login_count; /* under translated headers */
};

struct roster_student {
    const struct sheet_row *row;
    char *id, *name, *group; /* `name` and `group` may be NULL */
    struct strlist logins;
    const char *maximum; /* the most that they can get, as it is written */
                         /* What a Moodle worksheet says. */
    bool late, draft, locked;
    long late_seconds;
    struct timestamp submitted, due; /* `due` only if it is not the class's */

    char *submission; /* the id of theirs, once matched */
    char *mark;       /* for the upload, or NULL */
};

enum key_kind { KEY_ID, KEY_LOGIN, KEY_NAME, KEY_GROUP, KEY_SUBMISSION };

/* One way to look a student up. */
struct roster_key {
    enum key_kind kind;
    char *text;
    struct roster_student *student;
};

struct roster {
    enum lms lms;
    const struct sheet *sheet;
    const struct gradebook_columns *columns;
    struct roster_student *students; /* in the export's order */
    size_t count;
    struct strlist ids;      /* every id and login */
    struct roster_key *keys; /* sorted */
    size_t key_count;
};

/* `sheet` and `columns` must outlive it. The caller releases `roster` even on failure. */
int roster_read(struct roster *roster, const char *path, const struct sheet *sheet,
                const struct gradebook_columns *columns, struct error *err);
void roster_release(struct roster *roster);

/* Makes the keys of this kind afresh, after the students' `group` or `submission` was set. */
void roster_index(struct roster *roster, enum key_kind kind);

struct matches {
    const struct roster_key *keys;
    size_t count;
};

/* `text` is as it is written anywhere: a name in any order, a group as Moodle names its folder. */
struct matches roster_look_up(const struct roster *roster, enum key_kind kind, const char *text);
/* The same, but nothing if it fits two people, or two groups. */
struct matches roster_look_up_one(const struct roster *roster, enum key_kind kind,
                                  const char *text);

/* The same, by id, login or name, in that order. */
struct matches roster_look_up_person(const struct roster *roster, const char *text);

/* The same for "Lee, Ana", "Ana Lee" and "ana_lee". The caller frees it. */
char *roster_name_key(const char *name);

#endif
