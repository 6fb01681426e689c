#include "source/edits/switchboard.h"

#include <stdlib.h>

enum { LINES_FOR_EDIT = 100000 };

struct switchboard switchboard_open(struct bytes source)
{
    struct switchboard board = {source, c_tokenise(source), {0}};
    size_t kept = 0;

    board.functions = c_functions_find(&board.tokens);
    /* A label cannot stand twice in a function. */
    for (size_t i = 0; i < board.functions.count; i++) {
        struct c_function function = board.functions.items[i];
        bool jumps = false;

        for (size_t at = function.open; at < function.close; at++)
            jumps |= c_token_is(&board.tokens, at, "goto");
        if (!jumps)
            board.functions.items[kept++] = function;
    }
    board.functions.count = kept;
    return board;
}

void switchboard_close(struct switchboard *board)
{
    free(board->tokens.items);
    free(board->functions.items);
}

static struct bytes body_of(const struct switchboard *board, size_t function)
{
    return c_tokens_span(&board->tokens, board->functions.items[function].open,
                         board->functions.items[function].close);
}

static bool holds(struct bytes body, const struct mutant *edit)
{
    return edit->original.data > body.data &&
           edit->original.data + edit->original.len < body.data + body.len;
}

size_t switchboard_cost(const struct switchboard *board, const struct mutant *edit)
{
    for (size_t i = 0; i < board->functions.count; i++)
        if (holds(body_of(board, i), edit))
            return body_of(board, i).len;
    return 0;
}

void switchboard_write(const struct switchboard *board, const struct mutant *edits,
                       const bool *left_out, size_t count, struct buf *out)
{
    const char *done = board->source.data;

    for (size_t function = 0; function < board->functions.count; function++) {
        struct bytes body = body_of(board, function);

        buf_add(out, (struct bytes){done, (size_t)(body.data - done)});
        /* In a chain of ifs, one edit's stray `else` would make gcc refuse all the later ones. */
        buf_add_string(out, "{ extern int cgrade_edit; switch (cgrade_edit) {");
        for (size_t i = 0; i < count; i++) {
            if (left_out[i] || !holds(body, &edits[i]))
                continue;
            buf_printf(out, "\n#line %zu\ncase %zu: ", (i + 1) * LINES_FOR_EDIT, i + 1);
            mutant_apply(&edits[i], body, out);
            buf_add_string(out, " break;");
        }
        buf_printf(out, "\n#line %zu\ndefault: ",
                   board->tokens.items[board->functions.items[function].open].line);
        buf_add(out, body);
        buf_add_string(out, "}}");
        done = body.data + body.len;
    }
    buf_add(out,
            bytes_slice(board->source, (size_t)(done - board->source.data), board->source.len));
}

size_t switchboard_edit_on_line(size_t line)
{
    return line / LINES_FOR_EDIT;
}
