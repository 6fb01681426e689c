#include "reference/suite/cases.h"

#include <string.h>

/* The only move that differs from the first is the last, so it alone decides the answer. */
static void add_move_positions(struct suite *suite)
{
    for (int position = 2; position <= MAX_MOVES; position++) {
        struct game game = {.start.at = {{0, 2, 0, 0}, {4, 0, 8, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}};

        memset(game.moves, LEFT, (size_t)position - 1);
        game.moves[position - 1] = UP;
        game.target = target_out_of_reach(&game.start);

        struct game turned = game_transposed(&game);
        cases_add(suite, &game, "sequences", "move-%02d-up", position)->description =
            xasprintf("Move number %d is the first U.", position);
        cases_add(suite, &turned, "sequences", "move-%02d-left", position)->description =
            xasprintf("Move number %d is the first L.", position);
    }
}

/* Nothing can move on this grid, so the search alone decides the answer. */
static void add_target_cells(struct suite *suite)
{
    for (int cell = 0; cell < CELLS; cell++) {
        struct game game = {.start.at = {{1, 2, 4, 8}, {2, 4, 8, 1}, {4, 8, 1, 2}, {8, 1, 2, 4}},
                            .moves = {cell % 2 ? UP : LEFT},
                            .target = 16 << cell % 5};
        int row = cell / SIZE, column = cell % SIZE;

        game.start.cells[cell] = game.target;
        cases_add(suite, &game, "target", "cell-%d-%d", row, column)->description = xasprintf(
            "The target is in row %d, column %d (counting from 0) and nowhere else.", row, column);
    }
}

/* One pair merges: the tile that it makes is formed, and the tiles that made it are not. */
static void add_target_merges(struct suite *suite)
{
    for (int i = 0; i < 2 * SIZE; i++) {
        char move = i % 2 ? UP : LEFT;
        int tile = 2 << i;
        struct game game = {.moves = {move}, .target = 2 * tile};

        *grid_place(&game.start, move, i / 2, 0) = *grid_place(&game.start, move, i / 2, 1) = tile;
        cases_add(suite, &game, "target", "made-%d", game.target)->description =
            xstrdup("The target is not in the starting grid, and a merge makes it.");
        game.target = tile;
        cases_add(suite, &game, "target", "gone-%d", game.target)->description =
            xstrdup("The target is in the starting grid, and is merged away.");
    }
}

enum { SWEEP_LINES = 256 };

/* Every line over {0, 1, 2, 4}. Those with their gaps in the same places stand together: a grid of
 * similar lines fails for one reason, so a fault costs about the share of lines that show it. */
static void list_sweep_lines(int lines[SWEEP_LINES][SIZE])
{
    static const int tiles[] = {0, 1, 2, 4};
    int count = 0;

    for (int wanted_gaps = 0; wanted_gaps < 1 << SIZE; wanted_gaps++) {
        for (int code = 0; code < SWEEP_LINES; code++) {
            int line[SIZE], gaps = 0;

            for (int place = 0; place < SIZE; place++) {
                line[place] = tiles[code >> 2 * (SIZE - 1 - place) & 3];
                gaps |= !line[place] << place;
            }
            if (gaps == wanted_gaps)
                memcpy(lines[count++], line, sizeof line);
        }
    }
}

/* The value that ends in the corner, if the start holds it too: most faulty searches find that. */
static int target_easy_to_find(const struct game *game)
{
    int corner = grid_after(game->start, game->moves, READING_STATED).cells[0];

    return corner && grid_holds(&game->start, corner) ? corner : target_out_of_reach(&game->start);
}

static void add_sweep(struct suite *suite)
{
    /* Odd, so that it visits every line; large, so that any few cases in a row are varied. */
    enum { STRIDE = 101 };
    int lines[SWEEP_LINES][SIZE];

    list_sweep_lines(lines);
    for (int i = 0; i < SWEEP_LINES; i++) {
        struct game left = {.moves = {LEFT}};

        for (int row = 0; row < SIZE; row++)
            memcpy(left.start.at[row], lines[(i * STRIDE + row) % SWEEP_LINES], sizeof lines[0]);
        left.target = i % 4 ? target_out_of_reach(&left.start) : target_easy_to_find(&left);

        struct game up = game_transposed(&left);
        cases_add(suite, &left, "sweep", "%03d-left", i + 1);
        cases_add(suite, &up, "sweep", "%03d-up", i + 1);
    }
}

void cases_generate(const struct generate_request *request, struct suite *suite)
{
    cases_add_named(suite);
    add_target_cells(suite);
    add_target_merges(suite);
    add_move_positions(suite);
    add_sweep(suite);
    cases_add_random(request->seed, request->random_count, suite);
}
