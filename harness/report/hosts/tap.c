/* TAP version 13, within the part of YAML that `prove` knows. */
#include <stdlib.h>
#include <string.h>

#include "report/escapes.h"
#include "report/hosts/hosts.h"
#include "report/hosts/scorecard.h"

/* On one line, with a backslash before each character of `special`. */
static void add_escaped(struct buf *tap, const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text))
            buf_add_char(tap, '\\');
        if (*text == '\n')
            buf_add_string(tap, "\\n");
        else
            buf_add_char(tap, *text);
    }
}

static void add_test(struct buf *tap, size_t number, const struct score_item *item)
{
    bool ok = item->state == ITEM_PASSED || item->state == ITEM_SKIPPED;

    buf_printf(tap, "%s %zu - ", ok ? "ok" : "not ok", number);
    add_escaped(tap, item->name, "\\#");
    if (item->state == ITEM_SKIPPED) {
        buf_add_string(tap, " # SKIP ");
        add_escaped(tap, item->remark, "\\#");
    }
    buf_add_char(tap, '\n');
    if (ok)
        return;
    buf_add_string(tap, "  ---\n  message: \"");
    add_escaped(tap, item->remark, "\\\"");
    buf_printf(tap, "\"\n  severity: %s\n  ...\n", item->state == ITEM_ERROR ? "error" : "fail");
}

static void add_comments(struct buf *tap, const char *text)
{
    struct bytes rest = bytes_of(text), line;

    while (bytes_next_line(&rest, &line))
        buf_printf(tap, "#%s%.*s\n", line.len ? " " : "", (int)line.len, line.data);
}

int report_tap(const struct record *record, const struct report_style *style, struct buf *out,
               struct error *err)
{
    struct scorecard card = scorecard_of(record);
    char *report = host_report(record);
    struct buf tap = {0};

    (void)style, (void)err;
    buf_printf(&tap, "TAP version 13\n1..%zu\n", card.count);
    for (size_t i = 0; i < card.count; i++)
        add_test(&tap, i + 1, &card.items[i]);
    add_comments(&tap, report);
    if (record->status == STATUS_GRADER_ERROR)
        buf_add_string(&tap, "Bail out! The grader failed, so there is no mark.\n");
    log_commands_defuse(buf_bytes(&tap), ESCAPE_HEX, out);
    buf_release(&tap);
    free(report);
    scorecard_release(&card);
    return 0;
}
