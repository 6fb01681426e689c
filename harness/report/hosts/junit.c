/* JUnit XML, as GitLab and Jenkins read it. */
#include <stdlib.h>
#include <string.h>

#include "report/escapes.h"
#include "report/hosts/hosts.h"
#include "report/hosts/scorecard.h"

static void add_attribute(struct buf *xml, const char *name, const char *value)
{
    buf_printf(xml, " %s=\"", name);
    markup_add_text(xml, value);
    buf_add_char(xml, '"');
}

static size_t count_of(const struct scorecard *card, enum item_state state)
{
    size_t count = 0;

    for (size_t i = 0; i < card->count; i++)
        count += card->items[i].state == state;
    return count;
}

static void add_counts(struct buf *xml, const struct scorecard *card)
{
    buf_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", card->count,
               count_of(card, ITEM_FAILED), count_of(card, ITEM_ERROR));
}

static void add_property(struct buf *xml, const char *name, const char *value)
{
    buf_printf(xml, "      <property name=\"%s\"", name);
    add_attribute(xml, "value", value);
    buf_add_string(xml, "/>\n");
}

static void add_properties(struct buf *xml, const struct record *record)
{
    buf_add_string(xml, "    <properties>\n");
    add_property(xml, "status", status_name(record->status));
    if (record_has_score(record))
        add_property(xml, "score", tenths_text(record->score).text);
    add_property(xml, "max_score", tenths_text(record->max_score).text);
    buf_add_string(xml, "    </properties>\n");
}

/* GitLab shows only an element's text, so the remark stands there as well as in `message`. */
static void add_outcome(struct buf *xml, const struct score_item *item, const char *report)
{
    static const char *const elements[] = {[ITEM_PASSED] = "system-out",
                                           [ITEM_FAILED] = "failure",
                                           [ITEM_ERROR] = "error",
                                           [ITEM_SKIPPED] = "skipped"};

    buf_printf(xml, "      <%s", elements[item->state]);
    if (item->state != ITEM_PASSED)
        add_attribute(xml, "message", item->remark);
    buf_add_char(xml, '>');
    markup_add_text(xml, item->remark);
    if (report) {
        buf_add_string(xml, "\n\n");
        markup_add_text(xml, report);
    }
    buf_printf(xml, "</%s>\n", elements[item->state]);
}

static void add_cases(struct buf *xml, const struct record *record, const struct scorecard *card)
{
    enum { MOST_COPIES = 10 };
    char *report = host_report(record), *class_name = xstrdup(record->id);
    size_t copies = 0;

    /* Jenkins would split it into a package and a class. */
    for (char *dot = class_name; (dot = strchr(dot, '.'));)
        *dot = '_';
    for (size_t i = 0; i < card->count; i++) {
        const struct score_item *item = &card->items[i];
        /* A host shows one test at a time, and the student may open any that failed. */
        bool explain = item->state == ITEM_FAILED || item->state == ITEM_ERROR ||
                       (i == 0 && record->status == STATUS_PASSED);

        buf_add_string(xml, "    <testcase");
        add_attribute(xml, "classname", class_name);
        add_attribute(xml, "name", item->name);
        if (record->source_path)
            add_attribute(xml, "file", record->source_path);
        buf_add_string(xml, ">\n");
        add_outcome(xml, item, explain && copies++ < MOST_COPIES ? report : NULL);
        buf_add_string(xml, "    </testcase>\n");
    }
    free(class_name);
    free(report);
}

int report_junit(const struct record *record, const struct report_style *style, struct buf *out,
                 struct error *err)
{
    struct scorecard card = scorecard_of(record);
    struct buf xml = {0};

    (void)style, (void)err;
    buf_add_string(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_counts(&xml, &card);
    buf_add_string(&xml, ">\n  <testsuite");
    add_attribute(&xml, "name", record->id);
    add_counts(&xml, &card);
    buf_printf(&xml, " skipped=\"%zu\">\n", count_of(&card, ITEM_SKIPPED));
    add_properties(&xml, record);
    add_cases(&xml, record, &card);
    buf_add_string(&xml, "  </testsuite>\n</testsuites>\n");
    log_commands_defuse(buf_bytes(&xml), ESCAPE_XML, out);
    buf_release(&xml);
    scorecard_release(&card);
    return 0;
}
