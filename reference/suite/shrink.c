#include "reference/suite/shrink.h"

#include <string.h>

#include "reference/suite/cases.h"

/* Tiles shrink no further than this, the smallest in the game that students know. */
enum { PLAINEST_TILE = 2 };

struct steps {
    struct game from;
    size_t move_count;
    struct strlist *inputs;
};

static bool is_simpler(const struct game *game, const struct game *than)
{
    if (strlen(game->moves) != strlen(than->moves))
        return strlen(game->moves) < strlen(than->moves);
    if (grid_tile_count(&game->start) != grid_tile_count(&than->start))
        return grid_tile_count(&game->start) < grid_tile_count(&than->start);
    if (grid_sum(&game->start) != grid_sum(&than->start))
        return grid_sum(&game->start) < grid_sum(&than->start);
    return game->target < than->target;
}

static bool is_valid(const struct game *game)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (game->start.cells[cell] > MAX_TILE)
            return false;
    return game->moves[0] && game->target > 0;
}

static void offer(struct steps *steps, const struct game *game)
{
    struct buf input = {0};

    if (!is_valid(game) || !is_simpler(game, &steps->from))
        return;
    game_write(game, &input);
    if (!strlist_has(steps->inputs, input.data))
        strlist_add(steps->inputs, input.data);
    buf_release(&input);
}

/* Offers `count` of the moves, from number `first`, on the grid that the earlier ones lead to. */
static void offer_stretch(struct steps *steps, size_t first, size_t count)
{
    for (int reading = 0; reading < READINGS; reading++) {
        struct game game = {.start = steps->from.start, .target = steps->from.target};

        for (size_t i = 0; i < first; i++)
            grid_move(&game.start, steps->from.moves[i], (enum reading)reading);
        memcpy(game.moves, steps->from.moves + first, count);
        offer(steps, &game);
    }
}

static void offer_short_stretches(struct steps *steps)
{
    for (size_t count = 1; count <= 2; count++)
        for (size_t first = 0; first + count <= steps->move_count; first++)
            offer_stretch(steps, first, count);
}

static void offer_fewer_moves(struct steps *steps)
{
    offer_stretch(steps, 0, steps->move_count / 2);
    offer_stretch(steps, 1, steps->move_count - 1);
    for (size_t dropped = steps->move_count; dropped-- > 0;) {
        struct game game = steps->from;

        memmove(game.moves + dropped, game.moves + dropped + 1, steps->move_count - dropped);
        offer(steps, &game);
    }
}

/* Empties one line, or with `keep` all the others. */
static void offer_lines(struct steps *steps, char move, bool keep)
{
    for (int chosen = 0; chosen < SIZE; chosen++) {
        struct game game = steps->from;

        for (int line = 0; line < SIZE; line++)
            for (int place = 0; place < SIZE; place++)
                if ((line == chosen) != keep)
                    *grid_place(&game.start, move, line, place) = 0;
        offer(steps, &game);
    }
}

static void offer_one_tile_fewer(struct steps *steps)
{
    for (int cell = CELLS; cell-- > 0;) {
        struct game game = steps->from;

        game.start.cells[cell] = 0;
        offer(steps, &game);
    }
}

/* Playing the first move on one line alone turns two tiles into the one that they make, where
 * dropping either would lose it. */
static void offer_lines_played(struct steps *steps)
{
    char move = steps->from.moves[0];
    struct grid played = steps->from.start;

    grid_move(&played, move, READING_CLASSIC);
    for (int line = 0; line < SIZE; line++) {
        struct game game = steps->from;

        for (int place = 0; place < SIZE; place++)
            *grid_place(&game.start, move, line, place) = *grid_place(&played, move, line, place);
        offer(steps, &game);
    }
}

/* Multiplies every tile, and a target in reach, by `to` / `from`. Each merge stays as it was. */
static void offer_scaled(struct steps *steps, int from, int to)
{
    struct game game = steps->from;

    for (int cell = 0; cell < CELLS; cell++) {
        if (game.start.cells[cell] % from)
            return;
        game.start.cells[cell] = game.start.cells[cell] / from * to;
    }
    if (game.target % from == 0 && game.target <= grid_sum(&steps->from.start))
        game.target = game.target / from * to;
    offer(steps, &game);
}

/* Replaces every tile of one value, and a target that such tiles are or make. */
static void offer_replaced(struct steps *steps, int from, int to)
{
    struct game game = steps->from;

    for (int cell = 0; cell < CELLS; cell++)
        if (game.start.cells[cell] == from)
            game.start.cells[cell] = to;
    if (game.target == from || game.target == 2 * from)
        game.target = game.target / from * to;
    offer(steps, &game);
}

static void offer_smaller_tiles(struct steps *steps)
{
    const int *tiles = steps->from.start.cells;

    for (int cell = 0; cell < CELLS; cell++)
        if (tiles[cell] > PLAINEST_TILE)
            offer_scaled(steps, tiles[cell], PLAINEST_TILE);
    for (int cell = 0; cell < CELLS; cell++) {
        for (int to = PLAINEST_TILE; to <= 8 * PLAINEST_TILE && to < tiles[cell]; to *= 2)
            offer_replaced(steps, tiles[cell], to);
        if (tiles[cell] >= 2 * PLAINEST_TILE)
            offer_replaced(steps, tiles[cell], tiles[cell] / 2);
    }
}

/* Only one that stays out of reach, or the last line would start to matter. */
static void offer_smaller_target(struct steps *steps)
{
    struct game game = steps->from;

    game.target = target_out_of_reach(&game.start);
    offer(steps, &game);
}

void shrink_steps(struct bytes input, struct strlist *smaller)
{
    struct steps steps = {.from = game_of(input), .inputs = smaller};
    char first_move = steps.from.moves[0];

    steps.move_count = strlen(steps.from.moves);
    offer_short_stretches(&steps);
    offer_lines(&steps, first_move, true);
    offer_lines(&steps, other_move(first_move), true);
    offer_lines(&steps, first_move, false);
    offer_fewer_moves(&steps);
    offer_one_tile_fewer(&steps);
    offer_lines_played(&steps);
    offer_smaller_tiles(&steps);
    offer_smaller_target(&steps);
}
