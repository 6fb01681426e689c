#include "lms/gradebook.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "lms/groups.h"
#include "lms/match.h"
#include "lms/upload.h"

/* What goes in one student's cell. */
struct grade {
    double maximum;
    bool filled, awaited;
    long long hundredths;
};

struct gradebook {
    char *path;
    struct sheet sheet;
    struct gradebook_columns columns;
    struct roster roster;
    bool has_groups_file;
    struct grade *grades; /* one for each student on the roster */
};

static const char *column_title(const struct gradebook *book)
{
    return sheet_text(book->sheet.header, book->columns.grade);
}

static int read_maximums(struct gradebook *book, struct error *err)
{
    enum { LARGEST = 1000000 };

    book->grades = xcalloc(book->roster.count, sizeof *book->grades);
    for (size_t i = 0; i < book->roster.count; i++) {
        const struct sheet_row *row = book->roster.students[i].row;
        const char *text = gradebook_maximum_text(&book->columns, row);
        double *maximum = &book->grades[i].maximum;

        if (!sheet_number(text, maximum) || *maximum <= 0 || *maximum > (double)LARGEST)
            return fail_input(err,
                              "'%s', line %zu: the maximum for '%s' is '%s', and marks can "
                              "only be scaled to a number above 0",
                              book->path,
                              (book->columns.maximum_row ? book->columns.maximum_row : row)->line,
                              column_title(book), text);
    }
    return 0;
}

static const char *old_grade(const struct gradebook *book, size_t student)
{
    return sheet_text(book->roster.students[student].row, book->columns.grade);
}

static int fail_anonymous(const struct gradebook *book, struct error *err)
{
    return fail_input(err,
                      "'%s' cannot take the marks while Canvas grades '%s' anonymously: turn that "
                      "off, or post the grades, then download the submissions and export the "
                      "gradebook again. Without --gradebook, they are graded under Canvas's "
                      "anonymous ids",
                      book->path, column_title(book));
}

/* Until an anonymous assignment is posted, Canvas gives N/A for everyone. */
static bool is_hidden_column(const struct gradebook *book)
{
    for (size_t i = 0; i < book->roster.count; i++)
        if (strcasecmp(old_grade(book, i), "N/A") != 0)
            return false;
    return book->columns.lms == LMS_CANVAS;
}

struct gradebook *gradebook_load(const struct gradebook_options *options, struct error *err)
{
    struct gradebook *book = xcalloc(1, sizeof *book);

    book->path = xstrdup(options->path);
    book->has_groups_file = options->groups != NULL;
    if (gradebook_columns_read(options, &book->sheet, &book->columns, err) < 0 ||
        roster_read(&book->roster, book->path, &book->sheet, &book->columns, err) < 0 ||
        read_maximums(book, err) < 0 || (is_hidden_column(book) && fail_anonymous(book, err) < 0) ||
        (options->groups && groups_read(&book->roster, options->groups, err) < 0)) {
        gradebook_free(book);
        return NULL;
    }
    return book;
}

void gradebook_free(struct gradebook *book)
{
    if (!book)
        return;
    roster_release(&book->roster);
    sheet_release(&book->sheet);
    free(book->grades);
    free(book->path);
    free(book);
}

const struct strlist *gradebook_ids(const struct gradebook *book)
{
    return &book->roster.ids;
}

int gradebook_enrol(struct gradebook *book, struct submissions *class, struct error *err)
{
    const char *example = class->count ? class->items[0].id : NULL;
    bool is_anonymous = class->count && submission_is_anonymous(&class->items[0]);

    if (book->columns.lms == LMS_MOODLE && !book->has_groups_file)
        groups_find_in_worksheet(&book->roster, &book->columns, class);
    if (match_submissions(&book->roster, class, book->has_groups_file) > 0 || !example)
        return 0;
    if (is_anonymous)
        return fail_anonymous(book, err);
    return fail_input(err,
                      "no submission has a row in '%s': its ids are like %s and theirs like %s. Is "
                      "it the export for this assignment?\n%s",
                      book->path, book->roster.students[0].id, example,
                      class->doubts.items[class->doubts.count - 1]);
}

void gradebook_describe(const struct gradebook *book, const char *id, struct strlist *logins,
                        char **section)
{
    const struct roster_student *student = roster_owner(&book->roster, id, 0);
    const char *text =
        student ? sheet_text(student->row, sheet_column(&book->sheet, "Section")) : "";

    *section = *text ? xstrdup(text) : NULL;
    for (size_t n = 0; (student = roster_owner(&book->roster, id, n)); n++) {
        strlist_add_all(logins, &student->logins);
        if (strcmp(student->id, id) != 0 && book->columns.lms != LMS_MOODLE &&
            !strlist_has(logins, student->id))
            strlist_add(logins, student->id);
    }
}

/* Canvas's marks for a student who is excused, or to whom the assignment was not given. */
static bool is_exempt(const char *grade)
{
    return strcasecmp(grade, "EX") == 0 || strcasecmp(grade, "N/A") == 0;
}

/* To the nearest hundredth, but never past the maximum, nor up to it with marks lost. */
static long long scale(const struct record *record, double maximum)
{
    const double slack = 1e-6; /* for decimals that a double cannot hold */
    long long full = (long long)(maximum * 100 + slack);
    long long nearest = llround(maximum * 100 * record->score / record->max_score + slack);

    if (record->score >= record->max_score)
        return full;
    return nearest < full || full == 0 ? nearest : full - 1;
}

