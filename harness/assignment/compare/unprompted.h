/* An expected output and a program's, without their prompts. */
#ifndef ASSIGNMENT_COMPARE_UNPROMPTED_H
#define ASSIGNMENT_COMPARE_UNPROMPTED_H

#include "assignment/assignment.h"

/* Text that could be a prompt or the start of an answer is dropped everywhere in the first way, and
 * kept everywhere in the last. There are no ways if neither output has a prompt. */
struct unprompted {
    struct text_pair {
        struct buf expected, actual;
    } ways[4];
    size_t count;
};

void unprompted_make(const struct assignment *assignment, const struct input *input,
                     const struct output *expected, const struct output *actual,
                     struct unprompted *bare);
void unprompted_release(struct unprompted *bare);

#endif
