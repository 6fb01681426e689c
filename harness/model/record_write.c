#include "model/record_json.h"

static void set_string(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_string(text));
}

static void set_count(json_t *object, const char *key, size_t count)
{
    if (count)
        json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void set_flag(json_t *object, const char *key, bool flag)
{
    if (flag)
        json_object_set_new(object, key, json_true());
}

json_t *tenths_to_json(tenths value)
{
    return value % TENTHS_PER_POINT ? json_real((double)value / TENTHS_PER_POINT)
                                    : json_integer(value / TENTHS_PER_POINT);
}

static json_t *strings_to_json(const struct strlist *list)
{
    json_t *array = json_array();

    for (size_t i = 0; i < list->count; i++)
        json_array_append_new(array, json_string(list->items[i]));
    return array;
}

static json_t *table_to_json(const struct table *table)
{
    json_t *cells = json_array(), *marked = json_array(), *faint = json_array();

    for (size_t i = 0; i < table->rows * table->columns; i++) {
        json_array_append_new(cells, json_string(table->cells[i].text));
        if (table->cells[i].marked)
            json_array_append_new(marked, json_integer((json_int_t)i));
        if (table->cells[i].faint)
            json_array_append_new(faint, json_integer((json_int_t)i));
    }
    json_t *json =
        json_pack("{ss? sI so so so}", "caption", table->caption, "columns",
                  (json_int_t)table->columns, "cells", cells, "marked", marked, "faint", faint);
    set_string(json, "footer", table->footer);
    set_flag(json, "footer_marked", table->footer_marked);
    return json;
}

static void set_view(json_t *object, const char *key, const struct view *view)
{
    if (view->count == 0)
        return;
    json_t *tables = json_array();
    for (size_t i = 0; i < view->count; i++)
        json_array_append_new(tables, table_to_json(&view->tables[i]));
    json_object_set_new(object, key, tables);
}

static json_t *finding_to_json(const struct finding *finding)
{
    json_t *json = json_pack("{ss}", "kind", finding_kind_name(finding->kind));

    set_string(json, "message", finding->message);
    set_string(json, "hint", finding->hint);
    set_string(json, "diagnosis", finding->diagnosis);
    set_count(json, "line", finding->line);
    set_count(json, "column", finding->column);
    set_string(json, "source_line", finding->source_line);
    set_string(json, "detail", finding->detail);
    set_count(json, "count", finding->count);
    set_string(json, "case", finding->case_name);
    set_string(json, "input", finding->input);
    set_string(json, "expected", finding->expected);
    set_string(json, "actual", finding->actual);
    set_count(json, "lines_skipped", finding->lines_skipped);
    set_count(json, "differing_line", finding->differing_line);
    set_string(json, "command", finding->command);
    set_view(json, "view", &finding->view);
    return json;
}

static json_t *score_to_json(const struct record *record, tenths score)
{
    return record_has_score(record) ? tenths_to_json(score) : json_null();
}

static void set_marks(json_t *json, const struct record *record)
{
    json_t *groups = json_array();

    json_object_set_new(json, "score", score_to_json(record, record->score));
    json_object_set_new(json, "max_score", tenths_to_json(record->max_score));
    if (record->penalty)
        json_object_set_new(json, "penalty", tenths_to_json(record->penalty));
    if (record->adjustment || record->adjustment_reason)
        json_object_set_new(json, "adjustment",
                            json_pack("{so ss?}", "points", tenths_to_json(record->adjustment),
                                      "reason", record->adjustment_reason));
    json_object_set_new(json, "reading", json_pack("s?", record->reading));
    json_object_set_new(json, "cases",
                        json_pack("{sI sI sI}", "total", (json_int_t)record->cases.total, "passed",
                                  (json_int_t)record->cases.passed, "under_valgrind",
                                  (json_int_t)record->cases.under_valgrind));
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];
        json_t *item =
            json_pack("{ss so so sI sI}", "name", group->name, "score",
                      tenths_to_json(group->score), "max_score", tenths_to_json(group->max_score),
                      "total", (json_int_t)group->total, "passed", (json_int_t)group->passed);

        set_flag(item, "hidden", group->hidden);
        json_array_append_new(groups, item);
    }
    json_object_set_new(json, "groups", groups);
}

static void set_provenance(json_t *json, const struct record *record)
{
    set_string(json, "assignment", record->assignment);
    set_string(json, "source_name", record->source_name);
    set_string(json, "source_path", record->source_path);
    set_string(json, "source_sha256", record->source_sha256);
    json_object_set_new(json, "late", json_boolean(record->late));
    set_string(json, "submitted_at", record->submitted_at);
    if (!record->seed_withheld)
        json_object_set_new(json, "seed", json_integer((json_int_t)record->seed));
    json_object_set_new(json, "tools", strings_to_json(&record->tools));
    json_object_set_new(json, "containment", strings_to_json(&record->containment));
}

json_t *record_to_json(const struct record *record)
{
    json_t *json = json_pack("{si ss?}", "schema", RECORD_SCHEMA, "id", record->id);
    json_t *findings = json_array(), *attention = json_array();

    set_string(json, "name", record->name);
    set_string(json, "status", status_name(record->status));
    set_string(json, "error", record->error);
    set_marks(json, record);
    set_string(json, "next_step", record->next_step);
    for (size_t i = 0; i < record->findings.count; i++)
        json_array_append_new(findings, finding_to_json(&record->findings.items[i]));
    json_object_set_new(json, "findings", findings);
    set_view(json, "walkthrough", &record->walkthrough);
    set_provenance(json, record);
    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (record->attention[i])
            json_array_append_new(attention, json_string(attention_name((enum attention)i)));
    json_object_set_new(json, "attention", attention);
    json_object_set_new(json, "failed_cases", strings_to_json(&record->failed_cases));
    return json;
}

static int append_chunk(const char *chunk, size_t len, void *out)
{
    buf_add(out, (struct bytes){chunk, len});
    return 0;
}

void json_append(const json_t *json, bool indented, struct buf *out)
{
    size_t layout = indented ? JSON_INDENT(2) : JSON_COMPACT;

    json_dump_callback(json, append_chunk, out, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
}

void record_serialise(const struct record *record, bool indented, struct buf *out)
{
    json_t *json = record_to_json(record);

    json_append(json, indented, out);
    json_decref(json);
}
