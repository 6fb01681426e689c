#include "model/record_json.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* A stored record may have been edited, so its strings are made printable again. */
static char *string_of(const json_t *value)
{
    return json_is_string(value) ? text_printable(bytes_of(json_string_value(value))) : NULL;
}

static char *string_or_empty(const json_t *value)
{
    return json_is_string(value) ? string_of(value) : xstrdup("");
}

static char *get_string(const json_t *object, const char *key)
{
    return string_of(json_object_get(object, key));
}

static size_t get_count(const json_t *object, const char *key)
{
    json_int_t value = json_integer_value(json_object_get(object, key));

    return value < 0 ? 0 : (size_t)value;
}

static bool get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static tenths get_tenths(const json_t *object, const char *key)
{
    const double largest = 1e7;
    double points = json_number_value(json_object_get(object, key));

    return (tenths)lround(fmax(-largest, fmin(points, largest)) * TENTHS_PER_POINT);
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static void get_strings(const json_t *object, const char *key, struct strlist *list)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        strlist_take(list, string_or_empty(json_array_get(array, i)));
}

static bool lists_index(const json_t *object, const char *key, size_t index)
{
    const json_t *array = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_integer_value(json_array_get(array, i)) == (json_int_t)index)
            return true;
    return false;
}

static void get_view(const json_t *object, const char *key, struct view *view)
{
    const json_t *tables = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *json = json_array_get(tables, i), *cells = json_object_get(json, "cells");
        size_t columns = get_count(json, "columns");
        size_t rows = columns ? json_array_size(cells) / columns : 0;
        struct table *table = view_add_table(view, NULL, rows, rows ? columns : 0);

        table->caption = string_or_empty(json_object_get(json, "caption"));
        table->footer = get_string(json, "footer");
        table->footer_marked = get_flag(json, "footer_marked");
        for (size_t cell = 0; cell < rows * columns; cell++)
            table->cells[cell] =
                (struct cell){string_or_empty(json_array_get(cells, cell)),
                              lists_index(json, "marked", cell), lists_index(json, "faint", cell)};
    }
}

static void add_finding(const json_t *json, struct findings *list)
{
    struct finding *finding =
        findings_add(list, FINDING_NOTE, string_or_empty(json_object_get(json, "message")));

    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (is_text(json_object_get(json, "kind"), finding_kind_name((enum finding_kind)kind)))
            finding->kind = (enum finding_kind)kind;
    finding->hint = get_string(json, "hint");
    finding->diagnosis = get_string(json, "diagnosis");
    finding->line = get_count(json, "line");
    finding->column = get_count(json, "column");
    finding->source_line = get_string(json, "source_line");
    finding->detail = get_string(json, "detail");
    finding->count = get_count(json, "count");
    finding->case_name = get_string(json, "case");
    finding->input = get_string(json, "input");
    finding->expected = get_string(json, "expected");
    finding->actual = get_string(json, "actual");
    finding->lines_skipped = get_count(json, "lines_skipped");
    finding->differing_line = get_count(json, "differing_line");
    finding->command = get_string(json, "command");
    get_view(json, "view", &finding->view);
}

static void get_marks(const json_t *json, struct record *record)
{
    const json_t *cases = json_object_get(json, "cases"), *groups = json_object_get(json, "groups");
    const json_t *adjustment = json_object_get(json, "adjustment");

    record->score = get_tenths(json, "score");
    record->max_score = get_tenths(json, "max_score");
    record->penalty = get_tenths(json, "penalty");
    record->adjustment = get_tenths(adjustment, "points");
    record->adjustment_reason = get_string(adjustment, "reason");
    record->reading = get_string(json, "reading");
    record->cases.total = get_count(cases, "total");
    record->cases.passed = get_count(cases, "passed");
    record->cases.under_valgrind = get_count(cases, "under_valgrind");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);

        *APPEND(record->groups, record->group_count) = (struct group_result){
            .name = string_or_empty(json_object_get(group, "name")),
            .score = get_tenths(group, "score"),
            .max_score = get_tenths(group, "max_score"),
            .total = get_count(group, "total"),
            .passed = get_count(group, "passed"),
            .hidden = get_flag(group, "hidden"),
        };
    }
}

static void get_provenance(const json_t *json, struct record *record)
{
    record->assignment = get_string(json, "assignment");
    record->source_name = get_string(json, "source_name");
    record->source_path = get_string(json, "source_path");
    record->source_sha256 = get_string(json, "source_sha256");
    record->late = get_flag(json, "late");
    record->submitted_at = get_string(json, "submitted_at");
    record->seed = (uint64_t)json_integer_value(json_object_get(json, "seed"));
    record->seed_withheld = !json_object_get(json, "seed");
    get_strings(json, "tools", &record->tools);
    get_strings(json, "containment", &record->containment);
}

static bool get_status(const json_t *json, struct record *record)
{
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (is_text(json_object_get(json, "status"), status_name((enum status)status))) {
            record->status = (enum status)status;
            return !record_has_score(record) || json_is_number(json_object_get(json, "score"));
        }
    }
    return false;
}

int record_from_json(const json_t *json, struct record *record, struct error *err)
{
    const json_t *findings = json_object_get(json, "findings");
    const json_t *attention = json_object_get(json, "attention");

    *record = (struct record){.id = get_string(json, "id"), .name = get_string(json, "name")};
    if (get_count(json, "schema") != RECORD_SCHEMA)
        return fail_input(err, "the record has schema %zu, and this cgrade reads schema %d",
                          get_count(json, "schema"), RECORD_SCHEMA);
    if (!record->id || !get_status(json, record))
        return fail_input(err, "the record lacks an id, a known status or a score");
    record->error = get_string(json, "error");
    record->next_step = get_string(json, "next_step");
    get_marks(json, record);
    for (size_t i = 0; i < json_array_size(findings); i++)
        add_finding(json_array_get(findings, i), &record->findings);
    get_view(json, "walkthrough", &record->walkthrough);
    get_provenance(json, record);
    for (size_t i = 0; i < json_array_size(attention); i++)
        for (int reason = 0; reason < ATTENTION_COUNT; reason++)
            if (is_text(json_array_get(attention, i), attention_name((enum attention)reason)))
                record->attention[reason] = true;
    get_strings(json, "failed_cases", &record->failed_cases);
    return 0;
}

int record_parse(struct bytes text, struct record *record, struct error *err)
{
    json_error_t problem;
    json_t *json = json_loadb(text.data, text.len, 0, &problem);

    *record = (struct record){0};
    if (!json)
        return fail_input(err, "the record is not JSON: line %d: %s", problem.line, problem.text);
    int result = record_from_json(json, record, err);
    json_decref(json);
    return result;
}
