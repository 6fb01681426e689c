/* Writing everything in the results folder that people read, one student at a time. */
#ifndef GRADE_PUBLISH_PUBLISH_H
#define GRADE_PUBLISH_PUBLISH_H

#include "grade/publish/summary.h"
#include "grade/request.h"

/* Also sets each student's `mark` and `counted`, and the ledger's `unlogged_changes`, and fills
 * `summary`. `book` may be NULL. */
int publish(struct results *results, const struct class_request *request, struct gradebook *book,
            struct summary *summary, struct error *err);

#endif
