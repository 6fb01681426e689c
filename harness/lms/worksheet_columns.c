#include "lms/worksheet_columns.h"

#include <stdlib.h>
#include <string.h>

#include "base/strlist.h"
#include "lms/written_time.h"

bool worksheet_is_participant(const char *cell)
{
    size_t word = strcspn(cell, "0123456789");

    return word > 1 && cell[word] && !cell[word + strspn(cell + word, "0123456789")];
}

static bool is_number(const char *cell)
{
    double number;

    return sheet_number(cell, &number);
}

static bool has_number(const struct sheet_row *row)
{
    for (size_t i = 0; i < row->count; i++)
        if (is_number(row->cells[i].text))
            return true;
    return false;
}

void worksheet_find_header(struct sheet *sheet)
{
    for (size_t i = 1; !sheet->header && i < sheet->count; i++)
        if (sheet->rows[i].count > 6 && worksheet_is_participant(sheet_text(&sheet->rows[i], 0)) &&
            !has_number(&sheet->rows[i - 1])) {
            sheet->header = &sheet->rows[i - 1];
            sheet->first_data_row = i;
        }
}

/* How many of a column's cells are of each kind. */
struct shape {
    size_t rows, empty, numbers, times;
    size_t never;       /* "-", in place of a time */
    size_t with_parts;  /* "Submitted - 2 hours late" */
    size_t open_ended;  /* since Moodle 4.5, a status ends in " -" */
    size_t first_parts; /* how many different ones there are, not counting the empty */
};

static struct shape shape_of(const struct sheet *sheet, size_t id, size_t column)
{
    struct shape shape = {0};
    struct strlist firsts = {0};

    for (size_t i = sheet->first_data_row; i < sheet->count; i++) {
        const char *cell = sheet_text(&sheet->rows[i], column), *dash = strstr(cell, " -");

        if (!worksheet_is_participant(sheet_text(&sheet->rows[i], id)))
            continue;
        shape.rows++;
        shape.empty += !*cell;
        shape.numbers += is_number(cell);
        shape.times += written_time_fits(cell);
        shape.never += strcmp(cell, "-") == 0;
        shape.with_parts += dash != NULL;
        shape.open_ended += bytes_end_with(bytes_of(cell), " -");
        if (*cell)
            strlist_take(&firsts, xstrndup(cell, dash ? (size_t)(dash - cell) : strlen(cell)));
    }
    strlist_sort(&firsts);
    for (size_t i = 0; i < firsts.count; i++)
        shape.first_parts += i == 0 || strcmp(firsts.items[i - 1], firsts.items[i]) != 0;
    strlist_release(&firsts);
    return shape;
}

struct survey {
    struct shape *shapes;
    size_t width;
};

static bool holds_times(const struct survey *survey, size_t column)
{
    return column < survey->width && survey->shapes[column].times + survey->shapes[column].never ==
                                         survey->shapes[column].rows;
}

/* The last column with one number for all that stands two or three before a column of times. */
static size_t find_maximum(const struct survey *survey)
{
    for (size_t at = survey->width; at--;)
        if (survey->shapes[at].numbers == survey->shapes[at].rows &&
            survey->shapes[at].first_parts == 1 &&
            (holds_times(survey, at + 2) || holds_times(survey, at + 3)))
            return at;
    return SHEET_NO_COLUMN;
}

static void settle(size_t *column, size_t found)
{
    if (*column == SHEET_NO_COLUMN)
        *column = found;
}

static void find_after_maximum(const struct survey *survey, struct gradebook_columns *columns)
{
    size_t first = SHEET_NO_COLUMN, last = SHEET_NO_COLUMN;

    for (size_t at = columns->maximum + 1; at < survey->width; at++)
        if (holds_times(survey, at))
            settle(&first, last = at);
    settle(&columns->marked, last);
    if (first != columns->marked)
        settle(&columns->submitted, first);
    if (first != SHEET_NO_COLUMN && first - 1 > columns->maximum &&
        !survey->shapes[first - 1].empty)
        settle(&columns->changeable, first - 1);
}

