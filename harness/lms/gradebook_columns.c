#include "lms/gradebook_columns.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct export
{
    const struct gradebook_options *options;
    const struct sheet *sheet;
};

/* Says whether a header is one of those sought. */
typedef bool header_test(const char *header, const char *wanted);

static bool any_header(const char *header, const char *wanted)
{
    (void)wanted;
    return *header;
}

static bool is_header(const char *header, const char *wanted)
{
    return strcasecmp(header, wanted) == 0;
}

/* Canvas heads an assignment's column "Title (88123)". Returns the title's length, or 0. */
static size_t title_len(const char *header)
{
    const char *open = strrchr(header, '(');
    size_t digits = open ? strspn(open + 1, "0123456789") : 0;

    if (digits == 0 || strcmp(open + 1 + digits, ")") != 0)
        return 0;
    return bytes_trim((struct bytes){header, (size_t)(open - header)}).len;
}

static bool is_assignment(const char *header, const char *wanted)
{
    (void)wanted;
    return title_len(header) > 0;
}

static bool has_title_or_number(const char *header, const char *wanted)
{
    size_t len = title_len(header);
    char *number = xasprintf("(%s)", wanted);
    bool found = len && ((len == strlen(wanted) && strncasecmp(header, wanted, len) == 0) ||
                         bytes_end_with(bytes_of(header), number));

    free(number);
    return found;
}

static bool has_word_in_title(const char *header, const char *wanted)
{
    size_t len = strlen(wanted), title = title_len(header);

    for (size_t at = 0; len && at + len <= title; at++)
        if (strncasecmp(header + at, wanted, len) == 0 &&
            (at == 0 || !isalnum((unsigned char)header[at - 1])) &&
            !isalnum((unsigned char)header[at + len]))
            return true;
    return false;
}

/* Returns how many headers pass, and sets `*column` to the last of them. */
static size_t count_headers(const struct export *export, header_test *test, const char *wanted,
                            size_t *column)
{
    const struct sheet_row *header = export->sheet->header;
    size_t count = 0;

    for (size_t i = 0; i < header->count; i++)
        if (test(header->cells[i].text, wanted)) {
            *column = i;
            count++;
        }
    return count;
}

/* Ends the message in `err` with the headers that pass. */
static int list_choices(const struct export *export, header_test *test, const char *wanted,
                        struct error *err)
{
    const struct sheet_row *header = export->sheet->header;
    const char *separator = ":";

    for (size_t i = 0; i < header->count; i++)
        if (test(header->cells[i].text, wanted)) {
            (void)fail_input(err, "%s%s '%s'", err->message, separator, header->cells[i].text);
            separator = ",";
        }
    return -1;
}

/* Finds the column that `option` names, or else the first of the `usual` headers, if any. */
static int find_column(const struct export *export, const char *option, const char *given,
                       const char *const *usual, size_t *column, struct error *err)
{
    *column = given ? sheet_column(export->sheet, given) : SHEET_NO_COLUMN;
    for (; !given && *usual && *column == SHEET_NO_COLUMN; usual++)
        *column = sheet_column(export->sheet, *usual);
    if (!given || *column != SHEET_NO_COLUMN)
        return 0;
    (void)fail_input(err, "'%s' has no column '%s'; give %s one of", export->options->path, given,
                     option);
    return list_choices(export, any_header, NULL, err);
}

