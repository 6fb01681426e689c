#include "report/text/marks.h"

#include <stdlib.h>

#include "report/corrections.h"
#include "report/phrases.h"

enum { INDENT = 2, GAP = 2 };

struct mark_row {
    const char *sign; /* "ok", "FAIL" */
    enum ink ink;
    const char *name;
    char *score;             /* NULL if the record has none */
    struct tenths_text most; /* empty for a correction */
    char *remark;
};

struct mark_rows {
    struct mark_row *items;
    size_t count;
};

/* The points of a part's groups are on its own scale, so only their cases are told. */
static void add_failing_groups(const struct record *part, char **remark)
{
    size_t with_cases = 0;

    for (size_t i = 0; i < part->group_count; i++)
        with_cases += part->groups[i].total > 0;
    for (size_t i = 0; with_cases > 1 && part->status == STATUS_FAILED && i < part->group_count;
         i++) {
        const struct group_result *group = &part->groups[i];
        char *phrase = phrase_group(part, group);

        if (group->passed < group->total)
            append_printf(remark, "\n  %s%s: %s", group->name, group->hidden ? " (hidden)" : "",
                          phrase);
        free(phrase);
    }
}

static struct mark_row group_row(const struct record *record, const struct group_result *group)
{
    struct mark_row row = {"ok",
                           INK_GOOD,
                           group->name,
                           NULL,
                           tenths_text(group->max_score),
                           phrase_group(record, group)};

    if (group->hidden)
        append_printf(&row.remark, " (hidden)");
    if (group->credited)
        append_printf(&row.remark, " (%zu given to everyone)", group->credited);
    if (group->is_bonus)
        append_printf(&row.remark, " (bonus)");
    if (record_has_score(record))
        row.score = xstrdup(group->awaited ? "?" : tenths_text(group->score).text);
    if (group_is_unsettled(record, group)) {
        row.sign = "?";
        row.ink = INK_CAUTION;
    } else if (group->by_hand || phrase_is_scaled(record, group) ||
               (group->is_bonus && !group_is_full(group))) {
        row.sign = "";
        row.ink = INK_PLAIN;
    } else if (!group_is_full(group)) {
        row.sign = "FAIL";
        row.ink = INK_BAD;
    }
    return row;
}

static struct mark_rows rows_of(const struct record *record)
{
    bool ran = record->status != STATUS_COMPILE_ERROR && record->status != STATUS_MISSING;
    struct corrections list = corrections_of(record);
    struct mark_rows rows = {0};

    for (size_t i = 0; i < record->group_count; i++)
        if (ran || record->groups[i].by_hand)
            *APPEND(rows.items, rows.count) = group_row(record, &record->groups[i]);
    for (const struct correction *at = list.items; at < list.items + list.count; at++)
        *APPEND(rows.items, rows.count) = (struct mark_row){
            .sign = "",
            .name = at->name,
            .score = xasprintf("%s%s", at->points > 0 ? "+" : "", tenths_text(at->points).text),
            .remark = xstrdup(at->reason)};
    return rows;
}

static void rows_release(struct mark_rows *rows)
{
    for (size_t i = 0; i < rows->count; i++) {
        free(rows->items[i].score);
        free(rows->items[i].remark);
    }
    free(rows->items);
}

static void write_row(struct pen *pen, size_t name_width, const struct mark_row *row)
{
    pen_pad(pen, INDENT);
    pen_printf(pen, row->ink, "%-6s", row->sign);
    size_t name_end = pen->column + name_width;
    pen_write(pen, INK_PLAIN, bytes_of(row->name));
    pen_pad(pen, name_end);
    if (row->score)
        pen_printf(pen, INK_PLAIN, " %5s %c %-4s", row->score, *row->most.text ? '/' : ' ',
                   row->most.text);
    pen_pad(pen, pen->column + GAP);
    pen_wrap(pen, INK_FAINT, pen->column, row->remark);
}

void text_marks(struct pen *pen, const struct record *record, bool with_detail)
{
    struct mark_rows rows = rows_of(record);
    size_t name_width = 0;

    for (size_t i = 0; with_detail && i < rows.count && i < record->group_count; i++)
        if (record->groups[i].part)
            add_failing_groups(record->groups[i].part, &rows.items[i].remark);

    for (size_t i = 0; i < rows.count; i++)
        if (columns_of(bytes_of(rows.items[i].name)) > name_width)
            name_width = columns_of(bytes_of(rows.items[i].name));
    if (rows.count && with_detail)
        pen_end_line(pen);
    for (size_t i = 0; i < rows.count; i++)
        write_row(pen, name_width, &rows.items[i]);
    rows_release(&rows);
}

void text_marks_in_brief(struct pen *pen, const struct record *record)
{
    struct mark_rows rows = rows_of(record);

    for (const struct mark_row *row = rows.items; row < rows.items + rows.count; row++) {
        if (!row->score)
            continue;
        char *item = xasprintf("%s %s%s%s%s", row->name, row->score, *row->most.text ? "/" : "",
                               row->most.text, *row->score == '?' ? " (by hand)" : "");

        if (pen->column && pen->column + GAP + columns_of(bytes_of(item)) > pen->width)
            pen_end_line(pen);
        pen_pad(pen, pen->column + GAP);
        pen_write(pen, row->ink, bytes_of(item));
        free(item);
    }
    if (pen->column)
        pen_end_line(pen);
    rows_release(&rows);
}
