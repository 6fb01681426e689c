/* Is a suite any good? It must pass the right examples, and catch the wrong ones and every mutant
 * of a right program that behaves differently. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/subjects.h"

/* Appends the report, and returns the exit status, or -1. */
int audit_run(const struct audit_request *request, struct buf *report, struct error *err);

#endif
