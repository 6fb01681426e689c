/* The programs that an audit tries: the kit's examples, and mutants of one right program. */
#ifndef AUDIT_PROGRAMS_H
#define AUDIT_PROGRAMS_H

#include "audit/audit.h"

/* Fills the audit's `examples`, `mutants`, `possible_mutants` and `original`, and adds the
 * files of the original. Each subject starts as FATE_UNDECIDED, unless it is skipped. */
int audit_gather_programs(const struct audit_request *request, struct audit *audit,
                          struct files *original, struct error *err);

#endif
