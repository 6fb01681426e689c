#include "report/text/finding.h"

#include <stdlib.h>
#include <string.h>

#include "report/diff.h"
#include "report/phrases.h"
#include "report/text/steps.h"
#include "report/text/view.h"

enum { INDENT = 2, INNER = 4, MOST_QUOTED_LINES = 40, WIDEST_QUOTE = 160, WIDEST_BESIDE = 30 };

const struct finding_room whole_finding = {
    .message = SIZE_MAX,
    .hint = SIZE_MAX,
    .source_line = 1,
    .values = SIZE_MAX,
    .calls = SIZE_MAX,
    .steps = SIZE_MAX,
    .detail = MOST_QUOTED_LINES,
    .example = MOST_QUOTED_LINES,
    .view = 1,
    .passing_input = 1,
    .command = 1,
    .cost = 1,
    .quote_width = WIDEST_QUOTE,
};

static bool is_advice(const struct finding *finding)
{
    return finding->kind == FINDING_NOTE || finding->kind == FINDING_FUNCTION;
}

static void write_label(struct pen *pen, const struct record *record, const struct finding *finding)
{
    enum ink ink = is_advice(finding) ? INK_CAUTION : INK_BAD;

    if (finding->part && !finding->place.line) {
        pen_printf(pen, ink, "%s: ", finding->part);
        return;
    }
    if (!finding->place.line) {
        pen_printf(pen, ink, "%s: ", is_advice(finding) ? phrase_kind(finding->kind) : "Problem");
        return;
    }
    char *place = phrase_place(record, &finding->place);
    pen_printf(pen, ink, "%s: ", place);
    if (finding->kind == FINDING_NOTE)
        pen_printf(pen, INK_PLAIN, "note: ");
    free(place);
}

/* A fault of the whole program goes on its first line, or the editor would show no problem. */
static void write_for_editor(struct pen *pen, const struct record *record,
                             const struct finding *finding, const char *cost)
{
    struct place first = place_at(finding->place.file, 1, 0);
    char *place = phrase_place(record, finding->place.line ? &finding->place : &first);
    char *message = xstrdup(finding->message);

    for (char *end = message; (end = strchr(end, '\n'));)
        *end = ' ';
    pen_printf(pen, INK_PLAIN, "%s: %s: %s", place,
               is_advice(finding) && !finding_cost(finding) ? "warning" : "error", message);
    if (cost)
        pen_printf(pen, INK_PLAIN, " %s", cost);
    pen_end_line(pen);
    free(message);
    free(place);
}

static void write_message(struct pen *pen, const struct record *record,
                          const struct finding *finding, const struct finding_room *room)
{
    /* Mending one compile error of several wins nothing back, so none is given a price. */
    bool has_price = room->cost && finding->kind != FINDING_COMPILE_ERROR;
    char *cost = has_price ? phrase_cost(record, finding) : NULL;

    if (cost)
        replace_printf(&cost, "(%s)", cost);
    if (room->for_editor && (finding->place.line || finding->kind != FINDING_NOTE)) {
        write_for_editor(pen, record, finding, cost);
    } else {
        write_label(pen, record, finding);
        pen_wrap_within(pen, INK_PLAIN, INDENT, finding->message, room->message);
        if (cost)
            pen_append(pen, INK_FAINT, INDENT, cost);
    }
    free(cost);
}

/* There is no caret: tools count columns in bytes, characters or tab stops, as they please. */
void text_source_line(struct pen *pen, size_t indent, size_t number, const char *text)
{
    struct bytes trimmed = bytes_trim(bytes_of(text));
    char *line = xstrndup(trimmed.data, trimmed.len);

    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    pen_pad(pen, indent);
    pen_printf(pen, INK_FAINT, "%zu | ", number);
    pen_excerpt(pen, INK_PLAIN, bytes_of(line), 0);
    pen_end_line(pen);
    free(line);
}

static void write_diff_row(struct pen *pen, const struct diff_row *row, int number_width)
{
    static const struct {
        const char *alone, *paired;
        enum ink ink;
    } sides[] = {
        [DIFF_BOTH] = {"", "", INK_FAINT},
        [DIFF_EXPECTED] = {"missing", "expected", INK_GOOD},
        [DIFF_ACTUAL] = {"extra", "yours", INK_BAD},
    };
    enum ink ink = sides[row->side].ink;

    pen_pad(pen, INNER);
    pen_printf(pen, ink, "%-9s", row->paired ? sides[row->side].paired : sides[row->side].alone);
    pen_printf(pen, INK_FAINT, "%*zu | ", number_width, row->number);
    size_t column = pen_excerpt(pen, ink, bytes_of(row->text), row->focus);
    pen_end_line(pen);
    if (row->paired && row->side == DIFF_ACTUAL)
        pen_wrap(pen, INK_BAD, column, "^");
}

/* A line is broken between two values, unless one alone is too long for it. */
static void write_values(struct pen *pen, const struct finding *finding,
                         const struct finding_room *room)
{
    size_t count = finding->value_count < room->values ? finding->value_count : room->values;

    if (count)
        pen_wrap(pen, INK_ADVICE, INDENT, "Here:");
    for (size_t i = 0; i < count; i++) {
        char *text = phrase_value(&finding->values[i]);

        append_printf(&text, "%s", i + 1 < count ? "," : "");
        if (INNER + columns_of(bytes_of(text)) <= pen->width)
            pen_append(pen, INK_PLAIN, INNER, text);
        else
            pen_wrap_within(pen, INK_PLAIN, INNER, text, room->message);
        free(text);
    }
}

