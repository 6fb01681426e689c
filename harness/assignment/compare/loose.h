/* The comparisons that look for the answer among other text: numbers, contains and regex. */
#ifndef ASSIGNMENT_COMPARE_LOOSE_H
#define ASSIGNMENT_COMPARE_LOOSE_H

#include "assignment/compare/pieces.h"
#include "assignment/compare/same_text.h"

bool comparison_is_loose(enum comparison comparison);
/* Refuses a case whose expected text is no regular expression, where it must be one. */
int loose_check(const struct assignment *assignment, const struct test_case *test,
                struct error *err);

/* Whether `actual` has the answer, under the rules' comparison. */
bool loose_holds(const struct text_rules *rules, struct bytes expected, struct bytes actual);
/* Why it has not: printable, to free(). */
char *loose_describe(const struct text_rules *rules, struct bytes expected, struct bytes actual);

/* What they are made of, for loose_flaws.h. */

bool loose_next_number(struct bytes *rest, struct text_piece *piece);
/* 7 is 7.0. Long whole numbers differ in digits that a double does not hold. */
bool loose_same_number(const struct text_rules *rules, struct bytes a, struct bytes b);
bool loose_next_piece(const struct text_rules *rules, struct bytes *rest, struct text_piece *piece);
/* With nothing to look for, any output would do, so the next stricter comparison takes over. */
enum comparison loose_usable(const struct text_rules *rules, struct bytes expected);
/* If `part` is not NULL, it gets the text that matches. */
bool loose_matches(const struct text_rules *rules, struct bytes expected, struct bytes actual,
                   struct bytes *part);

#endif
