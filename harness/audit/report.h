/* An audit, for a person or for a script. docs/audit.md and docs/results.md describe them. */
#ifndef AUDIT_REPORT_H
#define AUDIT_REPORT_H

#include "audit/subjects.h"

void audit_report_text(const struct audit *audit, struct buf *out);
void audit_report_json(const struct audit *audit, struct buf *out);

#endif
