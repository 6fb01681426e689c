#include "reference/tests/simulation.h"

/* Shrinks as the harness does, and returns how many runs that took. */
static size_t shrink(struct game *game, const struct model *program, enum reading reading)
{
    size_t runs = 0;

    for (bool shrunk = true; shrunk;) {
        struct strlist smaller = {0};
        struct buf input = {0};

        game_write(game, &input);
        built_in_exercise.smaller_inputs(buf_bytes(&input), &smaller);
        shrunk = false;
        for (size_t i = 0; !shrunk && i < smaller.count; i++, runs++) {
            struct game candidate = game_of(bytes_of(smaller.items[i]));

            shrunk = !model_passes(program, &candidate, reading);
            if (shrunk)
                *game = candidate;
        }
        strlist_release(&smaller);
        buf_release(&input);
    }
    return runs;
}

START_TEST(a_usual_fault_shrinks_to_four_tiles_and_two_moves)
{
    enum { CASES_APART = 40, BUDGET = 200 };
    struct suite suite = default_suite();
    struct model fault = fault_named(usual_faults[_i / READINGS]);
    enum reading reading = (enum reading)(_i % READINGS);
    struct model program = program_with(&suite, &fault, reading);
    size_t failed = first_failure(&suite, &program, reading, 0);

    ck_assert_uint_lt(failed, suite.count);
    while (failed < suite.count) {
        struct game game = game_of_case(&suite.cases[failed]);
        size_t runs = shrink(&game, &program, reading);

        ck_assert_msg(grid_tile_count(&game.start) <= 4 && strlen(game.moves) <= 2 &&
                          runs <= BUDGET,
                      "%s on %s: %d tiles, %s, %zu runs", usual_faults[_i / READINGS],
                      suite.cases[failed].name, grid_tile_count(&game.start), game.moves, runs);
        failed = first_failure(&suite, &program, reading, failed + CASES_APART);
    }
    suite_release(&suite);
}

START_TEST(large_tiles_shrink_to_the_plainest)
{
    struct model program = fault_named("merged-tile-slides-on");
    struct game game = {.start.at = {{0}, {8190, 4095, 0, 4095}, {7}}, .moves = "LU", .target = 99};

    shrink(&game, &program, READING_STATED);
    ck_assert_int_eq(grid_sum(&game.start), 4 + 2 + 2);
    ck_assert_str_eq(game.moves, "L");
}

START_TEST(the_simplest_game_has_no_smaller_input)
{
    struct strlist smaller = {0};

    built_in_exercise.smaller_inputs(bytes_of("0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 L 2"), &smaller);
    ck_assert_uint_eq(smaller.count, 0);
}

/* game_of() ends the process on an invalid input, such as a tile that merging made too large. */
START_TEST(every_smaller_input_is_valid_and_different)
{
    struct suite suite = default_suite();

    for (size_t i = 0; i < suite.count; i += suite.cases[i].named ? 1 : 10) {
        struct strlist smaller = {0};

        built_in_exercise.smaller_inputs(buf_bytes(&suite.cases[i].input.text), &smaller);
        ck_assert(!strlist_has(&smaller, suite.cases[i].input.text.data));
        for (size_t j = 0; j < smaller.count; j++)
            game_of(bytes_of(smaller.items[j]));
        strlist_release(&smaller);
    }
    suite_release(&suite);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_usual_fault_shrinks_to_four_tiles_and_two_moves, 0,
                        READINGS * COUNT_OF(usual_faults));
    tcase_add_test(tests, large_tiles_shrink_to_the_plainest);
    tcase_add_test(tests, the_simplest_game_has_no_smaller_input);
    tcase_add_test(tests, every_smaller_input_is_valid_and_different);
}
