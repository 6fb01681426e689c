#include "base/formats/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/formats/encoding.h"

enum { LARGEST_FILE = 32 << 20 };
#define NO_BREAK_SPACE "\xC2\xA0"
#define MINUS_SIGN "\xE2\x88\x92"

/* libcsv is fed a byte at a time, so that its callbacks know where each cell lies. */
struct reader {
    struct sheet *sheet;
    struct sheet_row row;
    size_t at, cell_start;
    size_t line, cell_line;
};

static bool starts_formula(struct bytes text)
{
    struct bytes visible = bytes_trim(text);

    return (visible.len && strchr("=+-@", visible.data[0])) || bytes_start_with(text, "\t") ||
           bytes_start_with(text, "\r");
}

static char *cell_text(struct bytes text)
{
    text = bytes_trim(text);
    while (bytes_start_with(text, NO_BREAK_SPACE))
        text = bytes_trim(bytes_slice(text, strlen(NO_BREAK_SPACE), text.len));
    while (bytes_end_with(text, NO_BREAK_SPACE))
        text = bytes_trim(bytes_slice(text, 0, text.len - strlen(NO_BREAK_SPACE)));
    if (bytes_start_with(text, "'") && starts_formula(bytes_slice(text, 1, text.len)))
        text = bytes_slice(text, 1, text.len);
    return xstrndup(text.data, text.len);
}

static void end_cell(void *data, size_t len, void *context)
{
    struct reader *reader = context;

    if (reader->row.count == 0)
        reader->row.line = reader->cell_line;
    *APPEND(reader->row.cells, reader->row.count) =
        (struct sheet_cell){cell_text((struct bytes){data, len}), reader->cell_start};
    reader->cell_start = reader->at + 1;
}

static void row_release(struct sheet_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        free(row->cells[i].text);
    free(row->cells);
    *row = (struct sheet_row){0};
}

static void end_row(int terminator, void *context)
{
    struct reader *reader = context;
    bool empty = true;

    (void)terminator;
    for (size_t i = 0; i < reader->row.count; i++)
        empty = empty && !*reader->row.cells[i].text;
    if (empty)
        row_release(&reader->row);
    else
        *APPEND(reader->sheet->rows, reader->sheet->count) = reader->row;
    reader->row = (struct sheet_row){0};
    reader->cell_start = reader->at + 1;
}

static void drop_rows(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->count; i++)
        row_release(&sheet->rows[i]);
    free(sheet->rows);
    sheet->rows = NULL;
    sheet->header = NULL;
    sheet->count = sheet->first_data_row = 0;
}

static int is_padding(unsigned char c)
{
    return c == ' ';
}

/* Returns 0, or the line of a cell whose quotes do not match, having read the rows above it. */
static size_t split_rows(struct sheet *sheet, char separator)
{
    const char *text = buf_string(&sheet->text);
    struct reader reader = {.sheet = sheet, .line = 1};
    struct csv_parser parser;
    bool sound = true;

    drop_rows(sheet);
    sheet->separator = separator;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_padding);
    for (; sound && reader.at < sheet->text.len; reader.at++) {
        const char *next = text + reader.at;

        /* A quote inside a bare cell is only a character, but a cell that opens with one and is
         * not properly closed would swallow the rows below it. */
        if (reader.at == reader.cell_start) {
            int strict = next[strspn(next, " ")] == '"' ? CSV_STRICT | CSV_STRICT_FINI : 0;

            csv_set_opts(&parser, (unsigned char)(CSV_REPALL_NL | strict));
            reader.cell_line = reader.line;
        }
        sound = csv_parse(&parser, next, 1, end_cell, end_row, &reader) == 1;
        reader.line += *next == '\n' || (*next == '\r' && next[1] != '\n');
    }
    sound = sound && csv_fini(&parser, end_cell, end_row, &reader) == 0;
    csv_free(&parser);
    row_release(&reader.row);
    return sound ? 0 : reader.cell_line;
}

static size_t column_in(const struct sheet_row *row, const char *header)
{
    for (size_t i = 0; row && i < row->count; i++)
        if (strcasecmp(row->cells[i].text, header) == 0)
            return i;
    return SHEET_NO_COLUMN;
}

