#include "reference/tests/simulation.h"

static struct suite suite;
static struct diagnosis said;

/* A program: a model, and then a fault that no model has. */
struct program {
    struct model model;
    void (*spoil_answer)(const struct game *game, struct answer *answer);
    const char *text, *printed_as; /* a replacement in its output */
};

static void forget(void)
{
    free(said.id);
    free(said.message);
    free(said.hint);
    said = (struct diagnosis){0};
}

static void set_up(void)
{
    suite = default_suite();
}

static void tear_down(void)
{
    forget();
    suite_release(&suite);
}

static char *output_of(const struct program *program, const struct game *game)
{
    struct answer answer = model_answer(&program->model, game);
    struct buf output = {0};

    if (program->spoil_answer)
        program->spoil_answer(game, &answer);
    answer_write(&answer, &output);

    char *text = buf_detach(&output);
    const char *found = program->text ? strstr(text, program->text) : NULL;
    if (found)
        replace_string(&text, xasprintf("%.*s%s%s", (int)(found - text), text, program->printed_as,
                                        found + strlen(program->text)));
    return text;
}

static void diagnose_as(const struct program *program, struct diagnose_request request)
{
    struct observation *observations = xcalloc(suite.count, sizeof *observations);
    struct strlist outputs = {0};

    for (size_t i = 0; i < suite.count; i++) {
        struct game game = game_of_case(&suite.cases[i]);

        strlist_take(&outputs, output_of(program, &game));
        observations[i].input = buf_bytes(&suite.cases[i].input.text);
        observations[i].output = bytes_of(outputs.items[i]);
    }
    request.observations = observations;
    request.count = suite.count;
    forget();
    built_in_exercise.diagnose(&request, &said);
    strlist_release(&outputs);
    free(observations);
}

static void diagnose_model(struct model model, enum reading reading, bool any_reading)
{
    diagnose_as(&(struct program){.model = model},
                (struct diagnose_request){
                    .whole_suite = true, .reading = reading, .any_reading = any_reading});
}

static bool is_right(const struct model *model, enum reading reading)
{
    return first_failure(&suite, model, reading, 0) == suite.count;
}

/* So the suite catches each, and no two of them behave alike. */
START_TEST(every_variant_gets_its_own_name)
{
    size_t count;
    struct suspect *suspects = suspects_list(&count);

    for (size_t i = 0; i < count; i++) {
        const char *id = suspects[i].misconception->id;
        enum reading reading = (enum reading)(i % READINGS);
        struct model program = program_with(&suite, &suspects[i].model, reading);

        if (is_right(&program, reading)) {
            reading = reading == READING_STATED ? READING_CLASSIC : READING_STATED;
            program = program_with(&suite, &suspects[i].model, reading);
        }
        diagnose_model(program, reading, strcmp(id, "other-reading") != 0);
        ck_assert_pstr_eq(said.id, id);
        ck_assert_ptr_nonnull(said.hint);
    }
    free(suspects);
}

START_TEST(a_fault_in_one_direction_says_which)
{
    diagnose_model((struct model){.up = BIT(MOVE_SLIDES_ON)}, READING_STATED, true);
    ck_assert_ptr_nonnull(strstr(said.message, "only on U moves"));
}

static const char *const pairs[][2] = {
    {"grid-unchanged", "never-formed"},
    {"one-step-only", "target-at-least"},
    {"merged-tile-slides-on", "stops-at-target"},
    {"no-merge-across-gap", "first-move-only"},
    {"directions-swapped", "one-merge-a-line"},
    {"merges-from-far-end", "gaps-after-merge"},
    {"mixed-readings", "target-in-starting-grid"},
};

START_TEST(two_faults_are_both_named)
{
    struct model first = fault_named(pairs[_i][0]), second = fault_named(pairs[_i][1]);
    struct model both = model_union(&first, &second);
    char *id = xasprintf("%s+%s", pairs[_i][0], pairs[_i][1]);

    diagnose_model(program_with(&suite, &both, READING_CLASSIC), READING_CLASSIC, true);
    ck_assert_pstr_eq(said.id, id);
    free(id);
}

START_TEST(a_pinned_reading_counts_as_one_of_the_two)
{
    struct model fault = fault_named("target-at-least");

    diagnose_model(program_with(&suite, &fault, READING_CLASSIC), READING_STATED, false);
    ck_assert_pstr_eq(said.id, "other-reading+target-at-least");
}

START_TEST(rival_explanations_are_not_named)
{
    /* If every move goes left, the first one alone and the last one alone look the same. */
    struct model first = fault_named("one-direction-only"), second = fault_named("last-move-only");

    diagnose_model(model_union(&first, &second), READING_STATED, true);
    ck_assert_pstr_eq(said.id, "one-direction-only");
}

START_TEST(a_right_program_gets_no_diagnosis)
{
    diagnose_model(model_basis((enum reading)_i, false), (enum reading)_i, true);
    ck_assert(!said.id && !said.message && !said.hint);
}

