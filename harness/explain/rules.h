/* The assignment's `forbid` and `require`. */
#ifndef EXPLAIN_RULES_H
#define EXPLAIN_RULES_H

#include "compile/build.h"
#include "model/judgement.h"

/* Adds a finding for each rule that is broken. `expanded` holds the student's files as the
 * preprocessor left them (source/constructs.h). */
void explain_rules(const struct assignment *assignment, const struct program *program,
                   const struct files *expanded, struct reading_result *result);

#endif
