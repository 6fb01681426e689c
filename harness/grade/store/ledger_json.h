/* The parts of the stored ledger that are the same in every format. */
#ifndef GRADE_STORE_LEDGER_JSON_H
#define GRADE_STORE_LEDGER_JSON_H

#include "grade/store/ledger.h"

void submission_details_from_json(const json_t *json, struct submission *details);
struct mark mark_from_json(const json_t *json);

#endif
