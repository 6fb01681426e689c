/* Is this output right? */
#ifndef JUDGE_COMPARE_H
#define JUDGE_COMPARE_H

#include "assignment/assignment.h"

/* From best to worst. */
enum match {
    MATCH_EXACT,   /* byte for byte, but for numbers within the tolerance */
    MATCH_SPACING, /* right under the assignment's comparison, with other white space */
    MATCH_ANSWER,  /* the right answer, by the exercise's find_answer, in the wrong text */
    MATCH_NONE,
};

enum match compare_output(const struct assignment *assignment, struct bytes input,
                          struct bytes expected, struct bytes actual);

/* For a wrong output: fills the finding's `expected`, `actual`, `lines_skipped` and
 * `differing_line`, and returns a sentence on the first difference that counts ("line 3 should be
 * ...", "your program printed nothing"), which the caller frees. */
char *compare_describe(const struct assignment *assignment, struct bytes expected,
                       struct bytes actual, struct finding *finding);

#endif
