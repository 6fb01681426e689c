#include "source/reading_habits.h"

#include <stdlib.h>

bool reading_takes_one_line(const struct c_tokens *tokens, size_t line)
{
    struct c_span read = statement_on_line(tokens, line);
    struct c_loop loop = statement_loop_around(tokens, line, line);

    if (!loop.line)
        return c_token_is(tokens, read.first, "fgets");
    return c_span_has(tokens, read, "getchar") && c_span_has(tokens, loop.condition, "'\\n'") &&
           !c_span_has(tokens, loop.condition, "|| ==") &&
           !statement_loop_around(tokens, loop.first_line - 1, loop.last_line).line;
}

bool reading_keeps_character_in(const struct c_tokens *tokens, size_t name)
{
    bool is_read = false;

    for (size_t at = 0; at + 2 < tokens->count; at++) {
        if (!c_tokens_alike(tokens, at, name) ||
            !c_token_is_one_of(tokens, at + 1, "= += -= *= /= %="))
            continue;
        if (!c_token_is_one_of(tokens, at + 2, "getchar getc fgetc") ||
            !c_token_is_one_of(tokens, statement_closing(tokens, at + 3) + 1, "; , )"))
            return false;
        is_read = true;
    }
    return is_read;
}
