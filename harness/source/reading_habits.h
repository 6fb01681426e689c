/* How a program reads its input, going by its text. */
#ifndef SOURCE_READING_HABITS_H
#define SOURCE_READING_HABITS_H

#include "source/statements.h"

/* Does the read on that line take one line of input, outside any loop over lines? It is an fgets
 * whose result is unused, or a getchar in a loop that stops at '\n'. */
bool reading_takes_one_line(const struct c_tokens *tokens, size_t line);
/* Is the variable that this token names only ever given what getchar or its like returns? */
bool reading_keeps_character_in(const struct c_tokens *tokens, size_t name);

#endif
