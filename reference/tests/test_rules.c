#include "reference/diagnose/misconceptions.h"
#include "reference/suite/cases.h"
#include "tests/support/unit.h"

enum { GAMES = 5000 };

static const struct {
    int row[SIZE], after[READINGS][SIZE];
} rows[] = {
    {{2, 2, 4, 0}, {{8, 0, 0, 0}, {4, 4, 0, 0}}}, {{2, 2, 4, 8}, {{16, 0, 0, 0}, {4, 4, 8, 0}}},
    {{4, 2, 2, 0}, {{4, 4, 0, 0}, {4, 4, 0, 0}}}, {{4, 2, 2, 4}, {{4, 8, 0, 0}, {4, 4, 4, 0}}},
    {{2, 2, 2, 2}, {{4, 4, 0, 0}, {4, 4, 0, 0}}}, {{2, 2, 2, 0}, {{4, 2, 0, 0}, {4, 2, 0, 0}}},
    {{0, 3, 0, 3}, {{6, 0, 0, 0}, {6, 0, 0, 0}}}, {{2, 4, 0, 2}, {{2, 4, 2, 0}, {2, 4, 2, 0}}},
};

START_TEST(a_row_moves_left_as_each_reading_says)
{
    for (int reading = 0; reading < READINGS; reading++) {
        struct grid grid = {0}, wanted = {0};

        memcpy(grid.at[1], rows[_i].row, sizeof grid.at[1]);
        memcpy(wanted.at[1], rows[_i].after[reading], sizeof wanted.at[1]);
        grid_move(&grid, LEFT, (enum reading)reading);
        ck_assert(grid_equal(&grid, &wanted));
    }
}

static bool keeps_the_sum(const struct game *game, enum reading reading)
{
    struct answer answer = game_answer(game, reading);

    return grid_sum(&answer.grid) == grid_sum(&game->start);
}

static bool up_is_left_transposed(const struct game *game, enum reading reading)
{
    struct game turned = game_transposed(game);
    struct answer answer = game_answer(game, reading), other = game_answer(&turned, reading);

    other.grid = grid_transposed(&other.grid);
    return answer_equal(&answer, &other);
}

static bool leaves_no_gap(const struct game *game, enum reading reading)
{
    struct grid grid = game->start;

    grid_move(&grid, LEFT, reading);
    for (int cell = 0; cell < CELLS; cell++)
        if (cell % SIZE && grid.cells[cell] && !grid.cells[cell - 1])
            return false;
    return true;
}

/* The models are two more implementations of the rules, each written in another way. */
static bool faultless_models_agree(const struct game *game, enum reading reading)
{
    struct model by_tile = model_basis(reading, false), in_passes = model_basis(reading, true);
    struct answer right = game_answer(game, reading);
    struct answer first = model_answer(&by_tile, game), second = model_answer(&in_passes, game);

    return answer_equal(&first, &right) && answer_equal(&second, &right);
}

static bool (*const properties[])(const struct game *, enum reading) = {
    keeps_the_sum, up_is_left_transposed, leaves_no_gap, faultless_models_agree};

START_TEST(a_property_holds_on_random_games)
{
    struct rng rng = {1};

    for (int i = 0; i < GAMES; i++) {
        struct game game = random_game(&rng);

        if (!properties[_i](&game, READING_STATED) || !properties[_i](&game, READING_CLASSIC))
            ck_abort_msg("property %d fails on game %d", _i, i);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_row_moves_left_as_each_reading_says, 0, COUNT_OF(rows));
    tcase_add_loop_test(tests, a_property_holds_on_random_games, 0, COUNT_OF(properties));
}
