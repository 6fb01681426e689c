/* What a suite shows of its exercise: whether layout or capitals carry the answer, and what the
 * answers look like. Comparisons then never forgive the very thing that is asked for. */
#ifndef ASSIGNMENT_COMPARE_SHOWN_H
#define ASSIGNMENT_COMPARE_SHOWN_H

#include "assignment/assignment.h"

/* Fills `answers` from the suite's expected outputs. */
void shown_gather_answers(struct assignment *assignment);
/* The same, and `shown`, unless that was done before. It fails if the expected outputs plainly hold
 * prompts that are to be ignored, and nothing says which they are. */
int shown_settle(struct assignment *assignment, struct error *err);

/* Appends what a program that only copies would print: its stdin, or else its files or arguments.
 */
void shown_copy_of(const struct input *input, struct buf *out);
/* Appends the expected output without its prompts. */
void shown_answer_of(const struct assignment *assignment, const struct test_case *test,
                     struct buf *out);

#endif
