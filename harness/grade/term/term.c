#include "grade/term/term.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/sheet.h"
#include "base/text.h"
#include "base/written.h"
#include "grade/remarks.h"
#include "grade/store/store.h"
#include "grade/term/page.h"
#include "report/escapes.h"

#define SHEET_FILE "term.csv"
#define TERM_PAGE "term.html"
#define WRITTEN_LIST ".cgrade-term"

/* By their deadlines if all have one, since a shell puts lab10 before lab2. */
static void put_in_order(struct term *term)
{
    for (size_t i = 0; i < term->column_count; i++)
        if (!term->columns[i].deadline)
            return;
    for (size_t i = 1; i < term->column_count; i++) {
        struct term_column next = term->columns[i];
        size_t at = i;

        for (; at && next.deadline < term->columns[at - 1].deadline; at--)
            term->columns[at] = term->columns[at - 1];
        term->columns[at] = next;
    }
}

/* Those that share a title are told apart by their folders. */
static void name_columns(struct term *term)
{
    struct strlist titles = {0};

    for (size_t i = 0; i < term->column_count; i++)
        strlist_add(&titles, term->columns[i].title);
    for (size_t i = 0; i < term->column_count; i++) {
        struct term_column *column = &term->columns[i];
        size_t from = SIZE_MAX;

        for (size_t k = 0; k < term->column_count; k++) {
            size_t shared = path_shared_len(column->dir, term->columns[k].dir);

            if (k != i && shared < from && strcmp(titles.items[i], titles.items[k]) == 0)
                from = shared;
        }
        char *folder =
            from == SIZE_MAX ? NULL : text_printable_line(bytes_of(column->dir + from), SIZE_MAX);
        if (folder)
            append_printf(&column->title, " (%s)", folder);
        free(folder);
    }
    strlist_release(&titles);
}

static int read_columns(const struct strlist *dirs, const char *out, struct term *term,
                        struct error *err)
{
    for (size_t i = 0; i < dirs->count; i++) {
        struct term_column *column = APPEND(term->columns, term->column_count);

        if (term_column_read(dirs->items[i], column, err) < 0)
            return -1;
        if (path_is_within(out, column->dir) || store_exists(out))
            return fail_input(err, "'%s' is in a results folder; give --out a folder of its own",
                              out);
        for (size_t k = 0; k < i; k++)
            if (strcmp(term->columns[k].dir, column->dir) == 0)
                return fail_input(err, "'%s' is given twice", dirs->items[i]);
    }
    put_in_order(term);
    name_columns(term);
    return 0;
}

/* Its students would each get a second row, and all others would seem to have missed it. */
static int check_matched(const struct term *term, size_t index, struct error *err)
{
    const struct term_column *column = &term->columns[index];

    if (!column->has_passing_ids || column->count < 2 || term->column_count < 2)
        return 0;
    for (const struct person *it = term->people; it < term->people + term->count; it++)
        for (size_t other = 0; it->cells[index] && other < term->column_count; other++)
            if (other != index && it->cells[other])
                return 0;
    return fail_input(
        err,
        "no student of '%s' can be found in the other folders, since ids such as '%s' hold for one "
        "assignment only. Grade it again with --gradebook and an export that shows who is who, or "
        "with aliases.csv",
        column->dir, column->entries->record_id);
}

static void add_row(const struct term *term, const struct person *person, struct buf *out)
{
    struct buf unsettled = {0}, repeats = {0};
    char *missed = xasprintf("%zu", person->missed);

    sheet_add_text(out, person->id);
    sheet_add_text(out, person->name);
    for (size_t i = 0; i < term->column_count; i++) {
        const struct term_entry *cell = person->cells[i];

        sheet_add_number(out, cell && cell->has_score ? tenths_text(cell->score).text : "");
        if (entry_is_handed_in(cell) && !cell->is_final)
            buf_printf(&unsettled, "%s%s", unsettled.len ? "; " : "", term->columns[i].title);
    }
    for (size_t i = 0; i < person->repeat_count; i++)
        buf_printf(&repeats, "%s%s (%zu)", i ? "; " : "", person->repeats[i].mistake,
                   person->repeats[i].count);
    sheet_add_number(out, person->missed ? missed : "");
    sheet_add_text(out, buf_string(&repeats));
    sheet_add_text(out, buf_string(&unsettled));
    buf_add_char(out, '\n');
    buf_release(&unsettled);
    buf_release(&repeats);
    free(missed);
}

static void make_sheet(const struct term *term, struct buf *out)
{
    buf_add_string(out, "id,name");
    for (size_t i = 0; i < term->column_count; i++)
        sheet_add_text(out, term->columns[i].title);
    buf_add_string(out, ",missed_last,repeated_mistakes,not_final\n");
    for (size_t i = 0; i < term->count; i++)
        add_row(term, &term->people[i], out);
}

static int write_files(const struct term *term, const char *dir, struct error *err)
{
    struct written folder;
    struct pending_file page = {0};
    struct buf sheet = {0};
    char *path = path_join(dir, TERM_PAGE);
    int result = -1;

    written_open(&folder, dir, WRITTEN_LIST, PRIVATE_FILE);
    make_sheet(term, &sheet);
    if (written_check(&folder, SHEET_FILE, err) == 0 &&
        written_check(&folder, TERM_PAGE, err) == 0 &&
        written_put(&folder, SHEET_FILE, buf_bytes(&sheet), PRIVATE_FILE, err) == 0 &&
        pending_file_open(&page, path, PRIVATE_FILE, err) == 0) {
        term_page_write(term, dir, page.stream);
        result = written_commit(&folder, TERM_PAGE, &page, err);
    }
    pending_file_abandon(&page);
    buf_release(&sheet);
    free(path);
    return written_close(&folder, result, err);
}

static void print_summary(const struct term *term, const char *dir)
{
    struct strlist stopped = {0}, never = {0}, repeating = {0}, lines = {0};
    struct buf text = {0}, defused = {0};

    for (const struct person *it = term->people; it < term->people + term->count; it++) {
        if (it->missed)
            strlist_add(it->missed == term->column_count ? &never : &stopped, it->id);
        if (it->repeat_count)
            strlist_add(&repeating, it->id);
    }
    buf_printf(&text, "%zu student%s, and in this order:", term->count, plural(term->count));
    for (size_t i = 0; i < term->column_count; i++)
        buf_printf(&text, "%s %s", i ? ";" : "", term->columns[i].title);
    remark_on(&lines, "Stopped handing in", &stopped);
    remark_on(&lines, "Never handed in", &never);
    remark_on(&lines, "Keep making a mistake", &repeating);
    for (size_t i = 0; i < lines.count; i++)
        buf_printf(&text, "\n  %s", lines.items[i]);
    buf_printf(&text, "\nWrote " SHEET_FILE " and " TERM_PAGE " in %s\n", dir);

    char *shown = text_printable(buf_bytes(&text));
    log_commands_defuse(bytes_of(shown), ESCAPE_HEX, &defused);
    fputs(buf_string(&defused), stdout);
    free(shown);
    buf_release(&defused);
    buf_release(&text);
    strlist_release(&lines);
}

int term_write(const struct strlist *dirs, const char *out, struct error *err)
{
    struct term term = {0};
    int result = read_columns(dirs, out, &term, err);

    if (result == 0)
        term_find_people(&term);
    for (size_t i = 0; result == 0 && i < term.column_count; i++)
        result = check_matched(&term, i, err);
    if (result == 0)
        result = write_files(&term, out, err);
    if (result == 0)
        print_summary(&term, out);
    term_release(&term);
    return result;
}
