#include "model/record_json.h"

json_t *tenths_to_json(tenths value)
{
    return value % TENTHS_PER_POINT ? json_real((double)value / TENTHS_PER_POINT)
                                    : json_integer(value / TENTHS_PER_POINT);
}

static json_t *score_to_json(const struct record *record, tenths score)
{
    return record_has_score(record) ? tenths_to_json(score) : json_null();
}

static void set_deduction(json_t *json, const char *key, const struct deduction *deduction)
{
    if (deduction->reason)
        json_object_set_new(json, key,
                            json_pack("{so ss}", "points", tenths_to_json(deduction->points),
                                      "reason", deduction->reason));
}

static void set_marks(json_t *json, const struct record *record)
{
    json_t *groups = json_array();

    json_object_set_new(json, "score", score_to_json(record, record->score));
    json_object_set_new(json, "max_score", tenths_to_json(record->max_score));
    if (record->penalty)
        json_object_set_new(json, "penalty", tenths_to_json(record->penalty));
    set_deduction(json, "late_penalty", &record->late_penalty);
    set_deduction(json, "repair", &record->repair);
    json_set_string(json, "repair_diff", record->repair_diff);
    if (record->adjustment || record->adjustment_reason)
        json_object_set_new(json, "adjustment",
                            json_pack("{so ss?}", "points", tenths_to_json(record->adjustment),
                                      "reason", record->adjustment_reason));
    json_object_set_new(json, "reading", json_pack("s?", record->reading));
    json_object_set_new(json, "cases",
                        json_pack("{sI sI sI}", "total", (json_int_t)record->cases.total, "passed",
                                  (json_int_t)record->cases.passed, "under_valgrind",
                                  (json_int_t)record->cases.under_valgrind));
    json_set_count(json_object_get(json, "cases"), "batched", record->cases.batched);
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];
        json_t *item =
            json_pack("{ss so so sI sI}", "name", group->name, "score",
                      tenths_to_json(group->score), "max_score", tenths_to_json(group->max_score),
                      "total", (json_int_t)group->total, "passed", (json_int_t)group->passed);

        json_set_flag(item, "hidden", group->hidden);
        json_set_flag(item, "by_hand", group->by_hand);
        json_set_flag(item, "awaited", group->awaited);
        json_set_string(item, "comment", group->comment);
        json_array_append_new(groups, item);
    }
    json_object_set_new(json, "groups", groups);
}

static void set_provenance(json_t *json, const struct record *record)
{
    json_set_string(json, "assignment", record->assignment);
    json_set_string(json, "source_name", record->source_name);
    json_set_string(json, "source_path", record->source_path);
    json_set_string(json, "source_sha256", record->source_sha256);
    json_object_set_new(json, "late", json_boolean(record->late));
    json_set_string(json, "submitted_at", record->submitted_at);
    if (!record->seed_withheld)
        json_object_set_new(json, "seed", json_integer((json_int_t)record->seed));
    json_set_strings(json, "tools", &record->tools);
    json_set_strings(json, "containment", &record->containment);
}

json_t *attention_to_json(const bool *attention)
{
    json_t *json = json_array();

    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (attention[i])
            json_array_append_new(json, json_string(attention_name((enum attention)i)));
    return json;
}

/* A record from cgrade 1.0 charged its losses to no finding, and a cost of 0 would be untrue. */
static json_t *findings_with_known_costs(const struct record *record)
{
    json_t *json = findings_to_json(&record->findings);
    tenths lost = record->penalty, charged = 0;

    for (size_t i = 0; i < record->group_count; i++)
        lost +=
            record->groups[i].by_hand ? 0 : record->groups[i].max_score - record->groups[i].score;
    for (size_t i = 0; i < record->findings.count; i++)
        charged += finding_cost(&record->findings.items[i]);
    for (size_t i = 0; lost && !charged && i < json_array_size(json); i++)
        json_object_del(json_array_get(json, i), "cost");
    return json;
}

json_t *record_to_json(const struct record *record)
{
    json_t *json = json_pack("{si ss?}", "schema", RECORD_SCHEMA, "id", record->id);

    json_set_string(json, "name", record->name);
    json_set_string(json, "status", status_name(record->status));
    json_set_string(json, "error", record->error);
    set_marks(json, record);
    json_set_string(json, "next_step", record->next_step);
    json_object_set_new(json, "findings", findings_with_known_costs(record));
    json_set_hint(json, &record->hint);
    json_set_view(json, "walkthrough", &record->walkthrough);
    set_provenance(json, record);
    json_object_set_new(json, "attention", attention_to_json(record->attention));
    if (record->held.count)
        json_set_strings(json, "held", &record->held);
    json_set_strings(json, "failed_cases", &record->failed_cases);
    return json;
}

void record_serialise(const struct record *record, bool indented, struct buf *out)
{
    json_t *json = record_to_json(record);

    json_append(json, indented, out);
    json_decref(json);
}
