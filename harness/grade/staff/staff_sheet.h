/* The CSV files that the teaching staff write, with a student on each row. We only ever read them.
 */
#ifndef GRADE_STAFF_STAFF_SHEET_H
#define GRADE_STAFF_STAFF_SHEET_H

#include "grade/store/ledger.h"

enum { MOST_STAFF_COLUMNS = 5 };

/* Its strings last only as long as the call that is given it. */
struct staff_row {
    const char *place;                     /* "hand-marks/a.csv:3" */
    struct student *student;               /* NULL if no ledger was given */
    const char *cells[MOST_STAFF_COLUMNS]; /* in the order of the form's columns; "" if absent */
};

struct staff_form {
    /* The headers, "id" first. A file with no header has them in this order. */
    const char *columns[MOST_STAFF_COLUMNS + 1];
    size_t value;   /* the column of points or dates. The next holds words, and may hold commas */
    size_t needed;  /* how many of the columns a header must have */
    bool has_dates; /* rather than points */
    /* The place is put in front of its error. */
    int (*take)(void *context, const struct staff_row *row, struct error *err);
};

/* Hands each row to `form->take`, and stops at the first that is wrong, naming its line. */
int staff_sheet_read(const char *path, const struct staff_form *form, const struct ledger *ledger,
                     void *context, struct error *err);
/* Writes the file with just its header, unless something is there. */
int staff_sheet_create(const char *path, const struct staff_form *form, struct error *err);

/* Reads points with at most one decimal. */
int staff_points(const char *text, tenths *points, struct error *err);
/* Adds `more` to a printable text, unless it is empty or is the whole text already. */
void staff_words_add(char **words, const char *more, const char *separator);

#endif
