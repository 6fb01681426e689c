#include "base/hash.h"
#include "reference/tests/simulation.h"

static struct suite suite;

static void set_up(void)
{
    suite = default_suite();
}

static void tear_down(void)
{
    suite_release(&suite);
}

START_TEST(the_suite_is_large_valid_and_named_first)
{
    size_t named = 0;

    for (size_t i = 0; i < suite.count; i++) {
        const struct test_case *test = &suite.cases[i];
        struct buf tidy = {0};
        struct error err;

        ck_assert_int_eq(built_in_exercise.tidy_input(buf_bytes(&test->input.text), &tidy, &err),
                         0);
        ck_assert_str_eq(tidy.data, test->input.text.data);
        ck_assert_ptr_eq(suite_find(&suite, test->name), test);
        if (test->named)
            ck_assert(named++ == i && test->description);
        buf_release(&tidy);
    }
    ck_assert_uint_ge(named, 40);
    ck_assert_uint_ge(suite.count, 1000);
}

START_TEST(the_sweep_has_every_line_in_every_row_and_column)
{
    bool seen[2][SIZE][256] = {0};
    size_t cases = 0, distinct = 0;

    for (size_t i = 0; i < suite.count; i++) {
        struct game game = game_of_case(&suite.cases[i]);

        if (strcmp(suite.cases[i].group, "sweep") != 0)
            continue;
        cases++;
        for (int line = 0; line < SIZE; line++) {
            int code = 0;

            for (int place = 0; place < SIZE; place++) {
                int tile = *grid_place(&game.start, game.moves[0], line, place);

                code = code * 4 + (tile == 4 ? 3 : tile);
            }
            distinct += !seen[game.moves[0] == UP][line][code];
            seen[game.moves[0] == UP][line][code] = true;
        }
    }
    ck_assert_uint_eq(cases, 512);
    ck_assert_uint_eq(distinct, 2 * SIZE * 256);
}

static char *hash_of_random_cases(uint64_t seed)
{
    struct suite made = {0};
    struct buf inputs = {0};

    built_in_exercise.generate(&(struct generate_request){seed, 100}, &made);
    for (size_t i = made.count - 100; i < made.count; i++)
        buf_add(&inputs, buf_bytes(&made.cases[i].input.text));

    char *hash = hash_hex(buf_bytes(&inputs));
    buf_release(&inputs);
    suite_release(&made);
    return hash;
}

/* A change here changes marks: an appeal could no longer be replayed from its seed. */
START_TEST(a_seed_gives_the_same_cases_on_every_machine)
{
    char *first = hash_of_random_cases(1), *second = hash_of_random_cases(2);

    ck_assert_str_eq(first, "e49da108e88a2fac478aeba9b4e437706a50f08410e0aede2e8b8b0f243b6b17");
    ck_assert_str_ne(first, second);
    free(first);
    free(second);
}

START_TEST(random_cases_have_both_verdicts)
{
    size_t verdicts[2] = {0};

    for (size_t i = suite.count - 500; i < suite.count; i++) {
        struct game game = game_of_case(&suite.cases[i]);

        verdicts[game_answer(&game, (enum reading)_i).formed]++;
    }
    ck_assert_uint_ge(verdicts[false], 175);
    ck_assert_uint_ge(verdicts[true], 175);
}

typedef bool change(struct game *game, int where);

/* Whatever the seed, some case must answer differently after the change. */
static void assert_decides(change *apply, int where, enum reading reading)
{
    for (size_t i = 0; strcmp(suite.cases[i].group, "random") != 0; i++) {
        struct game game = game_of_case(&suite.cases[i]);
        struct answer right = game_answer(&game, reading);

        if (!apply(&game, where))
            continue;

        struct answer changed = game_answer(&game, reading);
        if (!answer_equal(&changed, &right))
            return;
    }
    ck_abort_msg("no case depends on number %d", where);
}

static bool drop_move(struct game *game, int position, char move)
{
    if (game->moves[position] != move)
        return false;
    memmove(game->moves + position, game->moves + position + 1, (size_t)(MAX_MOVES - position));
    return true;
}

static bool drop_left(struct game *game, int position)
{
    return drop_move(game, position, LEFT);
}

static bool drop_up(struct game *game, int position)
{
    return drop_move(game, position, UP);
}

static bool clear_cell(struct game *game, int cell)
{
    game->start.cells[cell] = 0;
    return true;
}

static bool lose_value(struct game *game, int value)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (game->start.cells[cell] == value)
            game->start.cells[cell] = 0;
    return true;
}

