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
/* Whether `actual` gives other cases' answers as well as this one's, and so settles on none. */
bool loose_hedges(const struct text_rules *rules, const struct assignment *assignment,
                  const struct test_case *test, struct bytes actual);

#endif