static void find_header(struct sheet *sheet, const char *const *headers)
{
    for (size_t i = 0; i < sheet->count; i++)
        for (const char *const *header = headers; *header; header++)
            if (sheet->rows[i].count > 1 &&
                column_in(&sheet->rows[i], *header) != SHEET_NO_COLUMN) {
                sheet->header = &sheet->rows[i];
                sheet->first_data_row = i + 1;
                return;
            }
}

/* The separator that reveals the header; failing that, the one that splits the most rows. Commas
 * come last, because names and numbers hold them too. */
static char choose_separator(struct sheet *sheet, const char *const *headers)
{
    char best = ',';
    size_t most = 0;

    for (const char *separator = "\t;|,"; *separator; separator++) {
        size_t split = 0;

        split_rows(sheet, *separator);
        find_header(sheet, headers);
        if (sheet->header)
            return *separator;
        for (size_t i = 0; i < sheet->count; i++)
            split += sheet->rows[i].count > 1;
        if (split > most) {
            most = split;
            best = *separator;
        }
    }
    return best;
}

int sheet_read(const char *path, const char *const *headers, struct sheet *sheet, struct error *err)
{
    struct buf raw = {0};

    *sheet = (struct sheet){0};
    int result = file_read(path, LARGEST_FILE, &raw, err);
    if (result == 0)
        encoding_decode(buf_bytes(&raw), &sheet->text);
    buf_release(&raw);
    if (result < 0)
        return -1;
    if (strlen(buf_string(&sheet->text)) != sheet->text.len)
        return fail_input(err,
                          "'%s' is not text, or is UTF-16 with no byte-order mark; if it is a "
                          "workbook, save it as CSV in UTF-8",
                          path);

    size_t bad_line = split_rows(sheet, choose_separator(sheet, headers));
    if (bad_line)
        return fail_input(err,
                          "'%s', line %zu: a cell opens with a quote and does not end with one",
                          path, bad_line);
    find_header(sheet, headers);
    return 0;
}

void sheet_release(struct sheet *sheet)
{
    drop_rows(sheet);
    buf_release(&sheet->text);
}

size_t sheet_column(const struct sheet *sheet, const char *header)
{
    return column_in(sheet->header, header);
}

const char *sheet_text(const struct sheet_row *row, size_t column)
{
    return column < row->count ? row->cells[column].text : "";
}

bool sheet_number(const char *text, double *value)
{
    double sign = 1, digits = 0, divisor = 1;
    size_t digit_count = 0, since_mark = 0;
    char mark = 0;

    if (bytes_start_with(bytes_of(text), MINUS_SIGN)) {
        sign = -1;
        text += strlen(MINUS_SIGN);
    } else if (*text == '-' || *text == '+') {
        sign = *text++ == '-' ? -1 : 1;
    }
    for (; *text; text++) {
        if (isdigit((unsigned char)*text)) {
            digits = digits * 10 + (*text - '0');
            divisor *= mark ? 10 : 1;
            digit_count++;
            since_mark++;
        } else if ((*text == '.' || *text == ',') &&
                   (!mark || (mark != *text && since_mark == 3))) {
            mark = *text; /* an earlier one set off the thousands */
            divisor = 1;
            since_mark = 0;
        } else {
            return false;
        }
    }
    *value = sign * digits / divisor;
    return digit_count > 0 && digit_count <= 18;
}

void sheet_add_number(struct buf *out, const char *number)
{
    if (out->len && out->data[out->len - 1] != '\n')
        buf_add_char(out, ',');
    buf_add_string(out, number);
}

void sheet_add_text(struct buf *out, const char *text)
{
    char *cell = xasprintf("%s%s", starts_formula(bytes_of(text)) ? "'" : "", text ? text : "");
    bool starts_line = out->len == 0 || out->data[out->len - 1] == '\n';

    if (!starts_line)
        buf_add_char(out, ',');
    /* An empty first cell is quoted, so that the next one can tell that it is not the first. */
    if (strpbrk(cell, ",;\t\r\n\"") || (starts_line && !*cell)) {
        size_t len = csv_write(NULL, 0, cell, strlen(cell));

        csv_write(buf_reserve(out, len), len, cell, strlen(cell));
        buf_set_len(out, out->len + len);
    } else {
        buf_add_string(out, cell);
    }
    free(cell);
}
