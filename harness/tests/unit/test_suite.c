#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "assignment/cases/case_writing.h"
#include "assignment/load.h"
#include "model/unit_case.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

#define OWN "[assignment]\nsource = sum.c\n"
#define ONLY_FILES                                                                                 \
    "[assignment]\nexercise = 2048\nrandom_count = 0\n"                                            \
    "skip = sliding merging sequences target sweep\n"
#define GAME "2 2 4 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\nL\n8\n"

static const struct {
    const char *input, *output, *name;
} layouts[] = {
    {"x.in", "x.out", "x"},
    {"deep/er/x.in", "deep/er/x.ans", "x"},
    {"X.IN", "X.OUT", "X"},
    {"t/input/x.in", "t/output/x.out", "x"},
    {"Inputs/easy/x.in", "Outputs/easy/x.ans", "x"},
    {"input1.in", "output1.out", "input1"},
    {"input/input01.txt", "output/output01.txt", "input01"},
    {"test_input_2.in", "test_output_2.out", "test_input_2"},
    {"input7.txt", "output7.txt", "input7"},
    {"two words.1.in", "two words.1.out", "two words.1"},
    {"in.1.txt", "out.1.txt", "in.1"},
    {"x.input", "x.output", "x"},
    {"x.in", "x.expect", "x"},
    {"x.stdin", "x.expected", "x"},
    {"x.in", "x.ref", "x"},
    {"t1.in.txt", "t1.out.txt", "t1.in"},
    {"test1_input.txt", "test1_expected_output.txt", "test1_input"},
    {"input1.txt", "expected_output1.txt", "input1"},
    {"in1", "out1", "in1"},
    {"t/one/input.txt", "t/one/expected_output.txt", "one"},
    {"t/one/in", "t/one/out", "one"},
    {"t/one/input.in", "t/one/output.out", "input"},
};

START_TEST(files_are_paired_in_every_layout)
{
    folder_enter();
    folder_put(layouts[_i].input, "question\n");
    folder_put(layouts[_i].output, "answer\n");
    struct assignment got = folder_load(OWN);
    ck_assert_uint_eq(got.suite.count, 1);
    ck_assert_str_eq(got.suite.cases[0].name, layouts[_i].name);
    ck_assert_str_eq(got.suite.cases[0].input.text.data, "question\n");
    ck_assert_str_eq(got.suite.cases[0].expected.text.data, "answer\n");
    assignment_release(&got);
}

START_TEST(names_keep_the_folders_that_tell_them_apart)
{
    folder_enter();
    folder_put_cases("t/a/10 t/a/2 t/b/2 t/input_x t/output_x");
    expect_outline(folder_load(OWN), "cases=80(a/2 a/10 b/2 input_x output_x)");
    expect_outline(folder_load(OWN "cases = t/a\n"), "cases=80(2 10)");
}

START_TEST(what_is_no_case_is_passed_over)
{
    folder_enter();
    folder_put_cases("x .git/y __MACOSX/z ._x other/y results/y");
    folder_put("other/assignment.ini", OWN);
    folder_put("results/.cgrade-ignore", "");
    folder_put("a.out", "\177ELF and so on");
    folder_put("input/README.txt", "");
    folder_put("notes.txt", "");
    folder_put("paper.ref", "");
    folder_put("starter/input.txt", "");
    folder_put("starter/output.txt", "");
    folder_put("input.txt", "");
    folder_put("output.txt", "");
    folder_put("hand-in.pdf", "");
    expect_outline(folder_load(OWN), "cases=80(x)");
}

static const struct {
    const char *file, *message;
} strays[] = {
    {"y.in", "'./y.in' has no expected output"},
    {"y.args", "'./y.args' has no expected output"},
    {"x.ans", "'./x.ans' and './x.out' are both the expected output of one case"},
    {"x.expected", "are both the expected output of one case"},
    {"expected/x.txt", "are both the expected output of one case"},
    {"x.input", "are both the input of one case"},
    {"x.exit", "'./x.exit' takes a whole number from 0 to 255"},
    {"x.args", "'./x.args' cannot be split into words"},
    {"input/x.in", "would both be the case 'x'"},
};

