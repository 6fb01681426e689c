/* The report that a student reads: the mark, the first fault with the one next step, the groups,
 * and then the rest. */
#include <stdlib.h>

#include "base/text.h"
#include "report/log_commands.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/text/finding.h"
#include "report/text/marks.h"
#include "report/text/view.h"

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

static void write_folded(struct pen *pen, size_t count, size_t listed, const char *noun)
{
    if (count <= listed)
        return;
    pen_printf(pen, INK_FAINT, "... and %zu more %s%s; --format json lists them all.",
               count - listed, noun, plural(count - listed));
    pen_end_line(pen);
}

static const struct finding *first_fault(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++)
        if (record->findings.items[i].kind != FINDING_NOTE)
            return &record->findings.items[i];
    return NULL;
}

static void write_other_faults(struct pen *pen, const struct record *record,
                               const struct finding *first)
{
    size_t count = 1;

    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding == first || finding->kind == FINDING_NOTE || count++ >= FAULTS_LISTED)
            continue;
        if (count <= FAULTS_EXPLAINED + 1)
            pen_end_line(pen);
        /* The others have a line to point to, but wrong output has only its example. */
        enum finding_depth depth =
            finding->kind == FINDING_WRONG_OUTPUT ? DEPTH_EVIDENCE : DEPTH_ADVICE;
        text_finding(pen, record, finding, count > FAULTS_EXPLAINED ? DEPTH_MESSAGE : depth);
    }
    write_folded(pen, count, FAULTS_LISTED, "finding");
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
    const struct finding *first = first_fault(record);

    if (text_next_step_stands_alone(record))
        write_paragraph(pen, "Next step", record->next_step);
    if (first) {
        pen_end_line(pen);
        text_finding(pen, record, first, DEPTH_EVIDENCE);
    }
    text_marks(pen, record);
    write_other_faults(pen, record, first);
    write_notes(pen, record, first != NULL);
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
