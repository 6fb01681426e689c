/* One results folder, as a column of a term. It only reads what the folder's last run published. */
#ifndef GRADE_TERM_COLUMNS_H
#define GRADE_TERM_COLUMNS_H

#include <time.h>

#include "model/record.h"

/* One student in one assignment; a team has one for each member. Strings are owned and printable.
 */
struct term_entry {
    char *id, *name;     /* `name` may be NULL */
    char *record_id;     /* for one of a team, the team's */
    char *lasting_id;    /* `id`, or a login if that is only this assignment's; may be NULL */
    struct strlist keys; /* their id, logins and handle: whoever shares one is the same person */
    bool goes_by_name;   /* Moodle numbers students afresh for each assignment */
    bool is_shared;      /* by the members of a team */
    size_t column;

    enum status status;
    bool has_score, is_final, late;
    tenths score;
    struct strlist mistakes; /* each in words */
};

struct term_column {
    char *title, *dir;
    tenths max_score;
    time_t deadline;      /* 0 if it has none */
    bool has_passing_ids; /* they are Moodle's numbers, or names of repositories */
    struct term_entry *entries;
    size_t count;
};

/* The caller releases `column` even on failure. */
int term_column_read(const char *dir, struct term_column *column, struct error *err);
void term_column_release(struct term_column *column);

/* `entry` is NULL for a student who is not in the folder. */
static inline bool entry_is_handed_in(const struct term_entry *entry)
{
    return entry && entry->status != STATUS_MISSING;
}

#endif