static void write_calls(struct pen *pen, const struct record *record, const struct finding *finding,
                        const struct finding_room *room)
{
    for (size_t i = 0; i < finding->call_count && i < room->calls; i++) {
        char *call = phrase_call(record, &finding->calls[i]);

        pen_pad(pen, INDENT);
        pen_wrap_within(pen, INK_PLAIN, INNER, call, room->message);
        free(call);
    }
}

static void write_quote(struct pen *pen, size_t indent, const char *text, size_t most,
                        const struct finding_room *room)
{
    struct pen wide = {pen->out, pen->colour, room->quote_width ? room->quote_width : pen->width,
                       0};

    pen_quote(&wide, indent, text, most);
}

static void write_stream(struct pen *pen, const char *label, const char *text,
                         const struct finding_room *room)
{
    pen_pad(pen, INDENT);
    pen_printf(pen, INK_PLAIN, "%s:%s", label, *text ? "" : " (nothing)");
    pen_end_line(pen);
    write_quote(pen, INNER, text, room->example, room);
}

/* With few rows, the difference has them before its context does. A pair is never parted. */
static void write_diff(struct pen *pen, const struct diff *diff, size_t most)
{
    enum { ROWS_BEFORE_CONTEXT = 4 };
    bool has_context = most >= diff->count || most >= diff->first + ROWS_BEFORE_CONTEXT;
    size_t start = has_context ? 0 : diff->first, last_number = 0;
    size_t end = diff->count - start > most ? start + most : diff->count;
    bool more = diff->more;

    if (end < diff->count && diff->rows[end].paired && diff->rows[end].side == DIFF_ACTUAL)
        end++;
    for (size_t i = 0; i < diff->count; i++) {
        more |= i >= end && diff->rows[i].side != DIFF_BOTH;
        if (diff->rows[i].number > last_number)
            last_number = diff->rows[i].number;
    }
    pen_wrap(pen, INK_PLAIN, INDENT, "Output (" DIFF_LEGEND "):");
    for (size_t i = start; i < end; i++)
        write_diff_row(pen, &diff->rows[i], snprintf(NULL, 0, "%zu", last_number));
    if (more)
        pen_wrap(pen, INK_FAINT, INNER, "... and more lines differ");
}

static bool is_short_line(const char *text, size_t most)
{
    size_t len = strcspn(text, "\n");

    return len && len <= most && (!text[len] || !text[len + 1]) && !memchr(text, '\t', len);
}

/* Two short inputs stand side by side, so that the eye finds what differs. */
static void write_inputs(struct pen *pen, const struct finding *finding,
                         const struct finding_room *room)
{
    static const char label[] = "A similar input that your program gets right";
    const char *passing = room->passing_input ? finding->passing_input : NULL;
    size_t column = pen->width > sizeof label + INNER ? pen->width - sizeof label - INNER : 0;

    column = column < WIDEST_BESIDE ? column : WIDEST_BESIDE;
    if (passing && column > 3 * INNER && is_short_line(finding->input, column - 2 * INNER) &&
        is_short_line(passing, sizeof label - INNER)) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_PLAIN, "%-*s%s:", (int)column, "Input:", label);
        pen_end_line(pen);
        for (size_t side = 0; side < 2; side++) {
            pen_pad(pen, INNER + side * column);
            pen_printf(pen, INK_FAINT, "| ");
            pen_write(pen, INK_PLAIN, bytes_line(bytes_of(side ? passing : finding->input), 1));
        }
        pen_end_line(pen);
        return;
    }
    write_stream(pen, "Input", finding->input, room);
    if (passing)
        write_stream(pen, label, passing, room);
}

static void write_streams(struct pen *pen, const struct finding *finding,
                          const struct finding_room *room)
{
    struct diff diff = diff_of(finding);

    if (finding->input && (*finding->input || !finding->command_line))
        write_inputs(pen, finding, room);
    if (diff.count)
        write_diff(pen, &diff, room->example);
    else if (finding->actual)
        write_stream(pen, "Your output", finding->actual, room);
    diff_release(&diff);
}

static void write_command(struct pen *pen, enum ink ink, const char *label, const char *command)
{
    pen_pad(pen, INDENT);
    pen_write(pen, ink, bytes_of(label));
    pen_command(pen, INNER, command);
}

static void write_example(struct pen *pen, const struct finding *finding,
                          const struct finding_room *room)
{
    if (finding->case_name) {
        char *heading = xasprintf("An example, from the case '%s':", finding->case_name);

        pen_wrap(pen, INK_FAINT, INDENT, heading);
        free(heading);
    }
    if (finding->command_line)
        write_command(pen, INK_PLAIN, "Command line:", finding->command_line);
    if (room->view && finding->view.count)
        text_view(pen, INNER - 1, &finding->view);
    else
        write_streams(pen, finding, room);
}

void text_finding(struct pen *pen, const struct record *record, const struct finding *finding,
                  const struct finding_room *room, const char *next_step)
{
    write_message(pen, record, finding, room);
    if (room->source_line && finding->place.line && finding->source_line)
        text_source_line(pen, INDENT, finding->place.line, finding->source_line);
    write_values(pen, finding, room);
    write_calls(pen, record, finding, room);
    if (room->detail && finding->detail)
        write_quote(pen, INDENT, finding->detail, room->detail, room);
    if (room->example || (room->view && finding->view.count))
        write_example(pen, finding, room);
    text_steps(pen, &finding->steps, room->steps);
    if (room->command && finding->command)
        write_command(pen, INK_ADVICE, "Run it again:", finding->command);
    if (room->hint && finding->hint && !(next_step && strcmp(next_step, finding->hint) == 0)) {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_ADVICE, "Try: ");
        pen_wrap_within(pen, INK_PLAIN, INNER, finding->hint, room->hint);
    }
}
