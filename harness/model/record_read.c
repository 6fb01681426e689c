#include "model/record_json.h"

#include <math.h>
#include <string.h>

tenths json_get_tenths(const json_t *object, const char *key)
{
    const double largest = 1e7;
    double points = json_number_value(json_object_get(object, key));

    return (tenths)lround(fmax(-largest, fmin(points, largest)) * TENTHS_PER_POINT);
}

static struct deduction get_deduction(const json_t *json, const char *key)
{
    const json_t *deduction = json_object_get(json, key);

    return (struct deduction){json_get_tenths(deduction, "points"),
                              json_get_printable(deduction, "reason")};
}

static void get_marks(const json_t *json, struct record *record)
{
    const json_t *cases = json_object_get(json, "cases"), *groups = json_object_get(json, "groups");
    const json_t *adjustment = json_object_get(json, "adjustment");

    record->score = json_get_tenths(json, "score");
    record->max_score = json_get_tenths(json, "max_score");
    record->penalty = json_get_tenths(json, "penalty");
    record->late_penalty = get_deduction(json, "late_penalty");
    record->repair = get_deduction(json, "repair");
    record->repair_diff = json_get_printable(json, "repair_diff");
    record->adjustment = json_get_tenths(adjustment, "points");
    record->adjustment_reason = json_get_printable(adjustment, "reason");
    record->reading = json_get_printable(json, "reading");
    record->cases.total = json_get_count(cases, "total");
    record->cases.passed = json_get_count(cases, "passed");
    record->cases.under_valgrind = json_get_count(cases, "under_valgrind");
    record->cases.batched = json_get_count(cases, "batched");
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);

        *APPEND(record->groups, record->group_count) = (struct group_result){
            .name = json_printable(json_object_get(group, "name")),
            .score = json_get_tenths(group, "score"),
            .max_score = json_get_tenths(group, "max_score"),
            .total = json_get_count(group, "total"),
            .passed = json_get_count(group, "passed"),
            .hidden = json_get_flag(group, "hidden"),
            .by_hand = json_get_flag(group, "by_hand"),
            .awaited = json_get_flag(group, "awaited"),
            .comment = json_get_printable(group, "comment"),
        };
    }
}

static void get_provenance(const json_t *json, struct record *record)
{
    record->assignment = json_get_printable(json, "assignment");
    record->source_name = json_get_printable(json, "source_name");
    record->source_path = json_get_printable(json, "source_path");
    record->source_sha256 = json_get_printable(json, "source_sha256");
    record->late = json_get_flag(json, "late");
    record->submitted_at = json_get_printable(json, "submitted_at");
    record->seed = (uint64_t)json_integer_value(json_object_get(json, "seed"));
    record->seed_withheld = !json_object_get(json, "seed");
    json_get_printables(json, "tools", &record->tools);
    json_get_printables(json, "containment", &record->containment);
}

static bool get_status(const json_t *json, struct record *record)
{
    for (int status = 0; status < STATUS_COUNT; status++) {
        if (json_is_text(json_object_get(json, "status"), status_name((enum status)status))) {
            record->status = (enum status)status;
            return !record_has_score(record) || json_is_number(json_object_get(json, "score"));
        }
    }
    return false;
}

void attention_from_json(const json_t *json, bool *attention)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        for (int reason = 0; reason < ATTENTION_COUNT; reason++)
            attention[reason] |=
                json_is_text(json_array_get(json, i), attention_name((enum attention)reason));
}

int record_from_json(const json_t *json, struct record *record, struct error *err)
{
    *record = (struct record){.id = json_get_printable(json, "id"),
                              .name = json_get_printable(json, "name")};
    if (json_get_count(json, "schema") != RECORD_SCHEMA)
        return fail_input(err, "the record has schema %zu, and this cgrade reads schema %d",
                          json_get_count(json, "schema"), RECORD_SCHEMA);
    if (!record->id || !get_status(json, record))
        return fail_input(err, "the record lacks an id, a known status or a score");
    record->error = json_get_printable(json, "error");
    record->next_step = json_get_printable(json, "next_step");
    get_marks(json, record);
    findings_from_json(json_object_get(json, "findings"), &record->findings);
    json_get_hint(json, &record->hint);
    json_get_view(json, "walkthrough", &record->walkthrough);
    get_provenance(json, record);
    attention_from_json(json_object_get(json, "attention"), record->attention);
    json_get_printables(json, "failed_cases", &record->failed_cases);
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
