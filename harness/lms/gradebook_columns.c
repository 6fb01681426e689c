#include "lms/gradebook_columns.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char digits[] = "0123456789";

struct reading {
    const struct gradebook_options *options;
    const struct sheet *sheet;
    struct gradebook_columns *columns;
};

static const char *header_of(const struct reading *reading, size_t column)
{
    return sheet_text(reading->sheet->header, column);
}

static bool fits(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

/* An assignment's column is "Title (88123)" on Canvas, "Title [Total Pts: 10 Score] |409123" on
 * Blackboard, and "Title Points Grade <Numeric MaxPoints:10>" on Brightspace. Returns the title,
 * which is empty for any other column. */
static struct bytes title_of(enum lms lms, const char *header)
{
    const char *end = NULL;

    if (lms == LMS_CANVAS && (end = strrchr(header, '(')) &&
        (!isdigit((unsigned char)end[1]) || strcmp(end + 1 + strspn(end + 1, digits), ")") != 0))
        end = NULL;
    if (lms == LMS_BLACKBOARD && fits("*\\[*\\]*|*[0-9]", header))
        end = strrchr(header, '[');
    if (lms == LMS_BRIGHTSPACE && !(end = strcasestr(header, " Points Grade")) &&
        fits("*<*MaxPoints:*", header))
        end = strrchr(header, '<');
    return bytes_trim((struct bytes){header, end ? (size_t)(end - header) : 0});
}

/* Says whether a column is one of those sought. */
typedef bool column_test(const struct reading *reading, size_t column, const char *wanted);

static bool has_any_header(const struct reading *reading, size_t column, const char *wanted)
{
    (void)wanted;
    return *header_of(reading, column);
}

static bool has_header(const struct reading *reading, size_t column, const char *wanted)
{
    return strcasecmp(header_of(reading, column), wanted) == 0;
}

/* Canvas heads a grading period's total "Current Score (2026)", and calls it "(read only)". */
static bool is_assignment(const struct reading *reading, size_t column, const char *wanted)
{
    const struct sheet_row *maximums = reading->columns->maximum_row;

    (void)wanted;
    return title_of(reading->columns->lms, header_of(reading, column)).len &&
           !(maximums && *sheet_text(maximums, column) == '(');
}

static bool has_title_or_number(const struct reading *reading, size_t column, const char *wanted)
{
    const char *header = header_of(reading, column);
    struct bytes title = title_of(reading->columns->lms, header);
    char *number = xasprintf(reading->columns->lms == LMS_CANVAS ? "(%s)" : "|%s", wanted);
    bool found = (title.len == strlen(wanted) && strncasecmp(title.data, wanted, title.len) == 0) ||
                 bytes_end_with(bytes_of(header), number);

    free(number);
    return found && is_assignment(reading, column, NULL);
}

static bool has_word_in_title(const struct reading *reading, size_t column, const char *wanted)
{
    const char *header = header_of(reading, column);
    size_t len = strlen(wanted), title = title_of(reading->columns->lms, header).len;

    for (size_t at = 0; len && at + len <= title; at++)
        if (strncasecmp(header + at, wanted, len) == 0 &&
            (at == 0 || !isalnum((unsigned char)header[at - 1])) &&
            !isalnum((unsigned char)header[at + len]))
            return is_assignment(reading, column, NULL);
    return false;
}

/* Returns how many columns pass, and sets `*column` to the last of them. */
static size_t count_columns(const struct reading *reading, column_test *test, const char *wanted,
                            size_t *column)
{
    size_t count = 0;

    for (size_t i = 0; i < reading->sheet->header->count; i++)
        if (test(reading, i, wanted)) {
            *column = i;
            count++;
        }
    return count;
}

/* Ends the message in `err` with the headers that pass. */
static int list_choices(const struct reading *reading, column_test *test, const char *wanted,
                        struct error *err)
{
    const char *separator = ":";

    for (size_t i = 0; i < reading->sheet->header->count; i++)
        if (test(reading, i, wanted)) {
            (void)fail_input(err, "%s%s '%s'", err->message, separator, header_of(reading, i));
            separator = ",";
        }
    return -1;
}

static size_t first_of(const struct sheet *sheet, const char *const *headers)
{
    size_t column = SHEET_NO_COLUMN;

    for (; *headers && column == SHEET_NO_COLUMN; headers++)
        column = sheet_column(sheet, *headers);
    return column;
}

/* Puts the column that `option` names, if it was given, in place of the usual one. */
static int take_option(const struct reading *reading, const char *option, const char *given,
                       size_t *column, struct error *err)
{
    if (!given || (*column = sheet_column(reading->sheet, given)) != SHEET_NO_COLUMN)
        return 0;
    (void)fail_input(err, "'%s' has no column '%s'; give %s one of", reading->options->path, given,
                     option);
    return list_choices(reading, has_any_header, NULL, err);
}

static int find_grade_column(const struct reading *reading, struct error *err)
{
    const char *given = reading->options->column, *source = reading->options->source_name;
    size_t *column = &reading->columns->grade, count = 0;
    char *stem = xstrndup(source, strcspn(source, "."));
    bool is_moodle = reading->columns->lms == LMS_MOODLE;
    const struct {
        column_test *test;
        const char *wanted;
    } ways[] = {
        {given || is_moodle ? has_header : has_word_in_title, given       ? given
                                                              : is_moodle ? "Grade"
                                                                          : stem},
        {given ? has_title_or_number : is_assignment, given},
    };

    for (size_t i = 0; count == 0 && i < COUNT_OF(ways); i++) {
        count = count_columns(reading, ways[i].test, ways[i].wanted, column);
        if (count > 1) {
            (void)fail_input(err, "cannot tell which column of '%s' to fill; give --column one of",
                             reading->options->path);
            list_choices(reading, ways[i].test, ways[i].wanted, err);
        }
    }
    free(stem);
    if (count > 0)
        return count == 1 ? 0 : -1;
    if (!given && is_moodle && reading->columns->maximum != SHEET_NO_COLUMN &&
        reading->columns->maximum > 0) {
        *column = reading->columns->maximum - 1;
        return 0;
    }
    (void)fail_input(err, "'%s' has no column '%s'; give --column one of", reading->options->path,
                     given ? given : "Grade");
    bool has_assignments = count_columns(reading, is_assignment, NULL, column) > 0;
    return list_choices(reading, has_assignments ? is_assignment : has_any_header, NULL, err);
}

/* "Points Possible" may be translated, but it is the row above the students that has a number. */
static const struct sheet_row *find_maximum_row(const struct sheet *sheet, size_t id)
{
    double maximum;

    for (size_t i = sheet->first_data_row; i < sheet->count; i++)
        if (strcasecmp(sheet_text(&sheet->rows[i], 0), "Points Possible") == 0)
            return &sheet->rows[i];
    for (size_t i = sheet->first_data_row; i < sheet->count && !*sheet_text(&sheet->rows[i], id);
         i++)
        for (size_t column = 0; column < sheet->rows[i].count; column++)
            if (sheet_number(sheet_text(&sheet->rows[i], column), &maximum))
                return &sheet->rows[i];
    return NULL;
}

/* Moodle's id is a word, in any language, and then a number. */
static bool is_participant(const char *cell)
{
    size_t word = strcspn(cell, digits);

    return word > 1 && cell[word] && !cell[word + strspn(cell + word, digits)];
}

/* In a worksheet, the maximum is the last number before "Grade can be changed" and the dates. */
static size_t find_translated_maximum(const struct sheet *sheet, size_t id)
{
    const struct sheet_row *first = &sheet->rows[sheet->first_data_row];
    double number;

    for (size_t column = first->count; sheet->header->count > 6 && column-- > id + 3;) {
        const char *text = sheet_text(first, column);
        bool alike = sheet_number(text, &number) && strpbrk(text, ".,") &&
                     *sheet_text(first, column + 1) && *sheet_text(first, column + 2);

        for (size_t i = sheet->first_data_row; alike && i < sheet->count; i++)
            alike = !is_participant(sheet_text(&sheet->rows[i], id)) ||
                    strcmp(sheet_text(&sheet->rows[i], column), text) == 0;
        if (alike)
            return column;
    }
    return SHEET_NO_COLUMN;
}

static enum lms lms_of(const struct reading *reading, size_t id)
{
    static const char *const moodle[] = {"Identifier", "Maximum Grade", "Scale", NULL};
    const struct sheet *sheet = reading->sheet;

    for (enum lms lms = LMS_BLACKBOARD; lms <= LMS_BRIGHTSPACE; lms++)
        for (size_t i = 0; i < sheet->header->count; i++)
            if (title_of(lms, header_of(reading, i)).len)
                return lms;
    if (id != SHEET_NO_COLUMN && find_maximum_row(sheet, id))
        return LMS_CANVAS;
    return reading->options->max_column || first_of(sheet, moodle) != SHEET_NO_COLUMN ||
                   (sheet->first_data_row < sheet->count &&
                    is_participant(sheet_text(&sheet->rows[sheet->first_data_row], id)))
               ? LMS_MOODLE
               : LMS_CANVAS;
}

static int find_maximum(const struct reading *reading, struct error *err)
{
    struct gradebook_columns *columns = reading->columns;
    const char *header = header_of(reading, columns->grade), *path = reading->options->path;
    const char *label = columns->lms == LMS_BRIGHTSPACE  ? strcasestr(header, "MaxPoints:")
                        : columns->lms == LMS_BLACKBOARD ? strrchr(header, '[')
                                                         : NULL;
    const char *number = label ? strpbrk(label, digits) : NULL;

    if (number)
        snprintf(columns->maximum_in_header, sizeof columns->maximum_in_header, "%.*s",
                 (int)strspn(number, "0123456789.,"), number);
    if (number || columns->maximum != SHEET_NO_COLUMN || columns->maximum_row)
        return 0;
    if (columns->lms == LMS_MOODLE && sheet_column(reading->sheet, "Scale") != SHEET_NO_COLUMN)
        return fail_input(err,
                          "'%s' is graded on a scale, which takes only its own words: in the "
                          "assignment's settings in Moodle, set the grade's type to Point, and "
                          "download the worksheet again",
                          path);
    (void)fail_input(err, "'%s' does not say what '%s' is out of: %s", path, header,
                     columns->lms == LMS_CANVAS ? "keep Canvas's 'Points Possible' row"
                     : columns->lms == LMS_MOODLE
                         ? "give --max-column one of"
                         : "keep the column's header as the LMS wrote it, with its maximum");
    return columns->lms == LMS_MOODLE ? list_choices(reading, has_any_header, NULL, err) : -1;
}

static bool has_number(const struct sheet_row *row)
{
    double number;

    for (size_t i = 0; i < row->count; i++)
        if (sheet_number(row->cells[i].text, &number))
            return true;
    return false;
}

/* With no header that we know, a worksheet's is the row above the first participant. */
static void find_translated_header(struct sheet *sheet)
{
    for (size_t i = 1; !sheet->header && i < sheet->count; i++)
        if (sheet->rows[i].count > 6 && is_participant(sheet_text(&sheet->rows[i], 0)) &&
            !has_number(&sheet->rows[i - 1])) {
            sheet->header = &sheet->rows[i - 1];
            sheet->first_data_row = i;
        }
}

static int find_identity(const struct reading *reading, struct error *err)
{
    static const char *const ids[] = {"Identifier", "ID", NULL};
    static const char *const logins[] = {"Username", "OrgDefinedId", NULL};
    static const char *const names[] = {"Student", "Full name", "LastName", "Last Name", NULL};
    static const char *const first_names[] = {"FirstName", "First Name", NULL};
    const struct sheet *sheet = reading->sheet;
    struct gradebook_columns *columns = reading->columns;

    columns->id = first_of(sheet, ids);
    columns->name = first_of(sheet, names);
    columns->first_name = first_of(sheet, first_names);
    if (columns->id == SHEET_NO_COLUMN && sheet->first_data_row < sheet->count &&
        is_participant(sheet_text(&sheet->rows[sheet->first_data_row], 0)))
        columns->id = 0;
    if (take_option(reading, "--id-column", reading->options->id_column, &columns->id, err) < 0)
        return -1;
    columns->lms = lms_of(reading, columns->id);
    if (columns->lms >= LMS_BLACKBOARD && !reading->options->id_column)
        columns->id = first_of(sheet, logins);
    /* In any language, a worksheet that is not anonymous has the name after the id. */
    if (columns->lms == LMS_MOODLE && columns->name == SHEET_NO_COLUMN && columns->id == 0 &&
        sheet_column(sheet, "Identifier") == SHEET_NO_COLUMN &&
        sheet->first_data_row < sheet->count &&
        (strchr(sheet_text(&sheet->rows[sheet->first_data_row], 2), '@') ||
         strchr(sheet_text(&sheet->rows[sheet->first_data_row], 3), '@')))
        columns->name = 1;
    return take_option(reading, "--name-column", reading->options->name_column, &columns->name,
                       err);
}

int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err)
{
    static const char *const usual_ids[] = {"Identifier", "ID", "Username", "OrgDefinedId", NULL};
    const char *const given_id[] = {options->id_column, NULL};
    const struct reading reading = {options, sheet, columns};

    *columns = (struct gradebook_columns){.id = SHEET_NO_COLUMN};
    if (sheet_read(options->path, options->id_column ? given_id : usual_ids, sheet, err) < 0)
        return -1;
    if (!options->id_column)
        find_translated_header(sheet);
    if (sheet->header && find_identity(&reading, err) < 0)
        return -1;
    if (columns->id == SHEET_NO_COLUMN)
        return fail_input(err,
                          "'%s' has no column '%s': give the gradebook as Canvas, Blackboard or "
                          "Brightspace exports it, or Moodle's grading worksheet, and name a "
                          "translated header with --id-column",
                          options->path,
                          options->id_column ? options->id_column
                                             : "ID', 'Identifier' or 'Username");

    columns->maximum = SHEET_NO_COLUMN;
    if (columns->lms == LMS_CANVAS)
        columns->maximum_row = find_maximum_row(sheet, columns->id);
    if (columns->lms == LMS_MOODLE)
        columns->maximum = sheet_column(sheet, "Maximum Grade");
    if (columns->lms == LMS_MOODLE && columns->maximum == SHEET_NO_COLUMN &&
        sheet_column(sheet, "Scale") == SHEET_NO_COLUMN && sheet->first_data_row < sheet->count)
        columns->maximum = find_translated_maximum(sheet, columns->id);
    if (take_option(&reading, "--max-column", options->max_column, &columns->maximum, err) < 0 ||
        find_grade_column(&reading, err) < 0)
        return -1;
    if (columns->grade == columns->id || columns->grade == columns->name ||
        columns->grade == columns->maximum)
        return fail_input(err, "the column '%s' of '%s' is not one for grades",
                          header_of(&reading, columns->grade), options->path);
    return find_maximum(&reading, err);
}

const char *gradebook_maximum_text(const struct gradebook_columns *columns,
                                   const struct sheet_row *row)
{
    if (columns->maximum != SHEET_NO_COLUMN)
        return sheet_text(row, columns->maximum);
    return columns->maximum_row ? sheet_text(columns->maximum_row, columns->grade)
                                : columns->maximum_in_header;
}
