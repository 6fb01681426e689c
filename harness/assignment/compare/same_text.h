/* Whether two texts are the same, but for what some rules let differ. */
#ifndef ASSIGNMENT_COMPARE_SAME_TEXT_H
#define ASSIGNMENT_COMPARE_SAME_TEXT_H

#include "assignment/compare/layout.h"

struct text_rules {
    enum comparison comparison;
    /* In place of `comparison`: white space counts only where it parts two numbers or two words. */
    bool any_spacing;
    enum text_layout layout; /* counts whatever those two say */
    bool any_case;
    bool any_punctuation; /* only under COMPARE_CONTAINS */
    bool any_encoding;    /* a character in UTF-8 equals itself in Windows-1252 */
    double tolerance;
};

bool same_text(const struct text_rules *rules, struct bytes expected, struct bytes actual,
               struct difference *at);
/* The same, for a caller that does not ask where. */
bool same_under(const struct text_rules *rules, struct bytes expected, struct bytes actual);

#endif
