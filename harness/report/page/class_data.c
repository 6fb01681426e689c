#include "report/page/class_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/record_json.h"
#include "report/diff.h"
#include "report/phrases.h"

enum { SOURCE_LIMIT = 64 * 1024, FAILED_CASES_NAMED = 12, HASH_DIGITS = 16 };

static void set_owned(json_t *object, const char *key, char *text)
{
    if (text)
        json_object_set_new(object, key, json_string(text));
    free(text);
}

static void add_to(json_t *object, const char *key, json_int_t amount)
{
    json_t *total = json_object_get(object, key);

    if (total)
        json_integer_set(total, json_integer_value(total) + amount);
    else
        json_object_set_new(object, key, json_integer(amount));
}

json_t *class_data_start(void)
{
    json_t *titles = json_object();

    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        json_object_set_new(titles, finding_kind_name((enum finding_kind)kind),
                            json_string(phrase_kind((enum finding_kind)kind)));
    return json_pack("{s[] s{} s{} s{} s{} so ss}", "rows", "misconceptions", "failed_cases",
                     "earned", "offered", "kind_titles", titles, "diff_legend", DIFF_LEGEND);
}

static json_t *row_of(const struct record *record)
{
    json_t *kinds = json_array(), *attention = json_array();
    json_t *row = json_pack("{ss ss* ss so so sI sI sb sb so so}", "id", record->id, "name",
                            record->name, "status", status_name(record->status), "score",
                            record_has_score(record) ? tenths_to_json(record->score) : json_null(),
                            "max_score", tenths_to_json(record->max_score), "passed",
                            (json_int_t)record->cases.passed, "total",
                            (json_int_t)record->cases.total, "late", record->late, "adjusted",
                            record->adjustment != 0, "kinds", kinds, "attention", attention);

    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding->kind != FINDING_NOTE &&
            finding == findings_find(&record->findings, finding->kind))
            json_array_append_new(kinds, json_string(finding_kind_name(finding->kind)));
        if (finding->diagnosis)
            json_object_set_new(row, "diagnosis", json_string(finding->diagnosis));
    }
    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (record->attention[i])
            json_array_append_new(attention, json_string(attention_name((enum attention)i)));
    if (record->attention[ATTENTION_IDENTICAL] && record->source_sha256)
        set_owned(row, "hash", xasprintf("%.*s", HASH_DIGITS, record->source_sha256));
    return row;
}

void class_data_add(json_t *summary, const struct record *record)
{
    json_array_append_new(json_object_get(summary, "rows"), row_of(record));
    for (size_t i = 0; i < record->findings.count; i++) {
        const struct finding *finding = &record->findings.items[i];

        if (finding->diagnosis)
            json_object_set_new(json_object_get(summary, "misconceptions"), finding->diagnosis,
                                json_string(finding->message));
    }
    /* A program that never ran says nothing of which cases and groups are hard. */
    if (record->status != STATUS_PASSED && record->status != STATUS_FAILED)
        return;
    for (size_t i = 0; i < record->failed_cases.count; i++)
        add_to(json_object_get(summary, "failed_cases"), record->failed_cases.items[i], 1);
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];

        add_to(json_object_get(summary, "earned"), group->name, group->score);
        add_to(json_object_get(summary, "offered"), group->name, group->max_score);
    }
}

/* A view or a diff says what the two outputs do, in less room. */
static void replace_outputs(json_t *json, const struct finding *finding)
{
    static const char *const sides[] = {
        [DIFF_BOTH] = "both", [DIFF_EXPECTED] = "expected", [DIFF_ACTUAL] = "actual"};
    struct diff diff = finding->view.count ? (struct diff){0} : diff_of(finding);
    json_t *rows = json_array();

    for (size_t i = 0; i < diff.count; i++)
        json_array_append_new(rows, json_pack("{ss sI ss sb}", "side", sides[diff.rows[i].side],
                                              "number", (json_int_t)diff.rows[i].number, "text",
                                              diff.rows[i].text, "paired", diff.rows[i].paired));
    if (diff.count)
        json_object_set_new(json, "diff", json_pack("{sO sb}", "rows", rows, "more", diff.more));
    if (diff.count || finding->view.count)
        json_object_del(json, "actual");
    json_object_del(json, "expected");
    json_decref(rows);
    diff_release(&diff);
}

static void shorten_failed_cases(json_t *json, const struct strlist *failed)
{
    json_t *named = json_array();

    for (size_t i = 0; i < failed->count && i < FAILED_CASES_NAMED; i++)
        json_array_append_new(named, json_string(failed->items[i]));
    json_object_set_new(json, "failed_cases", named);
    json_object_set_new(json, "failed_count", json_integer((json_int_t)failed->count));
}

static char *replay_command(const struct record *record)
{
    struct buf command = {0};

    buf_printf(&command, "cgrade replay . %s", record->id[0] == '-' ? "-- " : "");
    text_add_shell_word(&command, record->id);
    return buf_detach(&command);
}

json_t *class_data_student(const struct record *record, struct bytes source)
{
    json_t *json = record_to_json(record);

    for (size_t i = 0; i < record->findings.count; i++)
        replace_outputs(json_array_get(json_object_get(json, "findings"), i),
                        &record->findings.items[i]);
    for (size_t i = 0; i < record->group_count; i++)
        set_owned(json_array_get(json_object_get(json, "groups"), i), "remark",
                  phrase_group(record, &record->groups[i]));
    shorten_failed_cases(json, &record->failed_cases);
    /* As a string, since JavaScript's numbers hold only 53 bits. */
    if (!record->seed_withheld)
        set_owned(json, "seed", xasprintf("%llu", (unsigned long long)record->seed));
    set_owned(json, "replay", replay_command(record));
    set_owned(json, "source", text_printable(bytes_slice(source, 0, SOURCE_LIMIT)));
    json_object_set_new(json, "source_cut", json_boolean(source.len > SOURCE_LIMIT));
    return json;
}