START_TEST(an_unpaired_file_is_named)
{
    folder_enter();
    folder_put_cases("x");
    folder_put(strays[_i].file, strcmp(strays[_i].file, "x.args") ? "one\n" : "'one\n");
    folder_expect_refusal(OWN, strays[_i].message);
}

START_TEST(a_misspelt_name_is_no_case_without_input)
{
    folder_enter();
    folder_put_cases("x");
    folder_put("hello.out", "Hello\n");
    struct assignment got = folder_load(OWN);
    ck_assert_ptr_nonnull(strstr(got.warnings.items[0], "'./hello.out' has no input file"));
    expect_outline(got, "cases=80(hello x)");
    folder_put("helo.in", "");
    folder_expect_refusal(OWN, "'./hello.out' has no input file, and './helo.in' has no expected");
}

START_TEST(a_case_is_the_files_of_one_stem)
{
    struct files written = {0};
    struct buf all = {0};

    folder_enter();
    folder_put("t/copy.args", "\xEF\xBB\xBF-n 'two words' \"\"\r\n");
    folder_put("t/copy.files/in/a.in", "one\r\n");
    folder_put("t/copy.files/.DS_Store", "");
    folder_put("t/copy.expect/b.out", "two\r\n");
    folder_put("t/usage.exit", "1\r\n");
    folder_put("t/own/args", "7");
    folder_put("t/own/stdout", "49\n");
    struct assignment got = folder_load(OWN);
    for (size_t i = 0; i < got.suite.count; i++)
        case_files_add(&got.suite.cases[i], &written);
    for (size_t i = 0; i < written.count; i++)
        buf_printf(&all, "%s=%s|", written.items[i].path, buf_string(&written.items[i].contents));
    ck_assert_str_eq(all.data, "copy.args=-n 'two words' ''\n|copy.expect/b.out=two\r\n|"
                               "copy.files/in/a.in=one\r\n|copy.in=|"
                               "own.args=7\n|own.in=|own.out=49\n|usage.exit=1\n|usage.in=|");
    ck_assert_str_eq(got.suite.cases[0].input.arguments.items[1], "two words");
    ck_assert_uint_eq(got.warnings.count, 0);
    assignment_release(&got);
    files_release(&written);
    buf_release(&all);
}

static int list_tests(const struct assignment *assignment, struct suite *suite, struct error *err)
{
    (void)assignment;
    (void)err;
    unit_case_add(suite, "Core Tests/push", "Core Tests");
    unit_case_add(suite, "Core Tests/pop", "Core Tests");
    unit_case_add(suite, "Memory/clear", "Memory");
    return 0;
}

static const struct {
    const char *settings, *outline;
} test_groupings[] = {
    {"", "cases=26.6(x) Core-Tests=26.7(Core Tests/push Core Tests/pop) "
         "Memory-tests=26.7(Memory/clear)"},
    {"hidden = Memory\n[points]\ncore tests = 60\n",
     "core-tests=60(Core Tests/push Core Tests/pop) cases=10(x) Memory-tests=10(!Memory/clear)"},
    {"skip = push\n[groups]\nhard = pop clear x\n", "hard=80(x Core Tests/pop Memory/clear)"},
};

START_TEST(check_tests_are_grouped_by_their_tcase)
{
    char *settings = xasprintf(OWN "tests = tests.c\n%s", test_groupings[_i].settings);
    struct assignment got, again;
    struct assignment_overrides after = {.dir = ".", .earlier = &got};
    struct error err;

    folder_enter();
    folder_put_cases("x");
    folder_put("tests.c", "");
    folder_put("assignment.ini", settings);
    ck_assert_msg(
        assignment_load(&(struct assignment_overrides){.dir = ".", .list_tests = list_tests},
                        &built_in_exercise, &got, &err) == 0,
        "%s", err.message);
    ck_assert_int_eq(assignment_load(&after, &built_in_exercise, &again, &err), 0);
    expect_outline(again, test_groupings[_i].outline);
    folder_put("tests.c", "changed");
    ck_assert_int_eq(assignment_load(&after, &built_in_exercise, &again, &err), -1);
    assignment_release(&again);
    expect_outline(got, test_groupings[_i].outline);
    free(settings);
}

