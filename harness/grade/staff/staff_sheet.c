#include "grade/staff/staff_sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/formats/sheet.h"
#include "base/text.h"
#include "grade/store/store.h"

#define DIGITS "0123456789"

enum { MOST_POINTS = 10000, LONGEST_WORDS = 4000 };

static const char *const also_for_id[] = {"student", "login", "name"};

enum { MARKER, TYPED_AT, REPLACES, RESULTS_FOLDER };
static const char *const page_columns[] = {"marker", "typed_at", "replaces", "results_folder"};

struct reader {
    const struct staff_form *form;
    const struct ledger *ledger;
    const char *path;
    char *owner; /* "ann", for hand-marks-ann.csv */
    struct sheet sheet;
    size_t columns[MOST_STAFF_COLUMNS]; /* where each of the form's is in the sheet */
    size_t count;                       /* of the sheet's */
};

/* The caller frees it. */
static char *header_of(const struct staff_form *form, size_t count)
{
    struct buf header = {0};

    for (size_t i = 0; i < count; i++)
        sheet_add_text(&header, form->columns[i]);
    return buf_detach(&header);
}

int staff_sheet_create(const char *path, const struct staff_form *form, struct error *err)
{
    char *header = header_of(form, form->value + 2), *text = xasprintf("%s\n", header);
    struct stat info;
    int result = lstat(path, &info) == 0 ? 0 : file_write(path, bytes_of(text), PRIVATE_FILE, err);

    free(text);
    free(header);
    return result;
}

static int find_columns(struct reader *reader, struct error *err)
{
    const struct staff_form *form = reader->form;
    const struct sheet *sheet = &reader->sheet;

    for (size_t i = 0; i < MOST_STAFF_COLUMNS; i++) {
        if (sheet->header)
            reader->columns[i] =
                form->columns[i] ? sheet_column(sheet, form->columns[i]) : SHEET_NO_COLUMN;
        else
            reader->columns[i] = i <= form->value + 1 ? i : SHEET_NO_COLUMN;
    }
    for (size_t i = 0; i < COUNT_OF(also_for_id) && reader->columns[0] == SHEET_NO_COLUMN &&
                       strcmp(form->columns[0], "id") == 0;
         i++)
        reader->columns[0] = sheet_column(sheet, also_for_id[i]);
    reader->count = sheet->header ? sheet->header->count : form->value + 2;
    size_t needed = form->needed;
    for (size_t i = 0; i < MOST_STAFF_COLUMNS; i++)
        if (form->unless >> i & 1 && reader->columns[i] != SHEET_NO_COLUMN)
            needed = 1;
    for (size_t i = 0; i < needed; i++) {
        if (reader->columns[i] != SHEET_NO_COLUMN)
            continue;
        char *header = header_of(form, form->value + 2);
        (void)fail_input(err, "the header needs the columns %s", header);
        free(header);
        return -1;
    }
    return 0;
}

static bool is_whole_number(const char *text)
{
    text += *text == '-' || *text == '+';
    return *text && !text[strspn(text, DIGITS)];
}

/* "alee,2,5" is 2 points for the reason "5", or else 2.5 points with a decimal comma. */
static int check_decimal_comma(const struct reader *reader, const struct sheet_row *row,
                               struct error *err)
{
    size_t at = reader->columns[reader->form->value];
    const char *whole = sheet_text(row, at), *next = sheet_text(row, at + 1);

    if (reader->form->has_dates || reader->sheet.separator != ',' ||
        reader->columns[reader->form->value + 1] != at + 1 || !is_whole_number(whole) || !*next ||
        next[strspn(next, DIGITS)] || reader->sheet.text.data[row->cells[at + 1].start] == '"')
        return 0;
    return fail_input(err,
                      "'%s,%s' is ambiguous: write %s.%s if those are the points, or put the %s "
                      "in quotes",
                      whole, next, whole, next, reader->form->columns[reader->form->value + 1]);
}

/* An unquoted comma splits the words into more cells than there are columns. */
static int read_words(const struct reader *reader, const struct sheet_row *row, struct buf *words,
                      struct error *err)
{
    size_t at = reader->columns[reader->form->value + 1];
    char separator = reader->sheet.separator;

