/* How a program reads its input, going by its text. */
#ifndef SOURCE_READING_HABITS_H
#define SOURCE_READING_HABITS_H

#include "source/c_tree.h"

#define READ_CALLS "scanf getchar getc fgetc fgets"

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
/* Can a `break`, a `return` or a flag end a loop that reads? */
bool reading_stops_on_purpose(const struct c_tree *tree);
/* The line of a %c that comes straight after a number, and so gets any space; or 0. */
size_t reading_takes_space(struct bytes source);
/* Is its last read a scanf that ends on %s, outside any loop? */
bool reading_takes_one_word(const struct c_tree *tree);
/* Is the variable that this token names only ever given what getchar or its like returns? */
bool reading_keeps_character_in(const struct c_tokens *tokens, size_t name);

struct char_array {
    struct bytes name; /* in the source */
    size_t size;       /* 0 if there is none */
};

/* Of those that are large enough to be meant for a line of input. */
struct char_array reading_smallest_array(struct bytes source);

#endif