START_TEST(a_folder_that_cannot_serve_is_refused)
{
    folder_enter();
    folder_expect_refusal(OWN, "there are no cases below '.'");
    folder_expect_refusal(OWN "cases = absent\n", "absent");
    ck_assert_int_eq(mkfifo("pipe.in", 0600), 0);
    folder_expect_refusal(OWN, "'./pipe.in' is not a regular file");
    ck_assert(unlink("pipe.in") == 0 && mkdir("t", 0700) == 0 && symlink(".", "t/loop") == 0);
    folder_expect_refusal(OWN, "loop of links");
}

START_TEST(an_expected_output_past_the_limit_is_refused)
{
    char *large = xasprintf("%01025d", 0);

    folder_enter();
    folder_put_cases("x");
    folder_put("x.out", large);
    folder_expect_refusal(OWN "[limits]\noutput_kb = 1\n", "raise output_kb");
    free(large);
}

static const struct {
    const char *saved, *read;
} savings[] = {
    {"\xEF\xBB\xBFone\r\ntwo\r\n", "one\ntwo\n"},
    {"caf\xE9\r\n", "caf\xE9\n"},
    {"one\rtwo\r", "one\ntwo\n"},
    {"\xE9\xFF\n", "\xE9\xFF\n"},
    {"10%\r20%\n", "10%\r20%\n"},
};

START_TEST(windows_files_are_converted_and_other_bytes_kept)
{
    folder_enter();
    folder_put("x.in", savings[_i].saved);
    folder_put("x.out", savings[_i].saved);
    struct assignment got = folder_load(OWN), raw = folder_load(OWN "verbatim = yes\n");
    ck_assert_str_eq(got.suite.cases[0].input.text.data, savings[_i].read);
    ck_assert_str_eq(got.suite.cases[0].expected.text.data, savings[_i].read);
    ck_assert_str_eq(raw.suite.cases[0].expected.text.data, savings[_i].saved);
    assignment_release(&got);
    assignment_release(&raw);
}

static const struct {
    const char *settings, *outline;
} groupings[] = {
    {OWN, "cases=80(big-1 bigger secret/1 small-1)"},
    {OWN "[groups]\neasy = small*\nhard = big*\n",
     "easy=26.6(small-1) hard=26.7(big-1 bigger) cases=26.7(secret/1)"},
    {OWN "[points]\nrest = 1\nfirst = 2\n[groups]\nfirst = big-?, small-1\nrest = *\n",
     "rest=1(bigger secret/1) first=2(big-1 small-1)"},
    {OWN "[points]\nbig = 30\nsecret = 20\nmemory = 0\n",
     "big=30(big-1) secret=20(secret/1) cases=50(bigger small-1)"},
    {OWN "hidden = secret big-1\n", "cases=80(bigger small-1 !big-1 !secret/1)"},
    {OWN "hidden = ./t/secret/ small-1.in\n", "cases=80(big-1 bigger !secret/1 !small-1)"},
    {OWN "hidden = late\n[groups]\nlate = big*\n",
     "late=40(!big-1 !bigger) cases=40(secret/1 small-1)"},
    {OWN "skip = big* /secret/1\ndefault_group = all\n", "all=80(small-1)"},
    {OWN "solution = s.c\ngenerator = g\nrandom_count = 2\nhidden = random\nskip = big* s*\n",
     "random=80(!random-001 !random-002)"},
};

START_TEST(cases_fall_into_groups_that_share_the_points)
{
    folder_enter();
    folder_put_cases("t/small-1 t/big-1 t/bigger t/secret/1");
    folder_put("s.c", "");
    expect_outline(folder_load(groupings[_i].settings), groupings[_i].outline);
}

START_TEST(a_pattern_or_group_that_fits_nothing_is_refused)
{
    folder_enter();
    folder_put_cases("a b");
    folder_expect_refusal(OWN "hidden = secrt*\n", "line 3: 'secrt*' matches no group and no case");
    folder_expect_refusal(OWN "[groups]\ng = a c\n", "line 4: 'c' matches no case file");
    folder_expect_refusal(OWN "[groups]\ng = *\nh = a\n", "line 5: the group 'h' has no cases");
    folder_expect_refusal(OWN "[points]\nmemroy = 5\n", "line 4: the group 'memroy' has no cases");
    folder_expect_refusal(OWN "[points]\na = 80\n", "add `cases = POINTS`");
    folder_expect_refusal(OWN "skip = *\n", "line 3: `skip` leaves no cases");
}

