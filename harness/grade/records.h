/* A student's record, from their stored judgements and what the staff added. It runs no program. */
#ifndef GRADE_RECORDS_H
#define GRADE_RECORDS_H

#include "grade/graded.h"
#include "grade/store/results.h"

/* `assignment` is that of the ledger's latest run. The result lasts as long as both. */
struct final_rules final_rules_of(const struct ledger *ledger, const struct assignment *assignment);

/* The index of the part that it is judged as: the first, if it is for none of them. */
size_t judged_part(const struct assignment *assignment, const struct student *student,
                   const struct judged *judged);

/* For the best of the student's `judged`, which is the first if they tie. The caller releases
 * `graded` even on failure. */
int records_build(struct results *results, const struct student *student, struct graded *graded,
                  struct error *err);
/* For one of them, with no hand marks or penalties. That of a sheet is of one part. */
int records_build_version(struct results *results, const struct student *student,
                          const struct judged *judged, struct graded *graded, struct error *err);
void graded_release(struct graded *graded);

#endif
