#include "report/hosts/markdown.h"

#include <stdlib.h>
#include <string.h>

#include "report/hosts/hosts.h"
#include "report/hosts/scorecard.h"
#include "report/phrases.h"
#include "report/text/finding.h"
#include "report/text/parts.h"

enum { MOST_FINDINGS = 12, MOST_ROWS = 30, PROSE_LIMIT = 1000, BLOCK_LIMIT = 4000, WIDTH = 100 };

/* On one line, and with nothing that could start markup, a link or a mention. */
static void add_prose(struct buf *out, const char *whole)
{
    char *text = host_text(whole, PROSE_LIMIT);

    for (const char *at = text; *at; at++) {
        if (*at == '<' || *at == '&') {
            buf_add_string(out, *at == '<' ? "&lt;" : "&amp;");
            continue;
        }
        if (strchr("\\`*_[]>|#~$@", *at) || (*at == ':' && at[1] != ' '))
            buf_add_char(out, '\\');
        buf_add(out, *at == '\n' ? bytes_of(" ") : (struct bytes){at, 1});
    }
    free(text);
}

static void add_paragraph(struct buf *out, const char *label, const char *text)
{
    buf_printf(out, "\n**%s:** ", label);
    add_prose(out, text);
    buf_add_char(out, '\n');
}

/* The fence is longer than any run of backticks within, so nothing can close it early. */
static void add_block(struct buf *out, const char *whole)
{
    char *text = host_text(whole, BLOCK_LIMIT);
    struct buf fence = {0};

    buf_add_string(&fence, "```");
    while (strstr(text, buf_string(&fence)))
        buf_add_char(&fence, '`');
    buf_printf(out, "\n%stext\n%s%s\n", buf_string(&fence), text, buf_string(&fence));
    buf_release(&fence);
    free(text);
}

static void add_table(struct buf *out, const struct record *record)
{
    static const char *const results[] = {[ITEM_PASSED] = "✅ passed",
                                          [ITEM_FAILED] = "❌ failed",
                                          [ITEM_ERROR] = "⚠️ error",
                                          [ITEM_SKIPPED] = "❔ skipped"};
    struct scorecard card = scorecard_of(record);

    buf_add_string(out, "\n| Test | Result | Detail |\n|---|---|---|\n");
    for (size_t i = 0; i < card.count && i < MOST_ROWS; i++) {
        buf_add_string(out, "| ");
        add_prose(out, card.items[i].name);
        buf_printf(out, " | %s | ", results[card.items[i].state]);
        add_prose(out, card.items[i].remark);
        buf_add_string(out, " |\n");
    }
    if (card.count > MOST_ROWS)
        buf_printf(out, "| and %zu more | | |\n", card.count - MOST_ROWS);
    scorecard_release(&card);
}

static void add_findings(struct buf *out, const struct record *record)
{
    size_t count = record->findings.count;
    char *step = text_next_step(record);

    if (step && !text_lead(record))
        add_paragraph(out, "Next step", step);
    for (size_t i = 0; i < count && i < MOST_FINDINGS; i++) {
        struct buf text = {0};

        text_finding(&(struct pen){.out = &text, .width = WIDTH}, record,
                     &record->findings.items[i], &whole_finding, step);
        add_block(out, buf_string(&text));
        buf_release(&text);
        if (step && &record->findings.items[i] == text_lead(record))
            add_paragraph(out, "Next step", step);
    }
    free(step);
    if (count > MOST_FINDINGS)
        buf_printf(out, "\nAnd %zu more.\n", count - MOST_FINDINGS);
}

void markdown_report(const struct record *record, struct buf *out)
{
    char *mark = phrase_mark(record), *verdict = phrase_verdict(record);
    char *method = phrase_method(record);

    buf_printf(out, "## %s - ", mark);
    add_prose(out, verdict);
    buf_add_char(out, '\n');
    add_findings(out, record);
    add_table(out, record);
    if (method)
        add_paragraph(out, "How it ran", method);
    free(method);
    free(verdict);
    free(mark);
}
