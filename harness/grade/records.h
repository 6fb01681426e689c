/* A student's record, from their stored judgements and what the staff added. It runs no program. */
#ifndef GRADE_RECORDS_H
#define GRADE_RECORDS_H

#include "grade/final_mark.h"
#include "grade/store/results.h"

struct graded {
    struct record record; /* whole: see record_withhold() */
    struct final_mark final;
    const struct judged *judged;
    const struct assignment *assignment; /* that it was scored under */
    struct submission submission;        /* with the student's own files */
    struct files files;                  /* as they were judged */
    bool lacks_files;                    /* they are damaged in the store, so both are empty */
    bool fails_fresh_cases;
    bool may_count;       /* see enum claim */
    bool is_solution;     /* the published one, beside the student's own files */
    struct strlist holds; /* a name for each of the record's `held` */
};

/* `assignment` is that of the ledger's latest run. The result lasts as long as both. */
struct final_rules final_rules_of(const struct ledger *ledger, const struct assignment *assignment);

/* For the best of the student's `judged`, which is the first if they tie. The caller releases
 * `graded` even on failure. */
int records_build(struct results *results, const struct student *student, struct graded *graded,
                  struct error *err);
void graded_release(struct graded *graded);

#endif
