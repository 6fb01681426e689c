/* Whether a program left the files that a case expects. */
#ifndef ASSIGNMENT_COMPARE_SAME_FILES_H
#define ASSIGNMENT_COMPARE_SAME_FILES_H

#include "model/case.h"

/* The first of `expected` that `actual` lacks or has otherwise, or NULL. If there is one, `message`
 * names it and its first differing byte; that is printable, and the caller frees it. */
const struct file *first_wrong_file(const struct input *input, const struct files *expected,
                                    const struct files *actual, char **message);

#endif
