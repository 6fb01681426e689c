/* It starts from the least that must be said. Each further part is then tried, the most useful
 * first, and is kept if the report still fits. */
#include "report/text/screen.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "report/text/finding.h"
#include "report/text/marks.h"
#include "report/text/parts.h"

enum { SCREEN_LINES = 24, LEAST_PROSE_LINES = 4, INDENT = 2 };

/* As in `struct finding_room`, 0 leaves a part out. */
struct layout {
    struct finding_room lead, other;
    size_t others; /* how many findings besides the lead */
    size_t next_step, marks, walkthrough;
};

struct screen {
    const struct record *record;
    const struct report_style *style;
    const struct finding *lead;
    char *next_step;
    struct layout layout;
};

static size_t write_others(struct pen *pen, const struct screen *screen)
{
    const struct findings *findings = &screen->record->findings;
    size_t shown = 0;

    for (size_t i = 0; i < findings->count && shown < screen->layout.others; i++) {
        if (&findings->items[i] == screen->lead)
            continue;
        if (shown++ == 0) {
            pen_end_line(pen);
            pen_wrap(pen, INK_FAINT, 0, screen->lead ? "For later:" : "");
        }
        text_finding(pen, screen->record, &findings->items[i], &screen->layout.other, NULL);
    }
    return shown;
}

static void write_footer(struct pen *pen, const struct screen *screen, size_t unseen)
{
    const char *verbose = screen->style->verbose_option;
    char *remark = text_hint_remark(screen->record, screen->style);
    struct buf text = {0};

    if (screen->record->walkthrough.count && !screen->layout.walkthrough)
        buf_printf(&text, "Add `%s` to see each step.", verbose);
    else if (unseen)
        buf_printf(&text, "Add `%s` for %zu more finding%s.", verbose, unseen, plural(unseen));
    else if (screen->record->findings.count)
        buf_printf(&text, "Add `%s` for more.", verbose);
    if (text.len && remark)
        buf_add_char(&text, text.len + strlen(remark) < pen->width ? ' ' : '\n');
    buf_add_string(&text, remark);
    if (text.len || screen->next_step)
        pen_end_line(pen);
    pen_wrap(pen, INK_FAINT, 0, buf_string(&text));
    free(remark);
    buf_release(&text);
}

static void write_screen(struct pen *pen, const struct screen *screen)
{
    const struct record *record = screen->record;
    const struct layout *layout = &screen->layout;
    size_t unseen = record->findings.count;

    text_headline(pen, record, screen->style);
    if (record_is_of_sheet(record) && record->group_count > 1)
        text_marks(pen, record, false);
    else if (layout->marks && !screen->style->one_case)
        text_marks_in_brief(pen, record);
    if (screen->lead) {
        pen_end_line(pen);
        text_finding(pen, record, screen->lead, &layout->lead, screen->next_step);
        unseen--;
    }
    if (layout->walkthrough && record->walkthrough.count)
        text_walkthrough(pen, &record->walkthrough);
    unseen -= write_others(pen, screen);
    write_footer(pen, screen, unseen);
    if (screen->next_step) {
        pen_printf(pen, INK_ADVICE, "Next step: ");
        pen_wrap_within(pen, INK_STRONG, INDENT, screen->next_step, layout->next_step);
    }
}

/* A line that is too long takes as many as the terminal wraps it to. */
static bool fits(const struct screen *screen, size_t width)
{
    struct buf text = {0};
    struct bytes line;
    size_t lines = 0;

    write_screen(&(struct pen){.out = &text, .width = width}, screen);
    for (struct bytes rest = buf_bytes(&text); bytes_next_line(&rest, &line);)
        lines += line.len ? (columns_of(line) + width - 1) / width : 1;
    buf_release(&text);
    return lines <= SCREEN_LINES;
}

/* Beside a fault, advice that costs nothing can wait. */
static bool has_urgent_other(const struct screen *screen, bool has_fault)
{
    const struct findings *findings = &screen->record->findings;

    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *other = &findings->items[i];
        bool is_advice = other->kind == FINDING_NOTE ||
                         (other->kind == FINDING_FUNCTION && finding_cost(other) == 0);

        if (other != screen->lead)
            return !has_fault || !is_advice;
    }
    return false;
}

static void fill(struct screen *screen, size_t width)
{
    enum { ALL = SCREEN_LINES, SOME = 3, MANY = 6 };
    struct layout *layout = &screen->layout;
    struct finding_room *lead = &layout->lead, *other = &layout->other;
    bool has_fault = screen->lead && screen->lead->kind != FINDING_NOTE;
    /* Without a fault the notes are all that there is, so they come whole. */
    size_t note_lines = has_fault ? 0 : ALL;
    const struct {
        size_t *part, room;
    } wishes[] = {
        {&lead->values, MANY},
        {&layout->next_step, ALL},
        {&lead->message, 2 * LEAST_PROSE_LINES},
        {&lead->view, 1},
        {&lead->example, 2},
        {&lead->steps, 2},
        {&lead->steps, SOME},
        {&lead->detail, SOME},
        {&lead->steps, SOME + 1},
        {&lead->passing_input, 1},
        {&lead->steps, SOME + 2},
        {&lead->steps, MANY},
        {&layout->walkthrough, 1},
        {&other->message, note_lines},
        {&other->hint, note_lines},
        {&layout->others, has_urgent_other(screen, has_fault)},
        {&layout->marks, 1},
        {&lead->calls, 1},
        {&lead->example, MANY},
        {&lead->detail, MANY},
        {&lead->steps, MANY + 2},
        {&lead->command, !screen->style->one_case},
        {&lead->hint, ALL},
        {&lead->message, ALL},
        {&lead->values, ALL},
        {&layout->others, 1},
        {&lead->steps, ALL},
        {&other->message, ALL},
        {&layout->others, 2},
        {&layout->others, SOME},
        {&lead->calls, SOME},
        {&lead->example, 2 * MANY},
        {&lead->detail, 2 * MANY},
        {&layout->others, MANY},
        {&other->source_line, 1},
        {&other->values, MANY},
    };

    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        size_t before = *wishes[i].part;

        if (wishes[i].room <= before)
            continue;
        *wishes[i].part = wishes[i].room;
        if (!fits(screen, width))
            *wishes[i].part = before;
    }
}

void text_screen(struct pen *pen, const struct record *record, const struct report_style *style)
{
    struct screen screen = {
        .record = record,
        .style = style,
        .lead = text_lead(record),
        .next_step = text_next_step(record),
        .layout.lead = {.message = LEAST_PROSE_LINES, .source_line = 1, .cost = !style->one_case},
        .layout.other = {.message = 2, .cost = !style->one_case},
        .layout.next_step = LEAST_PROSE_LINES,
    };

    fill(&screen, pen->width);
    write_screen(pen, &screen);
    free(screen.next_step);
}
