/* CSV files: read as spreadsheets really save them, and written so that text stays text. */
#ifndef BASE_FORMATS_SHEET_H
#define BASE_FORMATS_SHEET_H

#include <stdint.h>

#include "base/buf.h"
#include "base/error.h"

#define SHEET_NO_COLUMN SIZE_MAX

struct sheet_cell {
    char *text;   /* UTF-8, without quotes or the white space around it */
    size_t start; /* where it begins in the sheet's text, with any quote */
};

struct sheet_row {
    struct sheet_cell *cells;
    size_t count;
    size_t line; /* from 1, for messages */
};

struct sheet {
    struct buf text; /* the whole file as UTF-8, with its own line ends */
    char separator;
    struct sheet_row *rows; /* none is empty */
    size_t count;
    const struct sheet_row *header; /* or NULL */
    size_t first_data_row;          /* the index after the header's; 0 without a header */
};

/* Reads a file in any encoding of base/formats/encoding.h, with any line ends, separated by ',',
 * ';', '|' or tabs. Its header is the first row of several cells that has one of `headers` (which
 * ends with NULL), so a title may stand above it. The caller releases `sheet` even on failure. */
int sheet_read(const char *path, const char *const *headers, struct sheet *sheet,
               struct error *err);
void sheet_release(struct sheet *sheet);

/* The first column under this header, in any letter case, or SHEET_NO_COLUMN. */
size_t sheet_column(const struct sheet *sheet, const char *header);
/* "" for SHEET_NO_COLUMN, or past the end of the row. */
const char *sheet_text(const struct sheet_row *row, size_t column);
/* Reads "-2", "+1.5", "1,5" or "1.000,50": the last '.' or ',' is the decimal mark. */
bool sheet_number(const char *text, double *value);

/* Each appends a cell, after a comma unless it starts a line. End a row with '\n'. */
/* Text that a spreadsheet would take for a formula gets a ' in front, which sheet_read() drops.
 * NULL is an empty cell. */
void sheet_add_text(struct buf *out, const char *text);
/* For numbers of our own, such as "-0.5", which must stay numbers. */
void sheet_add_number(struct buf *out, const char *number);

#endif
