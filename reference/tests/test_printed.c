#include "base/rng.h"
#include "reference/exercise.h"
#include "tests/support/unit.h"

#define INPUT "2 2 0 8\n0 0 2 0\n0 0 0 0\n0 1 0 0\nL\n4\n"
#define PROMPTS "Enter grid:\nEnter directions: Enter target: "
#define GRID "4 8 0 0 \n2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n"
#define OTHER_GRID "2 2 0 8 \n0 0 2 0 \n0 0 0 0 \n0 1 0 0 \n"
#define YES "4 is formed.\n"
#define NO "4 is not formed.\n"

static bool has_answer(const char *output, const char *wanted)
{
    struct buf found = {0};
    bool equal = built_in_exercise.find_answer(bytes_of(INPUT), bytes_of(output), &found) &&
                 strcmp(found.data, wanted) == 0;

    buf_release(&found);
    return equal;
}

static const char *const right[] = {
    PROMPTS GRID YES,
    GRID YES,
    "Entr grid\nenter direction:Enter target" GRID "4 IS FORMED",
    "Enter a 4x4 grid:\nEnter up to 20 directions: Enter target (1-65536): " GRID YES,
    "Enter grid: Enter directions: Enter target: 4 8 0 0 2 0 0 0 0 0 0 0 1 0 0 0 4 is formed. ",
    "grid?\r\n4\t8\t0\t0\r\n2\t0\t0\t0\r\n\r\n0\t0\t0\t0\r\n1\t0\t0\t0\r\n4  is  formed\r\n",
    "4\n8\n0\n0\n2\n0\n0\n0\n0\n0\n0\n0\n1\n0\n0\n0\n" YES,
    PROMPTS "\n+--+\n|4|8|0|0|\n|2|0|0|0|\n=====\n|0|0|0|0|\n|1|0|0|0|\n" YES,
    PROMPTS "row 0: 4 8 0 0\nrow 1: 2 0 0 0\nrow 2: 0 0 0 0\nrow 3: 1 0 0 0\n" YES,
    PROMPTS "move 1: L\nmerged 2 at 0 1\n" GRID YES,
    PROMPTS "i = 3 " GRID YES,
    PROMPTS "7\n" GRID "1\n" YES,
    PROMPTS "debug: 1 2 3 4\n" GRID "debug: 1 2 3 4\nfound at 0 0\n" YES,
    PROMPTS OTHER_GRID GRID YES,
    PROMPTS "before:\n" OTHER_GRID "\nafter L:\n" GRID "Final grid:\n" GRID YES,
    PROMPTS "not found\n8 formed at 0 1\n" GRID YES YES,
    PROMPTS GRID "4is fromed!\nPress any key to continue . . .\n",
    PROMPTS GRID "Well done, the target 4 has been formed. Goodbye!\n",
    PROMPTS GRID "Target is formed.\n",
    PROMPTS GRID "4 exists in the grid\n",
    PROMPTS YES GRID,
    PROMPTS GRID "4 is formed, congratulations!\n",
    PROMPTS GRID "4 is formed in the final grid after 1 move.\n",
    PROMPTS GRID "4 is formed :)\n",
    PROMPTS GRID YES "8 formed by a merge\n",
};

START_TEST(a_right_answer_is_found_in_wrong_text)
{
    ck_assert_msg(has_answer(right[_i], PROMPTS GRID YES), "%s", right[_i]);
}

static const char *const denials[] = {
    GRID NO,
    GRID "4 is NOT formed",
    GRID "4 isn't formed.",
    GRID "4 isn\xE2\x80\x99t formed.",
    GRID "4 is notformed.",
    GRID "Sorry, 4 was not found.",
    "new tile 8 formed\n" GRID NO,
    "4 formed by a merge\n" GRID NO,
    GRID "4 is not formed, no luck :(\n",
};

START_TEST(a_denial_is_read_as_one)
{
    ck_assert_msg(has_answer(denials[_i], PROMPTS GRID NO), "%s", denials[_i]);
}

