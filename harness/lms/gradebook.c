#include "lms/gradebook.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/text.h"
#include "lms/roster.h"

/* What goes in one student's cell. */
struct grade {
    double maximum;
    bool filled;
    long long hundredths;
};

struct gradebook {
    char *path;
    struct sheet sheet;
    struct gradebook_columns columns;
    struct roster roster;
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

        if (!sheet_number(text, maximum) || *maximum <= 0 || *maximum > LARGEST)
            return fail_input(err,
                              "'%s', line %zu: the maximum for '%s' is '%s', and marks can "
                              "only be scaled to a number above 0",
                              book->path,
                              (book->columns.maximum_row ? book->columns.maximum_row : row)->line,
                              column_title(book), text);
    }
    return 0;
}

struct gradebook *gradebook_load(const struct gradebook_options *options, struct error *err)
{
    struct gradebook *book = xcalloc(1, sizeof *book);

    book->path = xstrdup(options->path);
    if (gradebook_columns_read(options, &book->sheet, &book->columns, err) == 0 &&
        roster_read(&book->roster, book->path, &book->sheet, &book->columns, err) == 0 &&
        read_maximums(book, err) == 0)
        return book;
    gradebook_free(book);
    return NULL;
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

    if (roster_enrol(&book->roster, class) > 0 || !example)
        return 0;
    return fail_input(err,
                      "no submission has a row in '%s': its ids are like %s and theirs like %s. Is "
                      "it the export for this assignment?",
                      book->path, book->roster.students[0].id, example);
}

void gradebook_describe(const struct gradebook *book, const char *id, struct strlist *logins,
                        char **section)
{
    const struct roster_student *student = roster_owner(&book->roster, id, 0);
    const char *text =
        student ? sheet_text(student->row, sheet_column(&book->sheet, "Section")) : "";

    *section = *text ? xstrdup(text) : NULL;
    for (size_t n = 0; (student = roster_owner(&book->roster, id, n)); n++)
        strlist_add_all(logins, &student->logins);
}

int gradebook_remove_uploads(const char *dir, struct error *err)
{
    static const char *const names[] = {"canvas", "moodle", "blackboard", "brightspace"};
    int result = 0;

    for (size_t i = 0; result == 0 && i < COUNT_OF(names); i++) {
        char *path = xasprintf("%s/marks-%s.csv", dir, names[i]);

        if (remove(path) < 0 && errno != ENOENT)
            result = fail_grader_errno(err, "cannot remove '%s'", path);
        free(path);
    }
    return result;
}

static const char *old_grade(const struct gradebook *book, size_t student)
{
    return sheet_text(book->roster.students[student].row, book->columns.grade);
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

    if (!record_has_score(record) || record->max_score <= 0 ||
        record->attention[ATTENTION_AWAITS_HAND_MARKS])
        return;
    for (size_t n = 0; (student = roster_owner(&book->roster, id, n)); n++) {
        struct grade *grade = &book->grades[student - book->roster.students];

        grade->filled = true;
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

/* That of the column's own numbers, else of any other. Both LMSs take a point in every language. */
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

/* Copies the export from `*copied` up to the grade's cell, then writes the cell anew. */
static void write_cell(const struct gradebook *book, size_t student, char mark, size_t *copied,
                       struct buf *out)
{
    const struct sheet *sheet = &book->sheet;
    const struct sheet_row *row = book->roster.students[student].row;
    size_t column = book->columns.grade, row_end = row->cells[row->count - 1].end;
    struct sheet_cell cell =
        column < row->count ? row->cells[column] : (struct sheet_cell){NULL, row_end, row_end};
    const char *quote = mark == sheet->separator || sheet->text.data[cell.start] == '"' ? "\"" : "";
    long long hundredths = book->grades[student].hundredths;

    buf_add(out, bytes_slice(buf_bytes(&sheet->text), *copied, cell.start - *copied));
    /* Spreadsheets may leave out the empty cells at the end of a row. */
    for (size_t i = row->count; i <= column; i++)
        buf_add_char(out, sheet->separator);
    buf_printf(out, "%s%lld%c%02lld%s", quote, hundredths / 100, mark, hundredths % 100, quote);
    *copied = cell.end;
}

struct tally {
    size_t filled, replaced, exempt;
};

static struct tally write_text(const struct gradebook *book, struct buf *out)
{
    struct tally tally = {0};
    char mark = decimal_mark(book);
    size_t copied = 0;

    for (size_t i = 0; i < book->roster.count; i++) {
        const struct grade *grade = &book->grades[i];
        double old;

        if (!grade->filled)
            continue;
        if (is_exempt(old_grade(book, i))) {
            tally.exempt++;
            continue;
        }
        tally.filled++;
        tally.replaced +=
            sheet_number(old_grade(book, i), &old) && llround(old * 100) != grade->hundredths;
        write_cell(book, i, mark, &copied, out);
    }
    buf_add(out, bytes_slice(buf_bytes(&book->sheet.text), copied, SIZE_MAX));
    return tally;
}

static void describe(const struct gradebook *book, const char *path, struct tally tally,
                     struct strlist *notes)
{
    const struct sheet *sheet = &book->sheet;
    enum charset charset = sheet->encoding.charset;

    strlist_take(notes,
                 xasprintf("'%s' has '%s' filled, out of %s, for %zu of %zu student%s.", path,
                           column_title(book),
                           gradebook_maximum_text(&book->columns, book->roster.students[0].row),
                           tally.filled, book->roster.count, plural(book->roster.count)));
    if (tally.replaced)
        strlist_take(notes, xasprintf("It changes %zu grade%s that the export already had.",
                                      tally.replaced, plural(tally.replaced)));
    if (tally.exempt)
        strlist_take(notes, xasprintf("It keeps EX or N/A for %zu student%s who handed in work.",
                                      tally.exempt, plural(tally.exempt)));
    if (sheet->header->line > 1)
        strlist_add(notes, "Like the export, it has lines above the header: delete them before "
                           "you upload it.");
    if (charset != CHARSET_UTF8)
        strlist_take(notes, xasprintf("Like the export, it is in %s: tell Moodle so when you "
                                      "upload it, or for Canvas save it as CSV in UTF-8.",
                                      charset_name(charset)));
}

int gradebook_write(const struct gradebook *book, const char *dir, struct strlist *notes,
                    struct error *err)
{
    char *path = path_join(dir, "gradebook.csv");
    struct buf text = {0}, saved = {0};
    struct tally tally = write_text(book, &text);

    encoding_encode(buf_bytes(&text), book->sheet.encoding, &saved);
    int result = file_write(path, buf_bytes(&saved), 0600, err);
    if (result == 0)
        describe(book, path, tally, notes);
    buf_release(&text);
    buf_release(&saved);
    free(path);
    return result;
}