static int find_grade_column(const struct export *export, size_t *column, struct error *err)
{
    const char *given = export->options->column;
    char *word = xstrndup(export->options->source_name, strcspn(export->options->source_name, "."));
    const struct {
        header_test *test;
        const char *wanted;
    } attempts[] = {
        {is_header, given ? given : "Grade"},
        {given ? has_title_or_number : has_word_in_title, given ? given : word},
        {given ? NULL : is_assignment, NULL},
    };
    size_t count = 0;

    for (size_t i = 0; count == 0 && i < COUNT_OF(attempts) && attempts[i].test; i++) {
        count = count_headers(export, attempts[i].test, attempts[i].wanted, column);
        if (count > 1) {
            (void)fail_input(err, "cannot tell which column of '%s' to fill; give --column one of",
                             export->options->path);
            list_choices(export, attempts[i].test, attempts[i].wanted, err);
        }
    }
    free(word);
    if (count > 0)
        return count == 1 ? 0 : -1;
    (void)fail_input(err, "'%s' has no column '%s'; give --column one of", export->options->path,
                     attempts[0].wanted);
    bool has_assignments = count_headers(export, is_assignment, NULL, column) > 0;
    return list_choices(export, has_assignments ? is_assignment : any_header, NULL, err);
}

/* "Points Possible" may be translated, but it is the row above the students that has a number. */
static const struct sheet_row *find_maximum_row(const struct sheet *sheet,
                                                const struct gradebook_columns *columns)
{
    double maximum;

    for (size_t i = sheet->first_data_row; i < sheet->count; i++)
        if (strcasecmp(sheet_text(&sheet->rows[i], 0), "Points Possible") == 0)
            return &sheet->rows[i];
    for (size_t i = sheet->first_data_row;
         i < sheet->count && !*sheet_text(&sheet->rows[i], columns->id); i++)
        if (sheet_number(sheet_text(&sheet->rows[i], columns->grade), &maximum))
            return &sheet->rows[i];
    return NULL;
}

static int find_maximum(const struct export *export, struct gradebook_columns *columns,
                        struct error *err)
{
    static const char *const usual[] = {"Maximum Grade", NULL};

    if (find_column(export, "--max-column", export->options->max_column, usual, &columns->maximum,
                    err) < 0)
        return -1;
    if (columns->maximum != SHEET_NO_COLUMN)
        return 0;
    columns->maximum_row = find_maximum_row(export->sheet, columns);
    if (columns->maximum_row)
        return 0;
    (void)fail_input(err,
                     "'%s' does not say what '%s' is out of: keep Canvas's 'Points Possible' row, "
                     "or for Moodle give --max-column one of",
                     export->options->path, sheet_text(export->sheet->header, columns->grade));
    return list_choices(export, any_header, NULL, err);
}

int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err)
{
    static const char *const usual_ids[] = {"Identifier", "ID", NULL};
    static const char *const usual_names[] = {"Student", "Full name", "LastName", NULL};
    const char *const given_id[] = {options->id_column, NULL};
    const struct export export = {options, sheet};

    *columns = (struct gradebook_columns){0};
    if (sheet_read(options->path, options->id_column ? given_id : usual_ids, sheet, err) < 0)
        return -1;
    if (!sheet->header)
        return fail_input(err,
                          "'%s' has no column '%s': give a Canvas gradebook export or a Moodle "
                          "grading worksheet, and name a translated header with --id-column",
                          options->path,
                          options->id_column ? options->id_column : "ID' or 'Identifier");
    if (find_column(&export, "--id-column", options->id_column, usual_ids, &columns->id, err) < 0 ||
        find_column(&export, "--name-column", options->name_column, usual_names, &columns->name,
                    err) < 0 ||
        find_grade_column(&export, &columns->grade, err) < 0 ||
        find_maximum(&export, columns, err) < 0)
        return -1;
    columns->first_name = sheet_column(sheet, "FirstName");
    if (columns->grade == columns->id || columns->grade == columns->name ||
        columns->grade == columns->maximum)
        return fail_input(err, "the column '%s' of '%s' is not one for grades",
                          sheet_text(sheet->header, columns->grade), options->path);
    return 0;
}

const char *gradebook_maximum_text(const struct gradebook_columns *columns,
                                   const struct sheet_row *row)
{
    return columns->maximum_row ? sheet_text(columns->maximum_row, columns->grade)
                                : sheet_text(row, columns->maximum);
}