START_TEST(a_few_cases_name_nothing)
{
    size_t count = suite.count;

    suite.count = 20;
    diagnose_as(&(struct program){.model = fault_named("verdict-inverted")},
                (struct diagnose_request){.any_reading = true});
    suite.count = count;
    ck_assert_pstr_eq(said.id, NULL);
    ck_assert_ptr_nonnull(strstr(said.message, "Only the last line"));
}

static void spoil_the_empty_grid(const struct game *game, struct answer *answer)
{
    answer->formed |= grid_tile_count(&game->start) == 0;
}

static void lose_a_tile_going_up(const struct game *game, struct answer *answer)
{
    if (strchr(game->moves, UP))
        answer->grid.at[1][2] = 0;
}

static void keep_tiles_in_shorts(const struct game *game, struct answer *answer)
{
    (void)game;
    for (int cell = 0; cell < CELLS; cell++)
        answer->grid.cells[cell] %= 1 << 15;
}

static void gain_a_tile_after_two_moves(const struct game *game, struct answer *answer)
{
    answer->grid.at[3][3] += game->moves[1] != '\0';
}

static void name_another_number(const struct game *game, struct answer *answer)
{
    answer->target = game->target / 2;
}

static void spoil_a_rare_grid(const struct game *game, struct answer *answer)
{
    answer->grid.at[3][3] += grid_sum(&game->start) % 97 == 3;
}

START_TEST(the_main_fault_is_named_beside_a_rarer_one)
{
    struct model fault = fault_named(usual_faults[_i]);
    struct program program = {.model = program_with(&suite, &fault, READING_STATED),
                              .spoil_answer = spoil_a_rare_grid};
    size_t explained = 0;

    for (size_t i = 0; i < suite.count; i++) {
        struct game game = game_of_case(&suite.cases[i]);

        explained +=
            !model_passes(&program.model, &game, READING_STATED) && grid_sum(&game.start) % 97 != 3;
    }
    char *count = xasprintf("on %zu of them", explained);
    diagnose_as(&program, (struct diagnose_request){.whole_suite = true, .any_reading = true});
    ck_assert_pstr_eq(said.id, usual_faults[_i]);
    ck_assert_msg(strstr(said.message, count) && strstr(said.message, "Something else"), "%s",
                  said.message);
    free(count);
    diagnose_as(&program, (struct diagnose_request){
                              .whole_suite = true, .any_reading = true, .has_fault = true});
    ck_assert_pstr_eq(said.id, NULL);
}

static const struct {
    struct program program;
    const char *message;
} unnamed[] = {
    {{.spoil_answer = spoil_the_empty_grid}, "finds a target that is not there"},
    {{.spoil_answer = lose_a_tile_going_up}, "only when there is a U. Tiles vanish"},
    {{.spoil_answer = keep_tiles_in_shorts}, "large tiles"},
    {{.spoil_answer = gain_a_tile_after_two_moves}, "only after several moves. Tiles appear"},
    {{.spoil_answer = name_another_number}, "names another number"},
    {{.text = NOT_FORMED_TEXT, .printed_as = "\n"}, "no line says"},
    {{.text = FORMED_TEXT, .printed_as = ". Target formed. Target not formed.\n"}, "says both"},
    {{.text = TARGET_PROMPT, .printed_as = TARGET_PROMPT "0 0 0 0\n"}, "no grid of four rows"},
    {{.text = "directions", .printed_as = "direction"}, "the prompt \"Enter directions:\" is"},
    {{.text = GRID_PROMPT MOVES_PROMPT TARGET_PROMPT, .printed_as = ""}, "all three prompts"},
    {{.text = "formed.", .printed_as = "formed!"}, "the last line is not worded"},
    {{.text = TARGET_PROMPT, .printed_as = TARGET_PROMPT "move 1\n"}, "other text as well"},
};

START_TEST(an_unknown_fault_is_described_and_not_named)
{
    diagnose_as(&unnamed[_i].program,
                (struct diagnose_request){.whole_suite = true, .any_reading = true});
    ck_assert_pstr_eq(said.id, NULL);
    ck_assert_msg(said.message && strstr(said.message, unnamed[_i].message), "%s", said.message);
    ck_assert_ptr_nonnull(said.hint);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, every_variant_gets_its_own_name);
    tcase_add_test(tests, a_fault_in_one_direction_says_which);
    tcase_add_loop_test(tests, two_faults_are_both_named, 0, COUNT_OF(pairs));
    tcase_add_test(tests, a_pinned_reading_counts_as_one_of_the_two);
    tcase_add_test(tests, rival_explanations_are_not_named);
    tcase_add_loop_test(tests, a_right_program_gets_no_diagnosis, 0, READINGS);
    tcase_add_test(tests, a_few_cases_name_nothing);
    tcase_add_loop_test(tests, the_main_fault_is_named_beside_a_rarer_one, 0,
                        COUNT_OF(usual_faults) - 1);
    tcase_add_loop_test(tests, an_unknown_fault_is_described_and_not_named, 0, COUNT_OF(unnamed));
}
