/* Ways of reading that work at a keyboard on some systems, or seem to, and not on a file. */
#ifndef SOURCE_READING_HABITS_H
#define SOURCE_READING_HABITS_H

#include "source/statements.h"

/* A scanf that stops before the newline, and then a read that does not skip it. */
struct unread_newline {
    size_t scanf_line, read_line; /* both 0 if there is none */
    bool by_scanf;                /* the second is a scanf too */
    size_t flush_line;            /* of a call between them that was meant to skip it, or 0 */
    const char *flush_name;       /* "fflush" or "rewind" */
};

/* It goes by the order of the text, and keeps quiet where the code seems to allow for it. */
struct unread_newline reading_leaves_newline(struct bytes source);
/* Does the read on that line take one line of input, outside any loop over lines? It is an fgets
 * whose result is unused, or a getchar in a loop that stops at '\n'. */
bool reading_takes_one_line(const struct c_tokens *tokens, size_t line);

#endif
