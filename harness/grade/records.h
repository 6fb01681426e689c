/* A student's record, from their stored judgements and what the staff added. It runs no program. */
#ifndef GRADE_RECORDS_H
#define GRADE_RECORDS_H

#include "grade/graded.h"
#include "grade/store/results.h"

/* `assignment` is that of the ledger's latest run. The result lasts as long as both. */
struct final_rules final_rules_of(const struct ledger *ledger, const struct assignment *assignment);

/* For the best of the student's `judged`, which is the first if they tie. The caller releases
 * `graded` even on failure. */
int records_build(struct results *results, const struct student *student, struct graded *graded,
                  struct error *err);
void graded_release(struct graded *graded);

#endif
