#include "lms/gradebook_columns.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lms/fold.h"
#include "lms/offered.h"
#include "lms/worksheet_columns.h"

static const char digits[] = "0123456789";

struct reading {
    const struct gradebook_options *options;
    struct sheet *sheet;
    struct gradebook_columns *columns;
    const char *wanted; /* --column, or else the title; may be NULL */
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
typedef bool column_test(const struct reading *reading, size_t column);

static bool has_any_header(const struct reading *reading, size_t column)
{
    return *header_of(reading, column);
}

static bool has_header(const struct reading *reading, size_t column)
{
    return strcasecmp(header_of(reading, column), reading->wanted) == 0;
}

/* Canvas heads a grading period's total "Current Score (2026)", and calls it "(read only)". */
static bool is_assignment(const struct reading *reading, size_t column)
{
    const struct sheet_row *maximums = reading->columns->maximum_row;

    return title_of(reading->columns->lms, header_of(reading, column)).len &&
           !(maximums && *sheet_text(maximums, column) == '(');
}

static bool has_title(const struct reading *reading, size_t column)
{
    struct bytes title = title_of(reading->columns->lms, header_of(reading, column));
    char *text = xstrndup(title.data, title.len);
    bool found = reading->wanted && fold_alike(text, reading->wanted);

    free(text);
    return found && is_assignment(reading, column);
}

static bool has_title_or_number(const struct reading *reading, size_t column)
{
    char *number = xasprintf(reading->columns->lms == LMS_CANVAS ? "(%s)" : "|%s", reading->wanted);
    bool found = bytes_end_with(bytes_of(header_of(reading, column)), number);

    free(number);
    return has_title(reading, column) || (found && is_assignment(reading, column));
}

static bool was_filled(const struct reading *reading, size_t column)
{
    return is_assignment(reading, column) &&
           offered_in_column(reading->options->offered, reading->columns->lms,
                             header_of(reading, column));
}

/* Returns how many columns pass, and sets `*column` to the last of them. */
static size_t count_columns(const struct reading *reading, column_test *test, size_t *column)
{
    size_t count = 0;

    for (size_t i = 0; i < reading->sheet->header->count; i++)
        if (test(reading, i)) {
            *column = i;
            count++;
        }
    return count;
}

/* Ends the message in `err` with the headers that pass. */
static int list_choices(const struct reading *reading, column_test *test, struct error *err)
{
    const char *separator = ":";

    for (size_t i = 0; i < reading->sheet->header->count; i++)
        if (test(reading, i)) {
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
    return list_choices(reading, has_any_header, err);
}

/* The one that --column names. Without that, the one with the assignment's title, the one that the
 * folder's marks went to, or a lone one. */
static int find_grade_column(const struct reading *reading, struct error *err)
{
    const char *given = reading->options->column, *path = reading->options->path;
    static column_test *const by_name[] = {has_header, has_title_or_number, NULL};
    static column_test *const by_default[] = {has_title, was_filled, is_assignment, NULL};
    column_test *const *ways = given ? by_name : by_default;
    size_t *column = &reading->columns->grade;

    for (size_t i = 0; ways[i]; i++) {
        size_t count = count_columns(reading, ways[i], column);

        if (count == 1)
            return 0;
        if (count > 1) {
            (void)fail_input(err, "cannot tell which column of '%s' to fill; give --column one of",
                             path);
            return list_choices(reading, ways[i], err);
        }
    }
    if (given)
        (void)fail_input(err, "'%s' has no column '%s'; give --column one of", path, given);
    else
        (void)fail_input(err,
                         "'%s' has no column of grades as the LMS exports one; give the export "
                         "unchanged, or give --column one of",
                         path);
    bool has_assignments = count_columns(reading, is_assignment, column) > 0;
    return list_choices(reading, has_assignments ? is_assignment : has_any_header, err);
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

static bool starts_with_participant(const struct sheet *sheet, size_t id)
{
    return sheet->first_data_row < sheet->count &&
           worksheet_is_participant(sheet_text(&sheet->rows[sheet->first_data_row], id));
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
                   starts_with_participant(sheet, id)
               ? LMS_MOODLE
               : LMS_CANVAS;
}

/* "1,000", "1.000" and "1 000" are a thousand, since a header pads no fraction with zeros. */
static void read_maximum_in_header(const char *label, struct gradebook_columns *columns)
{
    char *folded = fold(label);
    struct buf number = {0};

    for (const char *at = strpbrk(folded, digits); at && *at; at++)
        if (strchr("0123456789.,", *at))
            buf_add_char(&number, *at);
        else if (!strchr(" '", *at) || strspn(at + 1, digits) != 3)
            break;
    const char *text = buf_string(&number);
    const char *decimals = fits("[1-9]*,[0-9][0-9]0", text)   ? ".00"
                           : fits("[1-9]*.[0-9][0-9]0", text) ? ",00"
                                                              : "";
    snprintf(columns->maximum_in_header, sizeof columns->maximum_in_header, "%s%s", text, decimals);
    buf_release(&number);
    free(folded);
}

/* Blackboard does not say what it makes of points in a column that shows something else. */
static bool shows_no_points(const struct reading *reading, const char *label)
{
    const struct sheet *sheet = reading->sheet;

    for (size_t i = sheet->first_data_row; i < sheet->count; i++)
        if (strchr(sheet_text(&sheet->rows[i], reading->columns->grade), '%'))
            return true;
    return fits("\\[Total Pts:*[a-z]\\]*", label) && !fits("* Score\\]*", label) &&
           !fits("* Points\\]*", label);
}

static int find_maximum(const struct reading *reading, struct error *err)
{
    struct gradebook_columns *columns = reading->columns;
    const char *header = header_of(reading, columns->grade), *path = reading->options->path;
    const char *label = columns->lms == LMS_BRIGHTSPACE  ? strcasestr(header, "MaxPoints:")
                        : columns->lms == LMS_BLACKBOARD ? strrchr(header, '[')
                                                         : NULL;

    if (label && columns->lms == LMS_BLACKBOARD && shows_no_points(reading, label))
        return fail_input(err,
                          "the column '%s' of '%s' does not show points: in Blackboard, set its "
                          "display to Score (in Ultra, Points), and download the grades again",
                          header, path);
    if (label)
        read_maximum_in_header(label, columns);
    if (*columns->maximum_in_header || columns->maximum != SHEET_NO_COLUMN || columns->maximum_row)
        return 0;
    return fail_input(err, "'%s' does not say what '%s' is out of: %s", path, header,
                      columns->lms == LMS_CANVAS
                          ? "keep Canvas's 'Points Possible' row"
                          : "keep the column's header as the LMS wrote it, with its maximum");
}

static int find_in_worksheet(const struct reading *reading, struct error *err)
{
    struct gradebook_columns *columns = reading->columns;

    if (take_option(reading, "--column", reading->options->column, &columns->grade, err) < 0)
        return -1;
    worksheet_find_columns(reading->sheet, columns);
    if (columns->maximum != SHEET_NO_COLUMN)
        return columns->grade == SHEET_NO_COLUMN ? find_grade_column(reading, err) : 0;
    (void)fail_input(err,
                     "'%s' does not say what the grade is out of. If the assignment is graded on a "
                     "scale, set the grade's type to Point in Moodle, and download the worksheet "
                     "again. Otherwise give --max-column one of",
                     reading->options->path);
    return list_choices(reading, has_any_header, err);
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
    if (columns->id == SHEET_NO_COLUMN && starts_with_participant(sheet, 0))
        columns->id = 0;
    if (take_option(reading, "--id-column", reading->options->id_column, &columns->id, err) < 0)
        return -1;
    columns->lms = lms_of(reading, columns->id);
    if (columns->lms >= LMS_BLACKBOARD && !reading->options->id_column)
        columns->id = first_of(sheet, logins);
    return take_option(reading, "--name-column", reading->options->name_column, &columns->name,
                       err);
}

int gradebook_columns_read(const struct gradebook_options *options, struct sheet *sheet,
                           struct gradebook_columns *columns, struct error *err)
{
    static const char *const usual_ids[] = {"Identifier", "ID", "Username", "OrgDefinedId", NULL};
    const char *const given_id[] = {options->id_column, NULL};
    const struct reading reading = {options, sheet, columns,
                                    options->column ? options->column : options->title};

    *columns = (struct gradebook_columns){0};
    columns->id = columns->grade = columns->maximum = columns->status = columns->due =
        columns->changeable = columns->submitted = columns->marked = SHEET_NO_COLUMN;
    if (sheet_read(options->path, options->id_column ? given_id : usual_ids, sheet, err) < 0)
        return -1;
    if (!options->id_column)
        worksheet_find_header(sheet);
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

    if (columns->lms == LMS_CANVAS)
        columns->maximum_row = find_maximum_row(sheet, columns->id);
    if (take_option(&reading, "--max-column", options->max_column, &columns->maximum, err) < 0 ||
        (columns->lms == LMS_MOODLE ? find_in_worksheet : find_grade_column)(&reading, err) < 0)
        return -1;
    if (columns->grade == columns->id || columns->grade == columns->name ||
        columns->grade == columns->maximum)
        return fail_input(err, "the column '%s' of '%s' is not one for grades",
                          header_of(&reading, columns->grade), options->path);
    return find_maximum(&reading, err);
}
