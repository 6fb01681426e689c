/* Who is who across a term's assignments, and what their row shows. */
#ifndef GRADE_TERM_PEOPLE_H
#define GRADE_TERM_PEOPLE_H

#include "grade/term/columns.h"

struct repeat {
    const char *mistake;
    size_t count; /* of assignments: at least two */
};

/* It points into the columns. */
struct person {
    const struct term_entry **cells; /* one for each column; NULL where they are not in it */
    const char *id, *name;           /* `name` may be NULL */
    size_t missed;          /* how many of the last assignments they handed nothing in for */
    struct repeat *repeats; /* the commonest first */
    size_t repeat_count;
};

struct term {
    struct term_column *columns; /* the earliest first */
    size_t column_count;
    struct person *people; /* in order of id */
    size_t count;
};

/* Fills in `people`. */
void term_find_people(struct term *term);
void term_release(struct term *term);

#endif
