#include "reference/game/game.h"

/* A suite holds some 50,000 numbers, and printf would be most of the cost of making it. */
static void add_number(struct buf *out, int number, char after)
{
    char text[sizeof "-2147483648 "];
    size_t start = sizeof text;
    unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;

    if (after)
        text[--start] = after;
    do {
        text[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        text[--start] = '-';
    buf_add(out, (struct bytes){text + start, sizeof text - start});
}

void game_write(const struct game *game, struct buf *out)
{
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            add_number(out, game->start.at[row][column], column < SIZE - 1 ? ' ' : '\n');
    buf_add_string(out, game->moves);
    buf_add_char(out, '\n');
    add_number(out, game->target, '\n');
}

struct game game_transposed(const struct game *game)
{
    struct game turned = *game;

    turned.start = grid_transposed(&game->start);
    for (char *move = turned.moves; *move; move++)
        *move = other_move(*move);
    return turned;
}

struct answer game_answer(const struct game *game, enum reading reading)
{
    struct answer answer = {.grid = grid_after(game->start, game->moves, reading),
                            .target = game->target};

    answer.formed = grid_holds(&answer.grid, game->target);
    return answer;
}

bool answer_equal(const struct answer *a, const struct answer *b)
{
    return grid_equal(&a->grid, &b->grid) && a->target == b->target && a->formed == b->formed;
}

void answer_write(const struct answer *answer, struct buf *out)
{
    buf_add_string(out, GRID_PROMPT MOVES_PROMPT TARGET_PROMPT);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++)
            add_number(out, answer->grid.at[row][column], ' ');
        buf_add_char(out, '\n');
    }
    answer_write_verdict(answer, out);
}

void answer_write_verdict(const struct answer *answer, struct buf *out)
{
    add_number(out, answer->target, '\0');
    buf_add_string(out, answer->formed ? FORMED_TEXT : NOT_FORMED_TEXT);
}