START_TEST(a_further_input_joins_the_built_in_suite)
{
    folder_enter();
    folder_put("more/merging-mine.in", GAME);
    folder_put("sample_input.txt", "no game");
    folder_put("more/other.in", "2 2 4 0 0 0 0 0\r\n0 0 0 0 0 0 0 0\r\nl 8");
    struct assignment got = folder_load("[assignment]\nexercise = 2048\n");
    const struct test_case *other = suite_find(&got.suite, "other");

    ck_assert_int_eq(assignment_max_score(&got), 1000);
    ck_assert_str_eq(suite_find(&got.suite, "merging-mine")->group, "merging");
    ck_assert_str_eq(other->input.text.data, GAME);
    ck_assert_ptr_nonnull(strstr(other->expected.text.data, "8 is formed."));
    ck_assert_ptr_nonnull(strstr(other->other_answer.data, "8 is not formed."));
    assignment_release(&got);
    expect_outline(folder_load(ONLY_FILES), "sequences=10(other)");
}

START_TEST(a_further_case_that_is_wrong_is_refused)
{
    folder_enter();
    folder_put("x.in", "1 2 3\n");
    folder_expect_refusal(ONLY_FILES, "'./x.in' is not a valid input");
    folder_put("x.in", GAME);
    folder_put("x.out", "8 is formed.\n");
    folder_expect_refusal(ONLY_FILES, "'./x.in' is not the right answer");
    ck_assert_int_eq(unlink("x.out"), 0);
    folder_put("sweep-001-up.in", GAME);
    folder_expect_refusal(ONLY_FILES, "has the name of the generated case");
}

START_TEST(one_visible_case_can_be_kept)
{
    struct error err;

    folder_enter();
    folder_put_cases("a/1 b/1 b/2 c");
    struct assignment got = folder_load(OWN "hidden = c\n[groups]\nfirst = a\n");
    ck_assert_int_eq(assignment_keep_case(&got, "c", &err), -1);
    ck_assert_int_eq(assignment_keep_case(&got, "1", &err), -1);
    ck_assert_int_eq(assignment_keep_case(&got, "2.in", &err), 0);
    expect_outline(got, "cases=80(b/2)");
}

START_TEST(an_input_of_ones_own_gets_its_answers)
{
    struct error err;

    folder_enter();
    struct assignment got = folder_load("[assignment]\nexercise = 2048\n");
    struct input input = {0};
    buf_add_string(&input.text, "2 x");
    ck_assert_int_eq(assignment_keep_input(&got, &input, &err), -1);
    buf_add_string(&input.text, GAME);
    ck_assert_int_eq(assignment_keep_input(&got, &input, &err), 0);
    ck_assert_ptr_nonnull(strstr(got.suite.cases[0].other_answer.data, "4 4 0 0"));
    expect_outline(got, "input=80(input)");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, files_are_paired_in_every_layout, 0, COUNT_OF(layouts));
    tcase_add_test(tests, names_keep_the_folders_that_tell_them_apart);
    tcase_add_test(tests, what_is_no_case_is_passed_over);
    tcase_add_loop_test(tests, an_unpaired_file_is_named, 0, COUNT_OF(strays));
    tcase_add_test(tests, a_misspelt_name_is_no_case_without_input);
    tcase_add_test(tests, a_case_is_the_files_of_one_stem);
    tcase_add_loop_test(tests, check_tests_are_grouped_by_their_tcase, 0, COUNT_OF(test_groupings));
    tcase_add_test(tests, a_folder_that_cannot_serve_is_refused);
    tcase_add_test(tests, an_expected_output_past_the_limit_is_refused);
    tcase_add_loop_test(tests, windows_files_are_converted_and_other_bytes_kept, 0,
                        COUNT_OF(savings));
    tcase_add_loop_test(tests, cases_fall_into_groups_that_share_the_points, 0,
                        COUNT_OF(groupings));
    tcase_add_test(tests, a_pattern_or_group_that_fits_nothing_is_refused);
    tcase_add_test(tests, a_further_input_joins_the_built_in_suite);
    tcase_add_test(tests, a_further_case_that_is_wrong_is_refused);
    tcase_add_test(tests, one_visible_case_can_be_kept);
    tcase_add_test(tests, an_input_of_ones_own_gets_its_answers);
}
