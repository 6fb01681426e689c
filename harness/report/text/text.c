/* The whole report: the mark, the groups, the first fault with the one next step, and the rest. */
#include "report/text/text.h"

#include <stdlib.h>

#include "report/escapes.h"
#include "report/phrases.h"
#include "report/text/finding.h"
#include "report/text/marks.h"
#include "report/text/parts.h"
#include "report/text/screen.h"

enum { INDENT = 2, DEFAULT_WIDTH = 80, MOST_FINDINGS = 30, MOST_REPAIR_LINES = 40 };

static void write_paragraph(struct pen *pen, const char *label, const char *text)
{
    pen_end_line(pen);
    pen_printf(pen, INK_ADVICE, "%s: ", label);
    pen_wrap(pen, INK_STRONG, INDENT, text);
}

static void write_lead(struct pen *pen, const struct record *record,
                       const struct report_style *style, const struct finding_room *room)
{
    const struct finding *lead = text_lead(record);
    char *step = text_next_step(record), *remark = text_hint_remark(record, style);

    if (record->status == STATUS_GRADER_ERROR)
        write_paragraph(pen, "What went wrong",
                        record->error ? record->error : "no cause was given");
    if (lead) {
        pen_end_line(pen);
        text_finding(pen, record, lead, room, step);
    }
    if (step)
        write_paragraph(pen, "Next step", step);
    pen_wrap(pen, INK_FAINT, 0, remark);
    free(remark);
    free(step);
}

static void write_other_findings(struct pen *pen, const struct record *record,
                                 const struct finding_room *room)
{
    const struct finding *lead = text_lead(record);
    size_t count = record->findings.count;

    for (size_t i = 0; i < count && i < MOST_FINDINGS; i++) {
        if (&record->findings.items[i] == lead)
            continue;
        pen_end_line(pen);
        text_finding(pen, record, &record->findings.items[i], room, NULL);
    }
    if (count > MOST_FINDINGS) {
        pen_printf(pen, INK_FAINT, "... and %zu more; --format json lists them all.",
                   count - MOST_FINDINGS);
        pen_end_line(pen);
    }
}

static void write_comments(struct pen *pen, const struct record *record)
{
    const struct comments *list = &record->comments;

    if (list->count) {
        pen_end_line(pen);
        pen_wrap(pen, INK_ADVICE, 0, "From your marker:");
    }
    for (const struct comment *it = list->items; it < list->items + list->count; it++) {
        char *words = comment_words(it), *place = phrase_place(record, &it->place);

        pen_pad(pen, INDENT);
        pen_printf(pen, INK_CAUTION, "%s%s", it->place.line ? place : "",
                   it->place.line ? ": " : "- ");
        pen_wrap(pen, INK_PLAIN, 2 * INDENT, words);
        if (it->source_line &&
            (it + 1 == list->items + list->count || !place_same_line(&it->place, &it[1].place)))
            text_source_line(pen, 2 * INDENT, it->place.line, it->source_line);
        free(place);
        free(words);
    }
}

static void write_whole(struct pen *pen, const struct record *record,
                        const struct report_style *style)
{
    struct finding_room room = whole_finding;
    char *method = phrase_method(record);

    room.cost = !style->one_case;
    room.for_editor = style->for_editor;
    text_headline(pen, record, style);
    if (!style->one_case)
        text_marks(pen, record, true);
    if (record->repair_diff) {
        write_paragraph(pen, "Repair", "your program was marked with this change:");
        pen_quote(&(struct pen){pen->out, pen->colour, room.quote_width, 0}, INDENT,
                  record->repair_diff, MOST_REPAIR_LINES);
    }
    write_comments(pen, record);
    write_lead(pen, record, style, &room);
    write_other_findings(pen, record, &room);
    if (record->walkthrough.count)
        text_walkthrough(pen, &record->walkthrough);
    if (method) {
        pen_end_line(pen);
        pen_write(pen, INK_FAINT, bytes_of(method));
        pen_end_line(pen);
    }
    free(method);
}

void report_text(const struct record *record, const struct report_style *style, struct buf *out)
{
    struct buf text = {0};
    struct pen pen = {&text, style->colour, style->width ? style->width : DEFAULT_WIDTH, 0};

    if (style->verbose_option && record->status != STATUS_GRADER_ERROR)
        text_screen(&pen, record, style);
    else
        write_whole(&pen, record, style);
    log_commands_defuse(buf_bytes(&text), ESCAPE_HEX, out);
    buf_release(&text);
}
