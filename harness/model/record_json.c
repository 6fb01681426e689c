#include "model/record_json.h"

/* A record from cgrade 1.0 charged its losses to no finding, and a cost of 0 would be untrue. */
static void drop_unknown_costs(const struct record *record, json_t *findings)
{
    tenths lost = record->penalty, charged = 0;

    for (size_t i = 0; i < record->group_count; i++)
        lost += group_is_required(&record->groups[i])
                    ? record->groups[i].max_score - record->groups[i].score
                    : 0;
    for (size_t i = 0; i < record->findings.count; i++)
        charged += finding_cost(&record->findings.items[i]);
    for (size_t i = 0; lost && !charged && i < json_array_size(findings); i++)
        json_object_del(json_array_get(findings, i), "cost");
}

json_t *record_to_json(const struct record *record)
{
    json_t *json = fields_write(record_fields, record, json_pack("{si}", "schema", RECORD_SCHEMA));

    if (!record_has_score(record))
        json_object_set_new(json, "score", json_null());
    drop_unknown_costs(record, json_object_get(json, "findings"));
    return json;
}

int record_from_json(const json_t *json, struct record *record, struct error *err)
{
    *record = (struct record){.seed_withheld = !json_object_get(json, "seed")};
    if (json_get_count(json, "schema") != RECORD_SCHEMA)
        return fail_input(err, "the record has schema %zu, and this cgrade reads schema %d",
                          json_get_count(json, "schema"), RECORD_SCHEMA);
    fields_read(record_fields, json, record);
    if (record->id && json_is_text(json_object_get(json, "status"), status_name(record->status)) &&
        (!record_has_score(record) || json_is_number(json_object_get(json, "score"))))
        return 0;
    record->status = STATUS_GRADER_ERROR;
    return fail_input(err, "the record lacks an id, a known status or a score");
}

void record_serialise(const struct record *record, bool indented, struct buf *out)
{
    json_t *json = record_to_json(record);

    json_append(json, indented, out);
    json_decref(json);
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
