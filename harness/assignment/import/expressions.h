/* Other graders' regular expressions, as the POSIX ones of `compare = regex`. */
#ifndef ASSIGNMENT_IMPORT_EXPRESSIONS_H
#define ASSIGNMENT_IMPORT_EXPRESSIONS_H

#include "base/buf.h"

/* Each appends to `out`. The first is false for what POSIX cannot say, such as a look-ahead. */
bool expression_from_javascript(const char *pattern, struct buf *out);
/* For a POSIX one in which '.' matches a newline too. */
void expression_across_lines(struct bytes pattern, struct buf *out);
/* One that finds these words, with any white space between them. */
void expression_of_words(struct bytes text, struct buf *out);

#endif
