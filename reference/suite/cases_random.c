#include "reference/suite/cases.h"

static int pick(struct rng *rng, int bound)
{
    return (int)rng_below(rng, (uint32_t)bound);
}

/* A few values, each twice the last, so that merges are many and lead to further merges. */
static struct grid random_grid(struct rng *rng)
{
    static const int smallest_tiles[] = {1, 1, 2, 2, 2, 2, 4, 8, 3, 5, 64, 512, 4095, MAX_TILE / 8};
    int smallest = smallest_tiles[pick(rng, COUNT_OF(smallest_tiles))];
    int kinds = 2 + pick(rng, 3);
    int filled_in_16 = 5 + pick(rng, 12);
    struct grid grid = {0};

    for (int cell = 0; cell < CELLS; cell++)
        if (pick(rng, CELLS) < filled_in_16)
            grid.cells[cell] = smallest << pick(rng, kinds);
    return grid;
}

/* Mostly short words, since a grid that has settled hides how it got there. A long word often
 * stays with one letter for a while, which keeps its late moves from being idle. */
static void random_moves(struct rng *rng, char moves[])
{
    int count = pick(rng, 4) ? 1 + pick(rng, 3) : 4 + pick(rng, MAX_MOVES - 3);
    int turn_one_in = count > 3 ? 2 + pick(rng, count / 2) : 2;
    char move = pick(rng, 2) ? LEFT : UP;

    for (int i = 0; i < count; i++) {
        moves[i] = move;
        if (pick(rng, turn_one_in) == 0)
            move = other_move(move);
    }
}

static int random_tile(struct rng *rng, const struct grid *grid)
{
    int tile = 0;

    while (!tile)
        tile = grid->cells[pick(rng, CELLS)];
    return tile;
}

static int random_target(struct rng *rng, const struct game *game)
{
    enum reading reading = (enum reading)pick(rng, READINGS);
    struct grid end = grid_after(game->start, game->moves, reading);

    switch (pick(rng, 8)) {
    case 0:
    case 1:
        return random_tile(rng, &end);
    case 2:
        return random_tile(rng, &game->start);
    case 3:
        return 2 * random_tile(rng, &end);
    case 4:
        return random_tile(rng, &end) + 1;
    case 5:
        return end.cells[0] ? end.cells[0] : random_tile(rng, &end);
    default:
        return target_out_of_reach(&end);
    }
}

static bool has_a_merge(const struct game *game)
{
    struct grid end = grid_after(game->start, game->moves, READING_STATED);

    return grid_tile_count(&end) < grid_tile_count(&game->start);
}

struct game random_game(struct rng *rng)
{
    struct game game;

    do {
        game = (struct game){.start = random_grid(rng)};
        random_moves(rng, game.moves);
    } while (!has_a_merge(&game));
    game.target = random_target(rng, &game);
    return game;
}

void cases_add_random(uint64_t seed, size_t count, struct suite *suite)
{
    struct rng rng = {seed};

    for (size_t i = 0; i < count; i++) {
        struct game game = random_game(&rng);

        cases_add(suite, &game, "random", "%03zu", i + 1);
    }
}
