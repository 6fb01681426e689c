/* Is this output right? */
#ifndef ASSIGNMENT_COMPARE_COMPARE_H
#define ASSIGNMENT_COMPARE_COMPARE_H

#include "assignment/compare/other_parts.h"

/* From worst to best. */
enum match {
    MATCH_NONE,
    MATCH_ANSWER,  /* wrong text: only white space, letter case or prompts differ */
    MATCH_SPACING, /* right under the assignment's comparison, with other white space */
    MATCH_EXACT,   /* byte for byte, but for the tolerance, the encoding and what is ignored */
};

struct comparison_result {
    enum match match;
    unsigned credit; /* out of WHOLE_CREDIT; below that only for MATCH_NONE */
    enum output_part part;
    char
        *message; /* printable, to free(); NULL for PART_TEXT, where the texts show what is wrong */
    bool in_case, in_prompts; /* for MATCH_ANSWER: what differs, besides any white space */
    bool lacks_opening;       /* it may be right, if the assignment's `shown.opening` is a prompt */
    bool hedges;              /* it has the answer, but among others or before the input */
};

/* The one judge of an output. It fails only as the grader, which a checker can make it do. Threads
 * and forked workers may call it. */
int compare_output(const struct assignment *assignment, const struct test_case *test,
                   const struct output *actual, struct comparison_result *result,
                   struct error *err);

/* The same under both readings. `other` is MATCH_NONE unless the assignment accepts either. */
int compare_readings(const struct assignment *assignment, const struct test_case *test,
                     const struct output *actual, struct comparison_result *own,
                     struct comparison_result *other, struct error *err);

struct matches {
    enum match own, other;
};
/* The same, for a caller that wants no more than the verdicts. */
int compare_matches(const struct assignment *assignment, const struct test_case *test,
                    const struct output *actual, struct matches *matches, struct error *err);

/* Fills two empty buffers with the texts in which to look for a difference: where prompts are
 * ignored, without them. */
void compare_texts_to_show(const struct assignment *assignment, const struct test_case *test,
                           const struct output *actual, struct buf *expected_text,
                           struct buf *actual_text);

/* The first difference that counts, or else the first of any kind. */
struct difference compare_first_difference(const struct assignment *assignment,
                                           struct bytes expected, struct bytes actual);

#endif
