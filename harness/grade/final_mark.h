/* From the mark that a judgement earns to the one that counts. It reads no file and runs nothing.
 */
#ifndef GRADE_FINAL_MARK_H
#define GRADE_FINAL_MARK_H

#include "assignment/assignment.h"
#include "grade/store/ledger.h"

struct final_rules {
    struct late_rule late; /* with the deadline that is in force; it owns nothing */
    tenths repair_penalty;
    struct rubric rubric; /* the ledger's */
};

struct final_mark {
    /* The mark less its penalties in full, even below 0, and with no hand marks or adjustment:
     * what a student's submissions are compared by. */
    tenths standing;
    tenths for_lateness; /* that penalty in full */
    tenths cut;        /* the part of the adjustment that 0 or the maximum cut off, with its sign */
    bool zone_unknown; /* the late penalty depends on a time zone that is in doubt */
};

/* Adds the student's hand marks to the record of `judged`, takes off the penalties for a repair and
 * for lateness, each as far as there are marks left, adds the adjustment, and sets the flags that
 * go with those. */
struct final_mark final_mark_apply(const struct student *student, const struct judged *judged,
                                   const struct final_rules *rules, struct record *record);

/* Whether it passed every case that the students have, and failed most of the rest. */
bool fails_only_unseen_cases(const struct assignment *assignment, const struct record *record);

#endif