    buf_add_string(words, sheet_text(row, at));
    for (size_t i = reader->count; i < row->count; i++) {
        if (!*sheet_text(row, i))
            continue;
        if (at != reader->count - 1)
            return fail_input(err, "there are more cells than columns; quote a cell that has '%c'",
                              separator);
        buf_printf(words, "%c %s", separator, sheet_text(row, i));
    }
    return 0;
}

static bool is_known_column(const struct reader *reader, size_t column)
{
    bool known = false;

    for (size_t i = 0; i < MOST_STAFF_COLUMNS; i++)
        known = known || reader->columns[i] == column;
    for (size_t i = 0; i < COUNT_OF(also_for_id); i++)
        known = known || sheet_column(&reader->sheet, also_for_id[i]) == column;
    for (size_t i = 0; i < COUNT_OF(page_columns); i++)
        known = known || sheet_column(&reader->sheet, page_columns[i]) == column;
    return known;
}

/* With no column for the student's words, any other could be it, or be for the staff alone. */
static int check_unread_words(const struct reader *reader, const struct sheet_row *row,
                              struct error *err)
{
    size_t words = reader->form->value + 1;

    if (reader->form->has_dates || reader->columns[words] != SHEET_NO_COLUMN)
        return 0;
    for (size_t i = 0; i < reader->count; i++)
        if (*sheet_text(row, i) && !is_known_column(reader, i))
            return fail_input(err,
                              "the column '%s' would not be read. If students are to see it, call "
                              "it '%s'; if not, add an empty column of that name",
                              sheet_text(reader->sheet.header, i), reader->form->columns[words]);
    return 0;
}

static const char *page_cell(const struct reader *reader, const struct sheet_row *row, int which)
{
    return reader->form->is_made_by_page
               ? sheet_text(row, sheet_column(&reader->sheet, page_columns[which]))
               : "";
}

/* The cell has the title too, as it was then, but only the id at its end counts. */
static int check_folder(const struct reader *reader, const struct sheet_row *row, struct error *err)
{
    const char *folder = page_cell(reader, row, RESULTS_FOLDER);
    const char *id = reader->ledger ? reader->ledger->folder_id : NULL;

    if (!*folder || (id && bytes_end_with(bytes_of(folder), id)))
        return 0;
    return fail_input(
        err,
        "this file was typed for another results folder, '%s'. Move it there; or, if it is "
        "meant for this one, delete its column '%s'",
        folder, page_columns[RESULTS_FOLDER]);
}

static int read_row(const struct reader *reader, const struct sheet_row *cells, const char *place,
                    void *context, struct error *err)
{
    const char *marker = page_cell(reader, cells, MARKER);
    struct staff_row row = {.path = reader->path,
                            .place = place,
                            .marker = *marker ? marker : reader->owner,
                            .typed_at = page_cell(reader, cells, TYPED_AT),
                            .replaces = page_cell(reader, cells, REPLACES)};
    struct buf words = {0};

    for (size_t i = 0; i < MOST_STAFF_COLUMNS; i++)
        row.cells[i] = sheet_text(cells, reader->columns[i]);
    if (check_folder(reader, cells, err) < 0)
        return -1;
    if (!*row.cells[0] && !reader->form->may_lack_id)
        return fail_input(err, "the id is empty");
    if (reader->ledger && *row.cells[0] &&
        !(row.student = ledger_find_named(reader->ledger, row.cells[0], err)) &&
        !*page_cell(reader, cells, RESULTS_FOLDER))
        return -1;
    if (check_decimal_comma(reader, cells, err) < 0 || check_unread_words(reader, cells, err) < 0)
        return -1;

    int result = read_words(reader, cells, &words, err);
    row.cells[reader->form->value + 1] = buf_string(&words);
    if (result == 0)
        result = reader->form->take(context, &row, err);
    buf_release(&words);
    return result;
}

/* Above the header stands a title, or else rows that a spreadsheet sorted the header in among.
 * Below it, the header comes again where two files were joined. */
static bool is_data(const struct reader *reader, size_t index)
{
    const struct sheet_row *row = &reader->sheet.rows[index];
    const char *id = sheet_text(row, reader->columns[0]);
    const char *value = sheet_text(row, reader->columns[reader->form->value]);
    struct error ignored;
    double number;

    if (strcasecmp(value, reader->form->columns[reader->form->value]) == 0)
        return false;
    if (index >= reader->sheet.first_data_row)
        return true;
    if (reader->form->has_dates ? strspn(value, DIGITS) > 0 : sheet_number(value, &number))
        return true;
    return *value && reader->ledger && ledger_find_named(reader->ledger, id, &ignored);
}