START_TEST(each_position_cell_and_end_of_the_range_decides_a_case)
{
    enum reading reading = (enum reading)_i;

    for (int position = 0; position < MAX_MOVES; position++) {
        assert_decides(drop_left, position, reading);
        assert_decides(drop_up, position, reading);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        struct model blind = model_basis(reading, false);

        blind.unseen_cells = 1U << cell;
        ck_assert_uint_lt(first_failure(&suite, &blind, reading, 0), suite.count - 500);
        assert_decides(clear_cell, cell, reading);
    }
    assert_decides(lose_value, 1, reading);
    assert_decides(lose_value, MAX_TILE, reading);
}

static double share_passed(const struct model *model, enum reading reading, const char *group)
{
    double passed = 0, total = 0;

    for (size_t i = 0; i < suite.count; i++) {
        if (strcmp(suite.cases[i].group, group) == 0) {
            struct game game = game_of_case(&suite.cases[i]);

            passed += model_passes(model, &game, reading);
            total++;
        }
    }
    return passed / total;
}

/* Out of 100, with the default points and no memory fault. */
static double mark(const struct model *model, enum reading reading)
{
    static const struct {
        const char *name;
        double points;
    } groups[] = {{"sliding", 10}, {"merging", 20}, {"sequences", 10},
                  {"target", 10},  {"sweep", 15},   {"random", 15}};
    double points = 0;

    for (size_t i = 0; i < COUNT_OF(groups); i++)
        points += groups[i].points * share_passed(model, reading, groups[i].name);
    return points * 100 / 80;
}

START_TEST(echoing_the_grid_earns_ten_at_most)
{
    const char *const searches[] = {"never-formed", "always-formed", "target-in-starting-grid"};
    struct model idle = fault_named("grid-unchanged");

    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        struct model search = fault_named(searches[i]), echo = model_union(&idle, &search);

        ck_assert_double_le(mark(&echo, (enum reading)_i), 10);
    }
}

START_TEST(one_usual_fault_keeps_most_of_the_marks)
{
    struct model fault = fault_named(usual_faults[_i]);

    for (enum reading reading = 0; (int)reading < READINGS; reading++) {
        struct model program = program_with(&suite, &fault, reading);

        ck_assert_double_gt(mark(&program, reading), 55);
        ck_assert_double_lt(mark(&program, reading), 96);
    }
}

START_TEST(a_fault_is_not_charged_in_the_other_skills)
{
    static const struct {
        const char *fault, *spared[3];
    } faults[] = {
        {"target-at-least", {"sliding", "merging", "sequences"}},
        {"never-formed", {"sliding", "merging", "sequences"}},
        {"first-move-only", {"sliding", "merging", "sweep"}},
        {"merges-from-far-end", {"sliding", "sequences", "target"}},
    };

    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct model fault = fault_named(faults[i].fault);
        struct model program = program_with(&suite, &fault, READING_STATED);

        for (size_t group = 0; group < COUNT_OF(faults[i].spared); group++)
            ck_assert_double_eq(share_passed(&program, READING_STATED, faults[i].spared[group]), 1);
    }
}

START_TEST(mixing_the_readings_fails_a_named_case_under_both)
{
    const struct model mixed[] = {{.left = BIT(MOVE_MERGES_ONCE)}, {.up = BIT(MOVE_MERGES_ONCE)}};

    for (size_t i = 0; i < COUNT_OF(mixed); i++) {
        size_t failed = first_failure(&suite, &mixed[i], (enum reading)_i, 0);

        ck_assert(failed < suite.count && suite.cases[failed].named);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_suite_is_large_valid_and_named_first);
    tcase_add_test(tests, the_sweep_has_every_line_in_every_row_and_column);
    tcase_add_test(tests, a_seed_gives_the_same_cases_on_every_machine);
    tcase_add_loop_test(tests, random_cases_have_both_verdicts, 0, READINGS);
    tcase_add_loop_test(tests, each_position_cell_and_end_of_the_range_decides_a_case, 0, READINGS);
    tcase_add_loop_test(tests, echoing_the_grid_earns_ten_at_most, 0, READINGS);
    tcase_add_loop_test(tests, one_usual_fault_keeps_most_of_the_marks, 0, COUNT_OF(usual_faults));
    tcase_add_test(tests, a_fault_is_not_charged_in_the_other_skills);
    tcase_add_loop_test(tests, mixing_the_readings_fails_a_named_case_under_both, 0, READINGS);
}
