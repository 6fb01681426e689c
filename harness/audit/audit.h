/* Is a suite any good? It must pass the right examples, and catch the wrong ones and every mutant
 * of a right program that behaves differently. */
#ifndef AUDIT_AUDIT_H
#define AUDIT_AUDIT_H

#include "audit/programs.h"

/* The caller releases `audit` even on failure. */
int audit_run(const struct audit_request *request, struct audit *audit, struct error *err);
void audit_release(struct audit *audit);

size_t subjects_count(const struct subjects *subjects, enum fate fate);
/* No hole, and no right program rejected. */
bool audit_is_clean(const struct audit *audit);

#endif
