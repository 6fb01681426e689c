#include "report/text/marks.h"

#include <stdlib.h>

#include "report/phrases.h"

enum { INDENT = 2, GAP = 2 };

struct mark_row {
    const char *sign; /* "ok", "FAIL" */
    enum ink ink;
    const char *name, *score, *max_score, *remark;
};

static void write_sign(struct pen *pen, enum ink ink, const char *sign)
{
    pen_pad(pen, INDENT);
    pen_printf(pen, ink, "%-6s", sign);
}

static void write_mark_row(struct pen *pen, size_t name_width, const struct mark_row *row)
{
    write_sign(pen, row->ink, row->sign);
    size_t name_end = pen->column + name_width;
    pen_write(pen, INK_PLAIN, bytes_of(row->name));
    pen_pad(pen, name_end);
    if (row->score)
        pen_printf(pen, INK_PLAIN, " %5s %c %-4s", row->score, *row->max_score ? '/' : ' ',
                   row->max_score);
    pen_pad(pen, pen->column + 2);
    pen_wrap(pen, INK_FAINT, pen->column, row->remark);
}

static void write_group(struct pen *pen, size_t name_width, const struct record *record,
                        const struct group_result *group)
{
    struct tenths_text score = tenths_text(group->score), most = tenths_text(group->max_score);
    char *tally = phrase_group(record, group);
    char *remark = xasprintf("%s%s", tally, group->hidden ? " (hidden)" : "");
    struct mark_row row = {"ok", INK_GOOD, group->name, NULL, most.text, remark};

    if (record_has_score(record))
        row.score = score.text;
    if (record->status == STATUS_INCOMPLETE && group->total == 0) {
        row.sign = "?";
        row.ink = INK_CAUTION;
    } else if (phrase_is_scaled(record, group)) {
        row.sign = "";
    } else if (!group_is_full(group)) {
        row.sign = "FAIL";
        row.ink = INK_BAD;
    }
    write_mark_row(pen, name_width, &row);
    free(remark);
    free(tally);
}

/* Side by side, to leave the screen to what went wrong. */
static void write_full_groups(struct pen *pen, const struct record *record)
{
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];

        if (!group_is_full(group))
            continue;
        char *item = xasprintf("%s %s/%s", group->name, tenths_text(group->score).text,
                               tenths_text(group->max_score).text);
        if (pen->column + GAP + columns_of(bytes_of(item)) > pen->width && pen->column)
            pen_end_line(pen);
        if (pen->column)
            pen_pad(pen, pen->column + GAP);
        else
            write_sign(pen, INK_GOOD, "ok");
        pen_write(pen, INK_PLAIN, bytes_of(item));
        free(item);
    }
    if (pen->column)
        pen_end_line(pen);
}

static void write_correction(struct pen *pen, size_t name_width, const char *name, tenths points,
                             const char *reason)
{
    char *score = xasprintf("%s%s", points > 0 ? "+" : "", tenths_text(points).text);

    write_mark_row(pen, name_width,
                   &(struct mark_row){"", INK_PLAIN, name, score, "", reason ? reason : ""});
    free(score);
}

void text_marks(struct pen *pen, const struct record *record)
{
    static const char adjustment[] = "adjustment";
    size_t groups = record->status == STATUS_COMPILE_ERROR || record->status == STATUS_MISSING
                        ? 0
                        : record->group_count;
    bool adjusted = record_has_score(record) && (record->adjustment || record->adjustment_reason);
    size_t name_width = sizeof adjustment - 1;

    for (size_t i = 0; i < groups; i++)
        if (columns_of(bytes_of(record->groups[i].name)) > name_width)
            name_width = columns_of(bytes_of(record->groups[i].name));
    if (groups || adjusted)
        pen_end_line(pen);
    if (groups && record->status == STATUS_FAILED)
        write_full_groups(pen, record);
    for (size_t i = 0; i < groups; i++)
        if (record->status != STATUS_FAILED || !group_is_full(&record->groups[i]))
            write_group(pen, name_width, record, &record->groups[i]);
    if (record->penalty && record_has_score(record))
        write_correction(pen, name_width, "penalty", -record->penalty, PHRASE_PENALTY);
    if (adjusted)
        write_correction(pen, name_width, adjustment, record->adjustment,
                         record->adjustment_reason);
}
