/* White space that carries an answer: the rows of a table, and the shape of a drawing. */
#ifndef ASSIGNMENT_COMPARE_LAYOUT_H
#define ASSIGNMENT_COMPARE_LAYOUT_H

#include "assignment/assignment.h"

/* Where two texts first part. At the end of one, that one has nothing more that counts. */
struct difference {
    const char *expected, *actual;
};

/* The most that this one expected output shows to count. */
enum text_layout layout_of(struct bytes expected);
/* For two texts that are the same but for white space, and a layout up to LAYOUT_DRAWN. */
bool same_layout(enum text_layout layout, struct bytes expected, struct bytes actual,
                 struct difference *at);

#endif
