/* Telling prompts from answers.
 *
 * A prompt is text that a program leaves on an unfinished line just before it reads. A program that
 * answers as it reads leaves answers there too, so once it has been given anything, such text must
 * also look like a prompt. An expected output has only the prompts of the assignment's list. */
#ifndef ASSIGNMENT_PROMPTS_H
#define ASSIGNMENT_PROMPTS_H

#include "assignment/assignment.h"

/* Each of these appends a text without its prompts, and without a line that held nothing else. */
void prompts_remove_listed(const struct strlist *prompts, struct bytes text, struct buf *out);
/* A prompt that `kept` holds stays, as it may be a label that was printed early. */
void prompts_remove_printed(const struct input *input, const struct output *output,
                            struct bytes kept, struct buf *out);
/* Appends the output with `space` in place of the spaces after each prompt that ends in a mark. */
void prompts_respace(const struct output *output, const char *space, struct buf *out);

/* Adds to the list each phrase of the text that plainly asks for input, such as "Enter n: ". */
void prompts_find_requests(struct bytes text, struct strlist *prompts);
/* Adds the prompts of a solution, whose outputs are the expected[0] of `printed`. Text that changes
 * with the input may hold an answer, so of that only the plain requests are added. */
void prompts_learn(const struct suite *printed, struct strlist *prompts);

#endif