static const char *const neither[] = {
    "",
    PROMPTS,
    PROMPTS GRID,
    PROMPTS YES,
    PROMPTS GRID YES NO,
    PROMPTS GRID NO NO YES,
    PROMPTS GRID "4 is formed. 4 is not formed.\n",
    PROMPTS GRID "4 is nit formed.\n",
    PROMPTS GRID "4 is not not formed.\n",
    PROMPTS GRID "no 4 is formed.\n",
    PROMPTS GRID "4 is formed: false\n",
    PROMPTS GRID "4 is formed?\n",
    PROMPTS GRID "4 is formed: 0\n",
    PROMPTS GRID "4 is formed: no\n",
    PROMPTS GRID "4 is formed or not\n",
    PROMPTS GRID "4 is formed in the final grid.\n4 is not formed in the final grid.\n",
    PROMPTS GRID YES "4 is not formed in the final grid.\n",
    PROMPTS GRID "1 is formed.\n",
    PROMPTS GRID "-4 is formed.\n",
    PROMPTS GRID "44 is formed.\n",
    PROMPTS GRID OTHER_GRID YES,
    PROMPTS GRID YES OTHER_GRID,
    PROMPTS GRID "0 0 0 0 \n" YES,
    PROMPTS "0 0 0 0 \n" GRID YES,
    PROMPTS "\n0 0 0 0 \n" GRID YES,
    PROMPTS "2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n" YES,
    PROMPTS GRID "final:\n4 8 0\n2 0 0\n0 0 0\n1 0 0\n" YES,
    PROMPTS "9 4 8 0 0\n9 2 0 0 0\n9 0 0 0 0\n9 1 0 0 0\n" YES,
    PROMPTS "4 8 0 0 0\n2 0 0 0 0\n0 0 0 0 0\n1 0 0 0 0\n" YES,
    PROMPTS "-4 8 0 0 \n2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n" YES,
    PROMPTS "4294967300 8 0 0 \n2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n" YES,
    PROMPTS "4.5 8 0 0 \n2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n" YES,
    PROMPTS "0.4 8 0 0 \n2 0 0 0 \n0 0 0 0 \n1 0 0 0 \n" YES,
    PROMPTS "4800\n2000\n0000\n1000\n" YES,
};

START_TEST(a_wrong_or_doubtful_answer_is_never_taken_for_a_right_one)
{
    ck_assert_msg(!has_answer(neither[_i], PROMPTS GRID YES) &&
                      !has_answer(neither[_i], PROMPTS GRID NO),
                  "%s", neither[_i]);
}

START_TEST(noise_before_the_prompts_changes_nothing)
{
    static const char *const pieces[] = {"7 ", "-", "\n", ":", ". ", "not ", "\xFF", "x", "is "};
    struct rng rng = {3};

    for (int i = 0; i < 2000; i++) {
        struct buf output = {0};

        for (uint32_t count = rng_below(&rng, 30); count > 0; count--)
            buf_add_string(&output, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        buf_add_string(&output, PROMPTS GRID YES);
        if (!has_answer(output.data, PROMPTS GRID YES))
            ck_abort_msg("%s", output.data);
        buf_release(&output);
    }
}

START_TEST(a_drawing_marks_only_what_differs)
{
    struct bytes output = bytes_of(PROMPTS "4 8 0 0\n2 0 0 0\n0 0 0 0\n0 1 0 0\n" NO);
    struct view view = {0};

    ck_assert(built_in_exercise.draw(bytes_of(INPUT), 0, &output, &view));
    ck_assert_uint_eq(view.count, 3);
    for (int cell = 0; cell < 16; cell++)
        ck_assert_int_eq(view.tables[2].cells[cell].marked, cell == 12 || cell == 13);
    ck_assert_str_eq(view.tables[1].cells[12].text, "1");
    ck_assert_str_eq(view.tables[2].footer, "4 is not formed.");
    ck_assert(view.tables[2].footer_marked);
    view_release(&view);
}

START_TEST(an_output_with_no_answer_is_not_drawn)
{
    struct bytes output = bytes_of(PROMPTS);
    struct view view = {0};

    ck_assert(!built_in_exercise.draw(bytes_of(INPUT), 0, &output, &view));
    ck_assert_uint_eq(view.count, 0);
}

START_TEST(a_walk_through_shows_the_grid_after_each_move)
{
    static const char *const corners[][3] = {{"2", "8", "8"}, {"2", "4", "8"}};
    struct view view = {0};

    built_in_exercise.walk_through(bytes_of("2 2 4 0 0 0 0 0 0 0 0 0 0 0 0 0 LL 8"), (size_t)_i,
                                   &view);
    ck_assert_uint_eq(view.count, 3);
    for (size_t i = 0; i < view.count; i++)
        ck_assert_str_eq(view.tables[i].cells[0].text, corners[_i][i]);
    ck_assert_str_eq(view.tables[2].caption, "After move 2 (L)");
    ck_assert_str_eq(view.tables[2].footer, "8 is formed.");
    view_release(&view);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_right_answer_is_found_in_wrong_text, 0, COUNT_OF(right));
    tcase_add_loop_test(tests, a_denial_is_read_as_one, 0, COUNT_OF(denials));
    tcase_add_loop_test(tests, a_wrong_or_doubtful_answer_is_never_taken_for_a_right_one, 0,
                        COUNT_OF(neither));
    tcase_add_test(tests, noise_before_the_prompts_changes_nothing);
    tcase_add_test(tests, a_drawing_marks_only_what_differs);
    tcase_add_test(tests, an_output_with_no_answer_is_not_drawn);
    tcase_add_loop_test(tests, a_walk_through_shows_the_grid_after_each_move, 0, 2);
}
