#include "report/text/parts.h"

#include <stdlib.h>
#include <string.h>

#include "report/phrases.h"
#include "report/text/view.h"

enum { INDENT = 2 };

static bool is_next_step(const struct record *record, const char *text)
{
    return text && record->next_step && strcmp(record->next_step, text) == 0;
}

const struct finding *text_lead(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding->kind != FINDING_NOTE || is_next_step(record, finding->hint) ||
            is_next_step(record, finding->message))
            return finding;
    }
    for (size_t i = 0; i < record->findings.count; i++)
        if (record->findings.items[i].hint)
            return &record->findings.items[i];
    return NULL;
}

char *text_next_step(const struct record *record)
{
    const struct finding *lead = text_lead(record);

    if (record->status == STATUS_GRADER_ERROR && !record->next_step)
        return xstrdup("Run the check again once that is mended. If you cannot mend it, show this "
                       "message to your instructor.");
    if (record->hint.place.line)
        return phrase_hint(record);
    if (record->next_step && !(lead && is_next_step(record, lead->message)))
        return xstrdup(record->next_step);
    if (!lead)
        return NULL;
    return xstrdup(lead->hint ? lead->hint : "Mend the first problem above, and check again.");
}

void text_headline(struct pen *pen, const struct record *record, const struct report_style *style)
{
    char *result = phrase_mark(record), *verdict = phrase_verdict(record);
    bool is_clean = record->status == STATUS_PASSED && !phrase_fault(record);
    bool lost_marks = record->status != STATUS_PASSED && record_has_score(record);
    enum ink ink = is_clean ? INK_GOOD : lost_marks ? INK_BAD : INK_CAUTION;

    /* One case's share of the points means nothing, so it only passes or fails. */
    if (style->one_case && record_has_score(record))
        replace_string(&result, xstrdup(is_clean ? "PASS" : lost_marks ? "FAIL" : "FAULT"));
    if (style->one_case && is_clean)
        replace_string(&verdict, xstrdup("the one case passes"));
    pen_printf(pen, INK_STRONG, "%s: ", phrase_heading(record));
    pen_printf(pen, ink, "%s", result);
    pen_printf(pen, INK_PLAIN, " - ");
    pen_wrap(pen, INK_PLAIN, INDENT, verdict);
    free(result);
    free(verdict);
}

void text_walkthrough(struct pen *pen, const struct view *walkthrough)
{
    pen_end_line(pen);
    pen_wrap(pen, INK_ADVICE, 0, "What should happen, step by step:");
    text_view(pen, INDENT + 1, walkthrough);
}

char *text_hint_remark(const struct record *whole, const struct report_style *style)
{
    const struct record *record = record_lead_part(whole);
    /* A hint is an edit that makes the program compile, or pass every case. */
    bool fails_cases = record->cases.passed < record->cases.total &&
                       (record->status == STATUS_FAILED || record->status == STATUS_INCOMPLETE);
    bool may_help =
        fails_cases || (record->status == STATUS_COMPILE_ERROR && record->source_sha256);

    if (!may_help || record->hint.place.line || whole->hint.place.line)
        return NULL;
    if (record->hint.sought)
        return xstrdup("No hint: none of the small changes that were tried mends it.");
    return style->hint_command
               ? xasprintf("Stuck? `%s` looks for the line to change%s.", style->hint_command,
                           style->hint_is_sent
                               ? ", and may send your code to the course's language model"
                               : "")
               : NULL;
}
