/* When an output that has the answer among other text still does not give it. */
#ifndef ASSIGNMENT_COMPARE_LOOSE_FLAWS_H
#define ASSIGNMENT_COMPARE_LOOSE_FLAWS_H

#include "assignment/compare/loose.h"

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
