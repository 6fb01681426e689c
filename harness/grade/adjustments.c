#include "grade/adjustments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/sheet.h"
#include "base/text.h"
#include "grade/store/store.h"

#define HEADER "id,points,reason"

enum { MOST_POINTS = 10000, LONGEST_REASON = 1000 };

struct columns {
    size_t id, points, reason;
    size_t count;
};

struct row {
    const struct student *student;
    tenths points;
    char *reason;
};

int adjustments_create(const char *path, struct error *err)
{
    struct stat info;

    return lstat(path, &info) == 0 ? 0 : file_write(path, bytes_of(HEADER "\n"), PRIVATE_FILE, err);
}

static int read_sheet(const char *path, struct sheet *sheet, struct error *err)
{
    static const char *const headers[] = {"id", "points", NULL};

    return sheet_read(path, headers, sheet, err);
}

bool adjustments_exist(const char *path)
{
    struct sheet sheet;
    struct error ignored;
    bool exist = read_sheet(path, &sheet, &ignored) == 0 && sheet.count > sheet.first_data_row;

    sheet_release(&sheet);
    return exist;
}

static int find_columns(const struct sheet *sheet, struct columns *columns, struct error *err)
{
    *columns = (struct columns){.id = 0, .points = 1, .reason = 2, .count = 3};
    if (!sheet->header)
        return 0;
    *columns = (struct columns){sheet_column(sheet, "id"), sheet_column(sheet, "points"),
                                sheet_column(sheet, "reason"), sheet->header->count};
    if (columns->id == SHEET_NO_COLUMN || columns->points == SHEET_NO_COLUMN ||
        columns->reason == SHEET_NO_COLUMN)
        return fail_input(err, "the header needs the columns " HEADER);
    return 0;
}

static int read_points(const char *text, tenths *points, struct error *err)
{
    const char *mark = strpbrk(text, ".,");
    double value;

    if (!sheet_number(text, &value) || fabs(value) > MOST_POINTS)
        return fail_input(err, "the points are '%s'; write a number to add, such as 5 or -2.5",
                          text);
    *points = (tenths)lround(value * TENTHS_PER_POINT);
    /* Three digits after the mark could as well be thousands. */
    if (fabs(value * TENTHS_PER_POINT - *points) > 1e-6 ||
        (mark && strspn(mark + 1, "0123456789") == 3))
        return fail_input(err, "the points are '%s'; write them with at most one decimal", text);
    return 0;
}

/* An unquoted comma splits a reason, or a number, into more cells than there are columns. */
static int read_reason(const struct sheet *sheet, const struct sheet_row *cells,
                       const struct columns *columns, struct buf *reason, struct error *err)
{
    const char *first = sheet_text(cells, columns->reason);
    bool starts_as_decimals = first[strspn(first, "0123456789")] == '\0';

    buf_add_string(reason, first);
    for (size_t i = columns->count; i < cells->count; i++) {
        if (!*sheet_text(cells, i))
            continue;
        if (columns->reason != columns->count - 1 || starts_as_decimals)
            return fail_input(err, "there are more cells than columns; quote a cell that has '%c'",
                              sheet->separator);
        buf_printf(reason, "%c %s", sheet->separator, sheet_text(cells, i));
    }
    for (size_t i = 0; i < reason->len; i++)
        if (strchr("\r\n\t", reason->data[i]))
            reason->data[i] = ' ';
    return 0;
}

static int read_row(const struct sheet *sheet, const struct sheet_row *cells,
                    const struct columns *columns, const struct roll *roll, struct row *row,
                    struct error *err)
{
    const char *id = sheet_text(cells, columns->id);
    struct buf reason = {0};

    if (!*id)
        return fail_input(err, "the id is empty");
    row->student = roll_find_typed(roll, id);
    if (!row->student)
        return fail_input(err, "no student has the id '%s'; use the ids of grades.csv", id);
    if (read_points(sheet_text(cells, columns->points), &row->points, err) < 0)
        return -1;
    int result = read_reason(sheet, cells, columns, &reason, err);
    row->reason = text_printable_line(buf_bytes(&reason), LONGEST_REASON);
    buf_release(&reason);
    return result;
}

/* Above the header stands a title, or else rows that a spreadsheet sorted the header in among. */
static bool is_data(const struct sheet *sheet, size_t index, const struct columns *columns,
                    const struct roll *roll)
{
    const struct sheet_row *cells = &sheet->rows[index];

    return index >= sheet->first_data_row ||
           (cells != sheet->header && roll_find_typed(roll, sheet_text(cells, columns->id)));
}

static struct adjustment sum_for(const struct student *student, const struct row *rows,
                                 size_t count)
{
    struct adjustment sum = {0};

    for (const struct row *row = rows; row < rows + count; row++) {
        if (row->student != student)
            continue;
        sum.points += row->points;
        if (!sum.reason || !*sum.reason)
            replace_string(&sum.reason, xstrdup(row->reason));
        else if (*row->reason)
            replace_string(&sum.reason, xasprintf("%s; %s", sum.reason, row->reason));
    }
    return sum;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Takes over `now`. */
static void update(struct student *student, struct adjustment now)
{
    struct adjustment *old = &student->adjustment;
    const struct attempt *seen =
        student->offered && !student->mark.has_score ? student->offered : &student->attempt;

    if (now.points == old->points && same_text(now.reason, old->reason)) {
        adjustment_release(&now);
        return;
    }
    if (now.points != old->points)
        strlist_add(&student->changes, !now.reason   ? "the adjustment was removed"
                                       : old->reason ? "the adjustment changed"
                                                     : "an adjustment was added");
    now.source = now.reason ? xstrdup(seen->source) : NULL;
    adjustment_release(old);
    *old = now;
}

int adjustments_read(const char *path, struct roll *roll, struct error *err)
{
    struct sheet sheet;
    struct columns columns;
    struct row *rows = NULL;
    size_t count = 0;
    int result = read_sheet(path, &sheet, err);

    if (result == 0 && find_columns(&sheet, &columns, err) < 0)
        result = fail_input(err, "%s:%zu: %s", path, sheet.header->line, err->message);
    for (size_t i = 0; result == 0 && i < sheet.count; i++)
        if (is_data(&sheet, i, &columns, roll) &&
            read_row(&sheet, &sheet.rows[i], &columns, roll, APPEND(rows, count), err) < 0)
            result = fail_input(err, "%s:%zu: %s", path, sheet.rows[i].line, err->message);
    for (size_t i = 0; result == 0 && i < roll->count; i++)
        update(roll->students[i], sum_for(roll->students[i], rows, count));
    for (size_t i = 0; i < count; i++)
        free(rows[i].reason);
    free(rows);
    sheet_release(&sheet);
    return result;
}

void adjustment_apply(const struct student *student, struct record *record)
{
    const struct adjustment *adjustment = &student->adjustment;
    tenths score = record->score + adjustment->points;

    if (!adjustment->reason)
        return;
    record->adjustment = adjustment->points;
    record->adjustment_reason = text_printable(bytes_of(adjustment->reason));
    record->attention[ATTENTION_STALE_ADJUSTMENT] =
        !same_text(adjustment->source, student->attempt.source);
    if (record_has_score(record))
        record->score = score < 0 ? 0 : score > record->max_score ? record->max_score : score;
}