/* A status starts with one of four states. A small class's names, or its groups, may be as few. */
static size_t find_status(const struct survey *survey, const struct gradebook_columns *columns)
{
    enum likeness { UNLIKE, FEW_VALUES, REPEATS, HAS_PARTS, OPEN_ENDED } most = FEW_VALUES;
    size_t best = SHEET_NO_COLUMN;

    for (size_t at = columns->id + 1; at < columns->grade; at++) {
        const struct shape *shape = &survey->shapes[at];
        enum likeness likeness = shape->empty || shape->first_parts > 4 ? UNLIKE
                                 : shape->open_ended == shape->rows     ? OPEN_ENDED
                                 : shape->with_parts                    ? HAS_PARTS
                                 : shape->times                         ? UNLIKE
                                 : shape->first_parts < shape->rows     ? REPEATS
                                                                        : FEW_VALUES;

        if (likeness > most || (likeness == FEW_VALUES && most == FEW_VALUES)) {
            most = likeness;
            best = at;
        }
    }
    return best;
}

static void find_before_grade(const struct survey *survey, struct gradebook_columns *columns)
{
    settle(&columns->status, find_status(survey, columns));
    size_t status = columns->status;
    if (status >= columns->grade)
        return;
    if (status > columns->id + 1)
        settle(&columns->name, columns->id + 1);
    for (size_t at = columns->id + 2; at < status; at++)
        if (at != columns->name && columns->login_count < COUNT_OF(columns->logins) &&
            survey->shapes[at].first_parts + survey->shapes[at].empty == survey->shapes[at].rows)
            columns->logins[columns->login_count++] = at;

    bool has_dates = status + 3 < columns->grade;
    for (size_t at = status + 1; has_dates && at <= status + 3; at++)
        has_dates = survey->shapes[at].times + survey->shapes[at].empty == survey->shapes[at].rows;
    if (has_dates)
        settle(&columns->due, status + 2);
}

static void find_by_order(const struct survey *survey, struct gradebook_columns *columns)
{
    settle(&columns->maximum, find_maximum(survey));
    if (columns->maximum == SHEET_NO_COLUMN || columns->maximum == 0)
        return;
    const struct shape *grades = &survey->shapes[columns->maximum - 1];
    if (grades->empty + grades->numbers + grades->never == grades->rows)
        settle(&columns->grade, columns->maximum - 1);
    if (columns->grade != columns->maximum - 1)
        return; /* it was rearranged */
    find_after_maximum(survey, columns);
    find_before_grade(survey, columns);
}

/* The decimal marks of Arabic script become a point, which Moodle takes in any language. */
static void respell_decimal_mark(char *cell)
{
    char *mark = cell + strspn(cell, "0123456789");
    size_t len = strlen("\u066B");

    if (mark > cell && (!strncmp(mark, "\u066B", len) || !strncmp(mark, "\u06D4", len)) &&
        is_number(mark + len)) {
        *mark = '.';
        memmove(mark + 1, mark + len, strlen(mark + len) + 1);
    }
}

void worksheet_find_columns(struct sheet *sheet, struct gradebook_columns *columns)
{
    for (size_t i = sheet->first_data_row; i < sheet->count; i++)
        for (size_t n = 0; n < sheet->rows[i].count; n++)
            respell_decimal_mark(sheet->rows[i].cells[n].text);
    settle(&columns->status, sheet_column(sheet, "Status"));
    settle(&columns->due, sheet_column(sheet, "Due date"));
    settle(&columns->grade, sheet_column(sheet, "Grade"));
    settle(&columns->maximum, sheet_column(sheet, "Maximum Grade"));
    settle(&columns->changeable, sheet_column(sheet, "Grade can be changed"));
    settle(&columns->submitted, sheet_column(sheet, "Last modified (submission)"));
    settle(&columns->marked, sheet_column(sheet, "Last modified (grade)"));
    if (columns->maximum != SHEET_NO_COLUMN && columns->submitted != SHEET_NO_COLUMN)
        return;

    struct survey survey = {xcalloc(sheet->header->count, sizeof *survey.shapes),
                            sheet->header->count};
    for (size_t i = 0; i < survey.width; i++)
        survey.shapes[i] = shape_of(sheet, columns->id, i);
    if (survey.shapes[0].rows)
        find_by_order(&survey, columns);
    free(survey.shapes);
}
