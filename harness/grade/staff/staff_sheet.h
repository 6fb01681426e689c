/* The CSV files that the staff write, with a student on each row. We only ever read them. */
#ifndef GRADE_STAFF_STAFF_SHEET_H
#define GRADE_STAFF_STAFF_SHEET_H

#include "grade/store/ledger.h"

enum { MOST_STAFF_COLUMNS = 9 };

/* Its strings last only as long as the call that is given it. */
struct staff_row {
    const char *path, *place; /* "hand-marks/a.csv:3" */
    /* NULL if no ledger was given, if the id is empty, or if the page made the row for someone who
     * has since left the class. */
    struct student *student;
    /* The class page adds columns for these. With none, the marker is the file's name. */
    const char *marker, *typed_at, *replaces;
    const char *cells[MOST_STAFF_COLUMNS]; /* in the order of the form's columns; "" if absent */
};

struct staff_form {
    /* The headers, the student's first. A file with no header has them in this order. */
    const char *columns[MOST_STAFF_COLUMNS + 1];
    size_t value;    /* the column of points or dates. The next holds words, and may hold commas */
    size_t needed;   /* how many of the columns a header must have */
    unsigned unless; /* it has one of these: a bit for each column */
    bool may_lack_id, is_made_by_page;
    bool has_dates; /* rather than points */
    /* The place is put in front of its error. */
    int (*take)(void *context, const struct staff_row *row, struct error *err);
};

/* Hands each row to `form->take`, and stops at the first that is wrong, naming its line. */
int staff_sheet_read(const char *path, const struct staff_form *form, const struct ledger *ledger,
                     void *context, struct error *err);
/* The same for each CSV file in a folder. `doubts`, or NULL, gets a sentence on any other file. */
int staff_folder_read(const char *folder, const struct staff_form *form,
                      const struct ledger *ledger, void *context, struct strlist *doubts,
                      struct error *err);
/* Writes the file with just its header, unless something is there. */
int staff_sheet_create(const char *path, const struct staff_form *form, struct error *err);

/* Reads points with at most one decimal. */
int staff_points(const char *text, tenths *points, struct error *err);
/* Adds `more` to a printable text, unless it is empty or is the whole text already. */
void staff_words_add(char **words, const char *more, const char *separator);

/* A cell as a printable text on one line, or NULL if it is empty. The caller frees it. */
char *staff_words(const char *cell);
/* Of two `typed_at`. A row that has none is older than any that has. */
bool staff_typed_later(const char *time, const char *other);

#endif
