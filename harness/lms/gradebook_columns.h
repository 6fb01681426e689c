/* Which LMS an export is from, and which of its columns is which. */
#ifndef LMS_GRADEBOOK_COLUMNS_H
#define LMS_GRADEBOOK_COLUMNS_H

#include "base/formats/sheet.h"
#include "lms/gradebook.h"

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

/* Reads the export and finds its columns. The caller releases `sheet` even on failure. */
int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err);

/* The most that this row's student can get, as it is written. */
const char *gradebook_maximum_text(const struct gradebook_columns *columns,
                                   const struct sheet_row *row);

#endif