/* The page of cgrade 1.1 named a marker's file hand-marks-NAME.csv. */
static char *owner_of(const char *path)
{
    const char *name = path_base(path), *end = strrchr(name, '.');

    if (bytes_start_with(bytes_of(name), HAND_MARKS_FOLDER "-"))
        name += strlen(HAND_MARKS_FOLDER "-");
    return text_printable((struct bytes){name, end ? (size_t)(end - name) : strlen(name)});
}

int staff_sheet_read(const char *path, const struct staff_form *form, const struct ledger *ledger,
                     void *context, struct error *err)
{
    const char *const headers[] = {"id", form->columns[form->value], NULL};
    struct reader reader = {.form = form, .ledger = ledger, .path = path, .owner = owner_of(path)};
    const struct sheet *sheet = &reader.sheet;
    int result = sheet_read(path, headers, &reader.sheet, err);

    if (result == 0 && find_columns(&reader, err) < 0)
        result = fail_input(err, "%s:%zu: %s", path, sheet->header->line, err->message);
    for (size_t i = 0; result == 0 && i < sheet->count; i++) {
        char *place = xasprintf("%s:%zu", path, sheet->rows[i].line);

        if (is_data(&reader, i) && read_row(&reader, &sheet->rows[i], place, context, err) < 0)
            result = fail_input(err, "%s: %s", place, err->message);
        free(place);
    }
    sheet_release(&reader.sheet);
    free(reader.owner);
    return result;
}

int staff_folder_read(const char *folder, const struct staff_form *form,
                      const struct ledger *ledger, void *context, struct strlist *doubts,
                      struct error *err)
{
    struct strlist names = {0};
    int result = dir_exists(folder) ? dir_list(folder, &names, err) : 0;

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        const char *name = names.items[i], *suffix = strrchr(name, '.');
        char *path = path_join(folder, name);
        /* Spreadsheets and editors leave these beside a file that is open. */
        bool is_leftover = strchr(".~#", name[0]) || bytes_end_with(bytes_of(name), "~");

        if (!is_leftover && suffix && strcasecmp(suffix, ".csv") == 0)
            result = staff_sheet_read(path, form, ledger, context, err);
        else if (!is_leftover && doubts)
            strlist_take(doubts, xasprintf("'%s' was not read, since it is no .csv file.", path));
        free(path);
    }
    strlist_release(&names);
    return result;
}

int staff_points(const char *text, tenths *points, struct error *err)
{
    const char *mark = strpbrk(text, ".,");
    double value;

    if (!sheet_number(text, &value) || fabs(value) > (double)MOST_POINTS)
        return fail_input(err, "the points are '%s'; write a plain number, such as 5 or 2.5", text);
    *points = (tenths)lround(value * TENTHS_PER_POINT);
    /* Three digits after the mark could as well be thousands. */
    if (fabs(value * TENTHS_PER_POINT - *points) > 1e-6 || (mark && strspn(mark + 1, DIGITS) == 3))
        return fail_input(err, "the points are '%s'; write them with at most one decimal", text);
    return 0;
}

char *staff_words(const char *cell)
{
    char *words = NULL;

    if (*cell)
        staff_words_add(&words, cell, "");
    return words;
}

bool staff_typed_later(const char *time, const char *other)
{
    return time && strcmp(time, other ? other : "") > 0;
}

void staff_words_add(char **words, const char *more, const char *separator)
{
    struct buf line = {0};

    for (struct bytes rest = bytes_of(more), word; bytes_next_word(&rest, &word);)
        buf_printf(&line, "%s%.*s", line.len ? " " : "", (int)word.len, word.data);

    char *shown = text_printable_line(buf_bytes(&line), LONGEST_WORDS);
    if (!*words || !**words)
        replace_string(words, xstrdup(shown));
    else if (*shown && strcmp(*words, shown) != 0)
        replace_printf(words, "%s%s%s", *words, separator, shown);
    free(shown);
    buf_release(&line);
}
