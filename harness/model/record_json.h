/* The record as it is stored and exchanged: schema 1, described in docs/results.md. */
#ifndef MODEL_RECORD_JSON_H
#define MODEL_RECORD_JSON_H

#include "base/formats/json.h"
#include "model/record.h"

enum { RECORD_SCHEMA = 1 };

/* The caller owns the reference. */
json_t *record_to_json(const struct record *record);
/* Fills `record`, which the caller releases even on failure. Unknown keys are skipped. */
int record_from_json(const json_t *json, struct record *record, struct error *err);

/* The same two, as text. `indented` is for people; otherwise it is one line. No final newline. */
void record_serialise(const struct record *record, bool indented, struct buf *out);
int record_parse(struct bytes text, struct record *record, struct error *err);

/* A mark as a JSON number: an integer when it is whole. */
json_t *tenths_to_json(tenths value);
tenths json_get_tenths(const json_t *object, const char *key);

/* The parts that a judgement shares with a record. */
json_t *finding_to_json(const struct finding *finding);
void finding_from_json(const json_t *json, struct finding *finding);
json_t *findings_to_json(const struct findings *findings);
void findings_from_json(const json_t *json, struct findings *findings);
json_t *attention_to_json(const bool *attention);
void attention_from_json(const json_t *json, bool *attention);
void json_set_view(json_t *object, const char *key, const struct view *view);
void json_get_view(const json_t *object, const char *key, struct view *view);
void json_set_hint(json_t *object, const struct hint *hint);
void json_get_hint(const json_t *object, struct hint *hint);

#endif
