/* The report that a student reads: the mark, one next step, then the reasons. */
#include <stdlib.h>

#include "base/text.h"
#include "report/log_commands.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/text_finding.h"
#include "report/text_view.h"

enum { INDENT = 2, DEFAULT_WIDTH = 80 };
/* A beginner mends one thing at a time, and a report should fit a screen. */
enum { FAULTS_EXPLAINED = 3, FAULTS_LISTED = 8, NOTES_LISTED = 4 };

static enum ink status_ink(const struct record *record)
{
    if (!record_has_score(record))
        return INK_CAUTION;
    return record->status == STATUS_PASSED ? INK_GOOD : INK_BAD;
}

static void write_headline(struct pen *pen, const struct record *record)
{
    char *mark = phrase_mark(record), *verdict = phrase_verdict(record);

    pen_printf(pen, INK_STRONG, "%s: ", phrase_source(record));
    pen_printf(pen, status_ink(record), "%s", mark);
    pen_printf(pen, INK_PLAIN, " - ");
    pen_wrap(pen, INK_PLAIN, INDENT, verdict);
    free(mark);
    free(verdict);
}

static void write_paragraph(struct pen *pen, const char *label, const char *text)
{
    pen_end_line(pen);
    pen_printf(pen, INK_ADVICE, "%s: ", label);
    pen_wrap(pen, INK_STRONG, INDENT, text);
}

struct mark_row {
    const char *sign; /* "ok", "FAIL" */
    enum ink ink;
    const char *name, *score, *max_score, *remark;
};

static void write_mark_row(struct pen *pen, size_t name_width, const struct mark_row *row)
{
    pen_pad(pen, INDENT);
    pen_printf(pen, row->ink, "%-6s", row->sign);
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
    } else if (group->score < group->max_score || group->passed < group->total) {
        row.sign = "FAIL";
        row.ink = INK_BAD;
    }
    write_mark_row(pen, name_width, &row);
    free(remark);
    free(tally);
}

static void write_correction(struct pen *pen, size_t name_width, const char *name, tenths points,
                             const char *reason)
{
    char *score = xasprintf("%s%s", points > 0 ? "+" : "", tenths_text(points).text);

    write_mark_row(pen, name_width,
                   &(struct mark_row){"", INK_PLAIN, name, score, "", reason ? reason : ""});
    free(score);
}

static void write_marks(struct pen *pen, const struct record *record)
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
    for (size_t i = 0; i < groups; i++)
        write_group(pen, name_width, record, &record->groups[i]);
    if (record->penalty && record_has_score(record))
        write_correction(pen, name_width, "penalty", -record->penalty, PHRASE_PENALTY);
    if (adjusted)
        write_correction(pen, name_width, adjustment, record->adjustment,
                         record->adjustment_reason);
}

static void write_folded(struct pen *pen, size_t count, size_t listed, const char *noun)
{
    if (count <= listed)
        return;
    pen_printf(pen, INK_FAINT, "... and %zu more %s%s; --format json lists them all.",
               count - listed, noun, plural(count - listed));
    pen_end_line(pen);
}

/* Returns how many there are. */
static size_t write_faults(struct pen *pen, const struct record *record)
{
    size_t count = 0;

    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding->kind == FINDING_NOTE || count++ >= FAULTS_LISTED)
            continue;
        if (count <= FAULTS_EXPLAINED + 1)
            pen_end_line(pen);
        enum finding_depth depth = count > FAULTS_EXPLAINED ? DEPTH_MESSAGE : DEPTH_ADVICE;
        if (count == 1 || (depth == DEPTH_ADVICE && finding->kind == FINDING_WRONG_OUTPUT))
            depth = DEPTH_EVIDENCE;
        text_finding(pen, record, finding, depth);
    }
    write_folded(pen, count, FAULTS_LISTED, "finding");
    return count;
}

static void write_notes(struct pen *pen, const struct record *record, bool beside_faults)
{
    /* One of an incomplete check's notes says what went unchecked. */
    bool incomplete = record->status == STATUS_INCOMPLETE;
    size_t count = 0, listed = incomplete ? record->findings.count : NOTES_LISTED;

    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding->kind != FINDING_NOTE || count++ >= listed)
            continue;
        if (count == 1)
            pen_end_line(pen);
        text_finding(pen, record, finding,
                     beside_faults && !incomplete ? DEPTH_MESSAGE : DEPTH_ADVICE);
    }
    write_folded(pen, count, listed, "note");
}

static void write_walkthrough(struct pen *pen, const struct view *walkthrough)
{
    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, "What should happen, step by step:");
    pen_end_line(pen);
    text_view(pen, INDENT + 1, walkthrough);
}

static void write_method(struct pen *pen, const struct record *record)
{
    char *method = phrase_method(record);

    if (!method)
        return;
    pen_end_line(pen);
    pen_write(pen, INK_FAINT, bytes_of(method));
    pen_end_line(pen);
    free(method);
}

static void write_grader_error(struct pen *pen, const struct record *record)
{
    write_paragraph(pen, "What went wrong", record->error ? record->error : "no cause was given");
    write_paragraph(pen, "Next step",
                    "Run the check again once that is mended. If you cannot mend it, show this "
                    "message to your instructor.");
}

static void write_result(struct pen *pen, const struct record *record)
{
    if (record->next_step)
        write_paragraph(pen, "Next step", record->next_step);
    write_marks(pen, record);
    write_notes(pen, record, write_faults(pen, record) > 0);
    if (record->walkthrough.count)
        write_walkthrough(pen, &record->walkthrough);
    write_method(pen, record);
}

void report_text(const struct record *record, const struct report_style *style, struct buf *out)
{
    struct buf text = {0};
    struct pen pen = {&text, style->colour, style->width ? style->width : DEFAULT_WIDTH, 0};

    write_headline(&pen, record);
    if (record->status == STATUS_GRADER_ERROR)
        write_grader_error(&pen, record);
    else
        write_result(&pen, record);
    log_commands_defuse(buf_bytes(&text), ESCAPE_HEX, out);
    buf_release(&text);
}
