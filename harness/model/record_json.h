/* The record as it is stored and exchanged: schema 1, described in docs/results.md. */
#ifndef MODEL_RECORD_JSON_H
#define MODEL_RECORD_JSON_H

#include "model/record.h"

enum { RECORD_SCHEMA = 1 };

/* The caller owns the reference. */
json_t *record_to_json(const struct record *record);
/* Fills `record`, which the caller releases even on failure. Unknown keys are skipped. */
int record_from_json(const json_t *json, struct record *record, struct error *err);

/* The same two, as text. `indented` is for people; otherwise it is one line. No final newline. */
void record_serialise(const struct record *record, bool indented, struct buf *out);
int record_parse(struct bytes text, struct record *record, struct error *err);

#endif