void gradebook_fill(struct gradebook *book, const char *id, const struct record *record)
{
    const struct roster_student *student;

    if (!record_has_score(record) || record->max_score <= 0)
        return;
    for (size_t n = 0; (student = roster_owner(&book->roster, id, n)); n++) {
        struct grade *grade = &book->grades[student - book->roster.students];

        grade->awaited = record->attention[ATTENTION_AWAITS_HAND_MARKS];
        grade->filled = !grade->awaited;
        grade->hundredths = scale(record, grade->maximum);
    }
}

static char decimal_mark_in(const char *text)
{
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    double number;

    if ((!point && !comma) || !sheet_number(text, &number))
        return 0;
    return comma && (!point || comma > point) ? ',' : '.';
}

/* That of the column's own numbers, else of any other. Failing that, a point. */
static char decimal_mark(const struct gradebook *book)
{
    char mark = 0;

    for (size_t i = 0; !mark && i < book->roster.count; i++)
        mark =
            decimal_mark_in(gradebook_maximum_text(&book->columns, book->roster.students[i].row));
    for (size_t i = 0; !mark && i < book->roster.count; i++)
        mark = decimal_mark_in(old_grade(book, i));
    for (size_t i = book->sheet.first_data_row; !mark && i < book->sheet.count; i++)
        for (size_t column = book->columns.id + 1; !mark && column < book->sheet.rows[i].count;
             column++)
            mark = decimal_mark_in(sheet_text(&book->sheet.rows[i], column));
    return (char)(mark ? mark : '.');
}

struct tally {
    size_t filled, replaced, exempt, locked, awaited;
};

/* The new cell of each student, or NULL. */
static char **make_cells(const struct gradebook *book, struct tally *tally)
{
    char **cells = xcalloc(book->roster.count, sizeof *cells);
    char mark = decimal_mark(book);

    for (size_t i = 0; i < book->roster.count; i++) {
        const struct grade *grade = &book->grades[i];
        double old;

        if (!grade->filled) {
            tally->awaited += grade->awaited;
        } else if (is_exempt(old_grade(book, i))) {
            tally->exempt++;
        } else if (book->roster.students[i].locked) {
            tally->locked++;
        } else {
            tally->filled++;
            tally->replaced +=
                sheet_number(old_grade(book, i), &old) && llround(old * 100) != grade->hundredths;
            cells[i] =
                xasprintf("%lld%c%02lld", grade->hundredths / 100, mark, grade->hundredths % 100);
        }
    }
    return cells;
}

/* Copies the export from `*copied` up to the grade's cell, then writes the cell anew. */
static void write_cell(const struct gradebook *book, const struct sheet_row *row, const char *text,
                       size_t *copied, struct buf *out)
{
    const struct sheet *sheet = &book->sheet;
    size_t column = book->columns.grade, row_end = row->cells[row->count - 1].end;
    struct sheet_cell cell =
        column < row->count ? row->cells[column] : (struct sheet_cell){NULL, row_end, row_end};
    const char *quote =
        strchr(text, sheet->separator) || sheet->text.data[cell.start] == '"' ? "\"" : "";

    buf_add(out, bytes_slice(buf_bytes(&sheet->text), *copied, cell.start - *copied));
    /* Spreadsheets may leave out the empty cells at the end of a row. */
    for (size_t i = row->count; i <= column; i++)
        buf_add_char(out, sheet->separator);
    buf_printf(out, "%s%s%s", quote, text, quote);
    *copied = cell.end;
}

static int write_whole(const struct gradebook *book, char *const *cells, const char *path,
                       struct error *err)
{
    struct buf text = {0}, saved = {0};
    size_t copied = 0;

    for (size_t i = 0; i < book->roster.count; i++)
        if (cells[i])
            write_cell(book, book->roster.students[i].row, cells[i], &copied, &text);
    buf_add(&text, bytes_slice(buf_bytes(&book->sheet.text), copied, SIZE_MAX));
    encoding_encode(buf_bytes(&text), book->sheet.encoding, &saved);
    int result = file_write(path, buf_bytes(&saved), 0600, err);
    buf_release(&text);
    buf_release(&saved);
    return result;
}

static char *describe(const struct gradebook *book, const char *path, struct tally tally)
{
    const struct {
        size_t count;
        const char *why;
    } kept[] = {{tally.exempt, "with EX or N/A"},
                {tally.locked, "whose grade is locked"},
                {tally.awaited, "whose hand marks are awaited"}};
    struct buf text = {0};

    buf_printf(&text, "'%s' has '%s' filled, out of %s, for %zu of %zu student%s.", path,
               column_title(book),
               gradebook_maximum_text(&book->columns, book->roster.students[0].row), tally.filled,
               book->roster.count, plural(book->roster.count));
    if (tally.replaced)
        buf_printf(&text, " It changes %zu grade%s that the export already had.", tally.replaced,
                   plural(tally.replaced));
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        if (kept[i].count)
            buf_printf(&text, " It leaves alone %zu student%s %s.", kept[i].count,
                       plural(kept[i].count), kept[i].why);
    return buf_detach(&text);
}

int gradebook_write(const struct gradebook *book, const char *dir, struct strlist *notes,
                    struct error *err)
{
    char *path = path_join(dir, "gradebook.csv");
    struct tally tally = {0};
    char **cells = make_cells(book, &tally);
    int result = write_whole(book, cells, path, err);

    if (result == 0) {
        strlist_take(notes, describe(book, path, tally));
        result = upload_write(&book->roster, &book->columns, cells, dir, notes, err);
    }
    for (size_t i = 0; i < book->roster.count; i++)
        free(cells[i]);
    free(cells);
    free(path);
    return result;
}

int gradebook_remove_uploads(const char *dir, struct error *err)
{
    return upload_remove(dir, LMS_NONE, err);
}
