/* Is this output right? */
#ifndef ASSIGNMENT_COMPARE_H
#define ASSIGNMENT_COMPARE_H

#include "assignment/assignment.h"

/* From worst to best. */
enum match {
    MATCH_NONE,
    MATCH_ANSWER,  /* the right answer in the wrong text */
    MATCH_SPACING, /* right under the assignment's comparison, with other white space */
    MATCH_EXACT,   /* byte for byte, but for numbers within the tolerance */
};

struct comparison_result {
    enum match match;
    unsigned credit; /* out of WHOLE_CREDIT; below that only for MATCH_NONE */
    char *message;   /* printable, to free(); NULL if the two texts show what is wrong */
};

/* The one judge of an output. It fails only as the grader. Several threads may call it. */
int compare_output(const struct assignment *assignment, const struct test_case *test,
                   size_t reading, const struct output *actual, struct comparison_result *result,
                   struct error *err);

/* Where two texts first part. At the end of one, that one has nothing more that counts. */
struct difference {
    const char *expected, *actual;
};
/* The first difference that counts, or else the first of any kind. */
struct difference compare_first_difference(const struct assignment *assignment,
                                           struct bytes expected, struct bytes actual);

#endif
