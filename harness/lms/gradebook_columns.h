/* Which column of an LMS's export is which. */
#ifndef LMS_GRADEBOOK_COLUMNS_H
#define LMS_GRADEBOOK_COLUMNS_H

#include "base/sheet.h"
#include "lms/gradebook.h"

/* All but `id` and `grade` may be SHEET_NO_COLUMN. */
struct gradebook_columns {
    size_t id, grade;
    size_t name, first_name; /* with `first_name`, `name` is the last name */
    /* Moodle gives the maximum in a column, and Canvas in a row: exactly one of these is set. */
    size_t maximum;
    const struct sheet_row *maximum_row;
};

/* Reads the export and finds its columns. The caller releases `sheet` even on failure. */
int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err);

/* The cell that holds the most that this row's student can get. */
const char *gradebook_maximum_text(const struct gradebook_columns *columns,
                                   const struct sheet_row *row);

#endif
