/* The comparisons that look for the answer among other text: numbers, contains and regex. */
#ifndef ASSIGNMENT_COMPARE_LOOSE_H
#define ASSIGNMENT_COMPARE_LOOSE_H

#include "assignment/compare/same_text.h"

bool comparison_is_loose(enum comparison comparison);
/* Refuses a case whose expected text is no regular expression, where it must be one. */
int loose_check(const struct assignment *assignment, const struct test_case *test,
                struct error *err);

/* Whether `actual` has the answer, under the rules' comparison. */
bool loose_holds(const struct text_rules *rules, struct bytes expected, struct bytes actual);
/* Why it has not: printable, to free(). */
char *loose_describe(const struct text_rules *rules, struct bytes expected, struct bytes actual);

enum loose_flaw {
    FLAW_NONE,
    FLAW_PART_OF_LONGER, /* it is there only within another case's answer */
    FLAW_HEDGES,         /* other answers are there too, so the output settles on none */
    FLAW_EARLY,          /* it was printed before the input was read */
};
/* Why an answer that `actual` has does not count. */
enum loose_flaw loose_flaw_in(const struct text_rules *rules, const struct assignment *assignment,
                              const struct test_case *test, struct bytes actual);
/* Whether the answer is only in what came before any input, and the case does not ask for that. */
bool loose_is_early(const struct text_rules *rules, const struct assignment *assignment,
                    const struct test_case *test, struct bytes opening, struct bytes later);

#endif
