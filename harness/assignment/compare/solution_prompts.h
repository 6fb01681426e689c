/* The prompts of the instructor's solution.
 *
 * There are no answers yet to tell them from, but there is every case: a prompt is the same in all
 * of them, but for a counter or an echo of the input. Anything else may hold an answer. */
#ifndef ASSIGNMENT_COMPARE_SOLUTION_PROMPTS_H
#define ASSIGNMENT_COMPARE_SOLUTION_PROMPTS_H

#include "assignment/assignment.h"

/* The expected[0] of each case of `printed` is the solution's output. This fills its `prompts`. It
 * fails if prompts are ignored and some text could as well be one as an answer. */
int solution_prompts_find(const struct assignment *assignment, struct suite *printed,
                          struct error *err);
/* Marks them in an expected output that has them where `made` does. */
void solution_prompts_copy(const struct output *made, struct output *expected);

#endif
