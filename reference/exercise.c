#include "reference/exercise.h"

#include "reference/diagnose/exhibits.h"
#include "reference/game/draw.h"
#include "reference/game/printed.h"
#include "reference/suite/cases.h"
#include "reference/suite/functions.h"
#include "reference/suite/shrink.h"

extern const struct embedded_file exercise_settings[];

static int tidy_input(struct bytes raw, struct buf *input, struct error *err)
{
    struct game game;

    if (game_read(raw, &game, err) < 0)
        return -1;
    game_write(&game, input);
    return 0;
}

static void expected_output(struct bytes input, size_t reading, struct buf *out)
{
    struct game game = game_of(input);
    struct answer answer = game_answer(&game, (enum reading)reading);

    answer_write(&answer, out);
}

static bool find_answer(struct bytes input, struct bytes output, struct buf *answer)
{
    struct printed printed = printed_read(output, game_of(input).target);

    if (!printed_is_whole(&printed))
        return false;
    answer_write(&printed.answer, answer);
    return true;
}

static unsigned part_credit(const struct test_case *test, struct bytes output)
{
    enum { FOR_THE_GRID_ALONE = 70 };
    struct game game = game_of(buf_bytes(&test->input.text));
    struct answer right = printed_read(buf_bytes(&test->expected.text), game.target).answer;
    struct printed printed = printed_read(output, game.target);
    bool tests_the_search =
        strcmp(test->group, "target") == 0 || strcmp(test->group, "random") == 0;

    if (tests_the_search || !printed.has_grid)
        return 0;
    return grid_equal(&printed.answer.grid, &right.grid) ? FOR_THE_GRID_ALONE : 0;
}

const struct exercise built_in_exercise = {
    .name = "2048",
    .settings = exercise_settings,
    .readings = {READING_NAMES},
    .reading_summaries =
        {
            [READING_STATED] = "a merged tile can merge again in the same move",
            [READING_CLASSIC] = "a merged tile takes no second merge in the same move",
        },
    .knows_answers = true,
    .finds_answers = true,
    .explains_answers = true,
    .generate = cases_generate,
    .tidy_input = tidy_input,
    .expected_output = expected_output,
    .find_answer = find_answer,
    .part_credit = part_credit,
    .smaller_inputs = shrink_steps,
    .diagnose = diagnose,
    .shows = misconception_shows,
    .draw = draw_case,
    .walk_through = draw_walk_through,
    .functions = &student_functions,
};
