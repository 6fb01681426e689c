#include "report/text/finding.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "report/diff.h"
#include "report/phrases.h"
#include "report/text/view.h"

enum { INDENT = 2, INNER = 4, MOST_QUOTED_LINES = 10 };

static void write_message(struct pen *pen, const struct record *record,
                          const struct finding *finding)
{
    bool is_advice = finding->kind == FINDING_NOTE || finding->kind == FINDING_FUNCTION;
    enum ink ink = is_advice ? INK_CAUTION : INK_BAD;

    if (finding->place.line)
        pen_printf(pen, ink, "%s:%zu: ", phrase_source(record), finding->place.line);
    else
        pen_printf(pen, ink, "%s: ", is_advice ? phrase_kind(finding->kind) : "Problem");
    if (finding->place.line && finding->kind == FINDING_NOTE)
        pen_printf(pen, INK_PLAIN, "note: ");
    pen_wrap(pen, INK_PLAIN, INDENT, finding->message);
}

static void write_caret(struct pen *pen, size_t column)
{
    pen_pad(pen, column);
    pen_printf(pen, INK_BAD, "^");
    pen_end_line(pen);
}

/* There is no caret: tools count columns in bytes, characters or tab stops, as they please. */
static void write_source_line(struct pen *pen, const struct finding *finding)
{
    struct bytes trimmed = bytes_trim(bytes_of(finding->source_line));
    char *line = xstrndup(trimmed.data, trimmed.len);

    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    pen_pad(pen, INDENT);
    pen_printf(pen, INK_FAINT, "%zu | ", finding->place.line);
    pen_excerpt(pen, INK_PLAIN, bytes_of(line), 0);
    pen_end_line(pen);
    free(line);
}

static void write_quoted(struct pen *pen, const char *label, const char *text)
{
    pen_pad(pen, INDENT);
    pen_printf(pen, INK_PLAIN, "%s:%s", label, *text ? "" : " (nothing)");
    pen_end_line(pen);
    pen_quote(pen, INNER, text, MOST_QUOTED_LINES);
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
        write_caret(pen, column);
}

static void write_diff(struct pen *pen, const struct diff *diff)
{
    size_t last_number = 0;

    for (size_t i = 0; i < diff->count; i++)
        if (diff->rows[i].number > last_number)
            last_number = diff->rows[i].number;
    pen_wrap(pen, INK_PLAIN, INDENT, "Output (" DIFF_LEGEND "):");
    for (size_t i = 0; i < diff->count; i++)
        write_diff_row(pen, &diff->rows[i], snprintf(NULL, 0, "%zu", last_number));
    if (diff->more)
        pen_wrap(pen, INK_FAINT, INNER, "... and more lines differ");
}

static void write_streams(struct pen *pen, const struct finding *finding)
{
    struct diff diff = diff_of(finding);

    if (finding->input)
        write_quoted(pen, "Input", finding->input);
    if (diff.count)
        write_diff(pen, &diff);
    else if (finding->actual)
        write_quoted(pen, "Your output", finding->actual);
    diff_release(&diff);
}

static void write_case(struct pen *pen, const struct finding *finding)
{
    pen_end_line(pen);
    pen_pad(pen, INDENT);
    pen_printf(pen, INK_FAINT, "An example");
    if (finding->case_name)
        pen_printf(pen, INK_FAINT, ", from the case '%s'", finding->case_name);
    pen_printf(pen, INK_FAINT, ":");
    pen_end_line(pen);
}

static void write_evidence(struct pen *pen, const struct finding *finding)
{
    if (finding->view.count || finding->input)
        write_case(pen, finding);
    if (finding->view.count)
        text_view(pen, INNER - 1, &finding->view);
    else
        write_streams(pen, finding);
}

/* Never wrapped or cut, so that it can be pasted. */
static void write_command(struct pen *pen, const char *command)
{
    static const char label[] = "Run it again: ";

    pen_pad(pen, INDENT);
    pen_printf(pen, INK_ADVICE, "%s", label);
    if (pen->column + columns_of(bytes_of(command)) > pen->width) {
        pen_end_line(pen);
        pen_pad(pen, INNER);
    }
    pen_write(pen, INK_PLAIN, bytes_of(command));
    pen_end_line(pen);
}

static bool is_next_step(const struct record *record, const struct finding *finding,
                         const char *text)
{
    return finding == record->findings.items && finding->kind != FINDING_NOTE && text &&
           record->next_step && strcmp(record->next_step, text) == 0;
}

bool text_next_step_stands_alone(const struct record *record)
{
    const struct finding *first = record->findings.items;

    if (record->findings.count == 0)
        return record->next_step != NULL;
    return record->next_step && !is_next_step(record, first, first->hint) &&
           !is_next_step(record, first, first->message);
}

static void write_hint(struct pen *pen, const struct record *record, const struct finding *finding)
{
    bool leads = is_next_step(record, finding, finding->hint);

    if (leads) {
        pen_end_line(pen);
        pen_printf(pen, INK_ADVICE, "Next step: ");
    } else {
        pen_pad(pen, INDENT);
        pen_printf(pen, INK_ADVICE, "Hint: ");
    }
    pen_wrap(pen, leads ? INK_STRONG : INK_PLAIN, INDENT, finding->hint);
}

void text_finding(struct pen *pen, const struct record *record, const struct finding *finding,
                  enum finding_depth depth)
{
    write_message(pen, record, finding);
    if (depth == DEPTH_MESSAGE)
        return;
    if (finding->place.line && finding->source_line)
        write_source_line(pen, finding);
    if (finding->detail)
        pen_quote(pen, INDENT, finding->detail, MOST_QUOTED_LINES);
    if (finding->hint)
        write_hint(pen, record, finding);
    if (depth == DEPTH_EVIDENCE)
        write_evidence(pen, finding);
    if (finding->command)
        write_command(pen, finding->command);
}
