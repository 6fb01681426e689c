/* Prompts are dropped in any language, and answers never are. */
#include <stdlib.h>
#include <string.h>

#include "assignment/compare/compare.h"
#include "assignment/compare/habits.h"
#include "assignment/compare/shown.h"
#include "assignment/compare/solution_prompts.h"
#include "base/rng.h"
#include "tests/support/folder.h"
#include "tests/support/printed.h"
#include "tests/support/unit.h"

#define IGNORING "[assignment]\nsource = sum.c\nignore = prompts\n"

/* `others` is what another case expects, and so more of what the answers look like. */
static struct assignment suite_of(const char *input, const char *expected, const char *others)
{
    struct error err;

    folder_put("a.in", input);
    folder_put("a.out", expected);
    folder_put("b.in", "0");
    folder_put("b.out", others ? others : expected);

    struct assignment assignment = folder_load(IGNORING "prompts =\n");
    ck_assert_int_eq(shown_settle(&assignment, &err), 0);
    return assignment;
}

static struct comparison_result compared(const struct assignment *assignment, struct output output)
{
    struct comparison_result result;
    struct error err;

    ck_assert_int_eq(compare_output(assignment, assignment->suite.cases, &output, &result, &err),
                     0);
    output_release(&output);
    return result;
}

struct run {
    const char *input, *expected, *actual, *others;
};

static const struct run right_runs[] = {
    {"1 2", "3\n", "1. Zahl: ^2. Zahl: ^3\n", NULL},
    {"1 2", "3\n", "1 Zahl: @2 Zahl: @3\n", NULL},
    {"1 2", "3\n", "1: @2: @3\n", NULL},
    {"1 2", "3\n", "请输入a：^请输入b：^3\n", NULL},
    {"1 2", "3\n", "Введите число\n^Введите ещё одно\n^3\n", NULL},
    {"1 2", "3\n", "a (1-9) ^b (1-9) ^3\n", NULL},
    {"1 2", "3\n", "Adder\n=====\n\na?\n^\nThank you.\nb?\n^\n3\n", NULL},
    {"2 5 6", "11\n", "^Enter element 1\n@Enter element 2\n@11\n", NULL},
    {"2 6 5", "5 6\n", "n? ^2 Zahlen eingeben: @@5 6\n", NULL},
    {"2 6 5", "11\n", "n? ^Enter the marks\n1st mark: @2nd mark: @11\n", NULL},
    {"1 2 3 4", "10\n", "Row 1:\n@@Row 2:\n@@10\n", NULL},
    {"Ann 1 Bo 2", "Bo\n", "Name: @Mark of Ann: ~Name: @Mark of Bo: ~Bo\n", NULL},
    {"a b", "b a\n", "Name: ^Last Name: ^b a\n", NULL},
    {"1 2", "The sum is 3.\n", "The first number.\n^The second number.\n^The sum is 3.\n", NULL},
    {"1 2", "a = 2\nb = 1\n", "a = ^b = ^a = 2\nb = 1\n", NULL},
    {"5 7", "5 is a prime number\n", "Enter a number\n^Enter another number\n^5 is a prime number",
     NULL},
    {"1 2", "Sum: 3\n", "n? ^Sum: ^3\n", NULL},
    {"1 2", "3\n", "^3\nPress enter to leave.\n^", NULL},
    {"5", "5 is a prime number\n", "PRIME NUMBER\n^5 is a prime number\n", NULL},
    {"2", "*\n**\n", "*******\n* Art *\n*******\nn: ^*\n**\n", NULL},
    /* Programs that answer as they read. */
    {"1 2", "odd even\n", "Next: @odd Next: @even Next: @", NULL},
    {"1 2", "odd\neven\n", "Next\n@odd\nNext\n@even\nNext\n@", NULL},
    {"1 2 0", "2 4\n", "First: ^2 Next: @4 Next: @\n", NULL},
    {"1 2", "2\n4\n", "First: @2\nNext: @4\nNext: @", NULL},
    {"1 2", "yes\n", "n: @n: @yesn: @", NULL},
    {"2 4 6", "4 6\n", "How many? ^Type 2 of them: @4 @6\n", NULL},
    {"1 5 2 0", "5\n", "1. Add\n2. Show\n> @Value: ~1. Add\n2. Show\n> @5\n1. Add\n2. Show\n> @",
     NULL},
    {"1 9 5", "Too low!\nToo high!\nYes\n", "Guess: ^Too low!\nAgain: @Too high!\nAgain: @Yes\n",
     NULL},
};

static const struct run wrong_runs[] = {
    {"4 7", "= >\n", "@> @= @\n", NULL},
    {"1 3 4", "4\n", "@1 @3 @4\n", NULL},
    {"1 2 0", "3\n", "n: ^1\nn: @3\nn: @3\n", NULL},
    {"1 2 0", "Sum: 3\n", "n: ^Sum so far: 1\n@Sum so far: 3\n@Sum: 3\n", NULL},
    {"8 7 0", "7 is prime\n", "n: ^8 is not prime\nn: @7 is prime\nn: @", NULL},
    {"1 3", "", "Numbers: @odd\n@odd\n@", "4\n"},
    {"1 3", "", "Next: @skip\nNext: @skip Next: @", "4\n"},
    {"1 3 4 0", "4\n", "Numbers: ^odd\n@odd\n@4\n@", NULL},
    {"1 2", "even\n", "a: ^odd Enter a: ^even\n", "odd odd\n"},
    {"1 2", "even\n", "a: ^odd\nb: ^even\n", "odd\n"},
    {"1 2 3", "2, 3\n", "n: ^1, @2, @3\n", NULL},
    {"to be: long", "long\n", "^to be: ^long\n", NULL},
    {"cat\nzebra\n", "ZEBRA\n", "^CAT\n@ZEBRA\n@", NULL},
    {"cat\nzebra\n", "arbez\n", "@tac\n@arbez\n@", NULL},
    {"5", "no\n", "yes\n^no\n^", "yes\n"},
    {"5", "5\n", "0\n^5\n", NULL},
    {"1 2", "Sum: 3\n", "n? ^3\n", NULL},
    {"1 2", "3\n", "n? ^Sum: 3\n", NULL},
};

START_TEST(a_prompt_costs_nothing)
{
    const struct run *run = &right_runs[_i];

    folder_enter();
    struct assignment got = suite_of(run->input, run->expected, run->others);
    ck_assert_msg(compared(&got, printed(run->actual)).match >= MATCH_SPACING, "%s", run->actual);
    assignment_release(&got);
}

START_TEST(a_wrong_or_extra_answer_is_no_prompt)
{
    const struct run *run = &wrong_runs[_i];

    folder_enter();
    struct assignment got = suite_of(run->input, run->expected, run->others);
    ck_assert_msg(compared(&got, printed(run->actual)).match == MATCH_NONE, "%s", run->actual);
    assignment_release(&got);
}

START_TEST(a_loop_that_prompts_passes_exactly_when_its_answers_are_right)
{
    static const char *const prompts[] = {"", "n: ", "Zahl eingeben\n", "数：", "\nMore?\n> "};
    static const char *const answers[] = {"", "7\n", "-2.5 ", "yes\n", "no ", "<\n", "x = 4\n"};
    struct rng rng = {(uint64_t)_i};
    const char *prompt = prompts[rng_below(&rng, COUNT_OF(prompts))];
    struct buf expected = {0}, actual = {0};
    bool is_right = _i % 2;
    size_t slip = rng_below(&rng, 4);

    buf_printf(&actual, "%s%c", prompt, rng_below(&rng, 2) ? '^' : '@');
    for (size_t i = 0; i < 4; i++) {
        size_t wanted = rng_below(&rng, COUNT_OF(answers));
        size_t off = is_right || i != slip ? 0 : 1 + rng_below(&rng, COUNT_OF(answers) - 1);

        buf_add_string(&expected, answers[wanted]);
        buf_printf(&actual, "%s%s@", answers[(wanted + off) % COUNT_OF(answers)], prompt);
    }
    folder_enter();
    struct assignment got = suite_of("1 2 3 4", buf_string(&expected), "yes\nno\n<\nx = 1\n");
    ck_assert_msg((compared(&got, printed(actual.data)).match >= MATCH_SPACING) == is_right, "%s",
                  actual.data);
    assignment_release(&got);
    buf_release(&expected);
    buf_release(&actual);
}

START_TEST(a_loop_may_prompt_more_often_than_reads_are_watched)
{
    struct output output = printed(_i ? "a[8] = @a[9] = @a[10] = 8 a[11] = 7\n"
                                      : "a[8] = @a[9] = @a[10] = a[11] = 7\n");

    output.has_more_reads = true;
    folder_enter();
    struct assignment got = suite_of("1", "7\n", NULL);
    ck_assert_int_eq(compared(&got, output).match, _i ? MATCH_NONE : MATCH_EXACT);
    assignment_release(&got);
}

static const struct {
    const char *expected, *actual, *shown;
} reports[] = {
    {"6\n", "The width: ^Good. Now enter 1 height: ^5\n", "5\n"},
    {"6\n", "1. Zahl:\n^2. Zahl:\n^5\n", "5\n"},
    {"Yes\nYes\n", "^Ja\n@Ja\n@", "Ja\nJa\n"},
    {"6\n", "n: ^Sum is 5\nAgain? ^", "Sum is 5\n"},
    {"Table of squares\n4\n", "Table of sqares\n^4\n", "Table of sqares\n4\n"},
};

START_TEST(a_report_has_the_wrong_answer_and_no_part_of_a_prompt)
{
    struct output output = printed(reports[_i].actual);
    struct buf expected = {0}, shown = {0};

    folder_enter();
    struct assignment got = suite_of("2 3", reports[_i].expected, NULL);
    compare_texts_to_show(&got, got.suite.cases, &output, &expected, &shown);
    ck_assert_str_eq(buf_string(&shown), reports[_i].shown);
    buf_release(&expected);
    buf_release(&shown);
    output_release(&output);
    assignment_release(&got);
}

static const struct {
    const char *inputs[2], *runs[2], *first_answer;
} solutions[] = {
    {{"2 3", "2 4"}, {"Base ^Good. Now height: ^6", "Base ^Good. Now height: ^8"}, "6"},
    {{"2 3", "2 4"}, {"Title\na\n^b\n^6", "Title\na\n^b\n^8"}, "6"},
    {{"2 7 8", "1 7"}, {"n: ^1. No: @2. No: @15", "n: ^1. No: @7"}, "15"},
    {{"2 7 8", "1 7"}, {"n\n^Enter 2 marks\n@@15", "n\n^Enter 1 marks\n@7"}, "15"},
    {{"Ann 7", "Bo 8"}, {"Who? ^Mark of Ann: ^7", "Who? ^Mark of Bo: ^8"}, "7"},
    {{"1 2", "3 4"}, {"First: @2 Next: @4 Next: @", "First: @6 Next: @8 Next: @"}, "2 4 "},
    {{"4 7", "3 8"}, {"@= @> @", "@= @> @"}, "= > "},
    {{"4 7", "3 8"}, {"^= @> @", "^> @> @"}, "= > "},
    {{"1 2", "1 3"}, {"^2 ^4 ^", "^2 ^6 ^"}, "2 4 "},
    {{"2 3", "2 4"}, {"n: ^Total 5, more? ^", "n: ^Total 6, more? ^"}, "Total 5, "},
    {{"1 9", "9 1"}, {"n: ^low, again: ^", "n: ^high, again: ^"}, "low, "},
    {{"3 7 1", "9 2 1"}, {"n: ^Largest: 7\nk: ^1", "n: ^Largest: 9\nk: ^1"}, "Largest: 7\n1"},
    {{"4 8 0", "6 0"},
     {"n: ^4 is even\n@8 is even\n@", "n: ^6 is even\n@"},
     "4 is even\n8 is even\n"},
    {{"1 2 3", "1 1 2"}, {"^yes\n@no\n@yes\n@", "^yes\n@yes\n@no\n@"}, "yes\nno\nyes\n"},
    {{"20 0", "5 0"},
     {"Left: 100\n> @Left: 80\n> @", "Left: 100\n> @Left: 95\n> @"},
     "Left: 100\nLeft: 80\n"},
    {{"a b c", "b"},
     {"Seen 0\n@Seen 1\n@Seen 1\n@", "Seen 0\n@Seen 0\n@"},
     "Seen 0\nSeen 1\nSeen 1\n"},
    {{"1 2", "3 4"}, {"Side A: @Side B: @3", "Side A: @Side B: @7"}, "3"},
    {{"2 1 2", "1 4"}, {"n\n^The 1st mark\n@The 2nd mark\n@3", "n\n^The 1st mark\n@4"}, "3"},
    {{"", ""}, {"Hello\n^", "Hello\n^"}, "Hello\n"},
};

START_TEST(a_solutions_prompts_are_what_holds_no_answer)
{
    struct suite runs = {0};
    struct buf answer = {0};

    for (size_t i = 0; i < COUNT_OF(solutions[_i].runs); i++)
        suite_add(&runs, "", NULL, bytes_of(solutions[_i].inputs[i]))->expected =
            printed(solutions[_i].runs[i]);
    ck_assert_int_eq(solution_prompts_find(&(struct assignment){0}, &runs, &(struct error){0}), 0);
    shown_answer_of(&(struct assignment){0}, runs.cases, &answer);
    ck_assert_str_eq(buf_string(&answer), solutions[_i].first_answer);
    buf_release(&answer);
    suite_release(&runs);
}

START_TEST(a_solution_whose_prompt_may_hold_an_answer_is_asked_about)
{
    struct assignment assignment = {.ignore_prompts = true, .sets_prompts = _i};
    struct suite runs = {0};
    struct error err;

    if (_i)
        strlist_add(&assignment.prompts, "Next (sum 0): ");
    suite_add(&runs, "a", NULL, bytes_of("4 5 0"))->expected =
        printed("Next (sum 0): @Next (sum 4): @Next (sum 9): @9\n");
    suite_add(&runs, "b", NULL, bytes_of("7 0"))->expected =
        printed("Next (sum 0): @Next (sum 7): @7\n");
    ck_assert_int_eq(solution_prompts_find(&assignment, &runs, &err), _i ? 0 : -1);
    ck_assert(_i || strstr(err.message, "`prompts`"));
    strlist_release(&assignment.prompts);
    suite_release(&runs);
}

/* The case's input is "4 5", and it expects 9. The other run's is "1 7". */
static const struct {
    const char *runs[2];
    bool is_right;
} surveys[] = {
    {{"a: ^Too big\nb: ^9\n", "a: ^b: ^8\n"}, false},
    {{"a: ^Thank you\nb: ^9\n", "a: ^Thank you\nb: ^8\n"}, true},
    {{"a: ^DEBUG a=4\n^9\n", "a: ^DEBUG a=1\n^8\n"}, false},
    {{"a: ^Enter 4 more\n^9\n", "a: ^Enter 1 more\n^8\n"}, true},
    {{"^9\nCube: 729\n^", "^8\nCube: 512\n^"}, false},
    {{"^9\nPress enter\n^", "^8\nPress enter\n^"}, true},
    {{"Unit: ^Metres: ^9\n", "Unit: ^Feet: ^8\n"}, true},
    {{"Maths\n@Art\n@9\n", "Maths\n@Art\n@8\n"}, true},
    {{"@So far -9\n@So far 4\n@9\n", "@So far -9\n@So far 1\n@8\n"}, false},
    {{"^Mark 1\n@Mark 2\n@9\n", "^Mark 1\n@Mark 2\n@8\n"}, true},
    {{"n\n^Mark 1 of 4\n@Mark 2 of 4\n@9\n", "n\n^Mark 1 of 1\n@8\n"}, true},
    {{"a: ^b (up to 96)? ^9\n", "a: ^b (up to 99)? ^8\n"}, true},
    {{"Marks\n@good\n@9\n", "Marks\n@poor\n@8\n"}, false},
};

START_TEST(other_cases_show_whether_a_line_is_a_prompt)
{
    struct suite runs = {0};

    folder_enter();
    struct assignment got = suite_of("4 5", "9\n", NULL), own = got;
    suite_add(&runs, "", NULL, bytes_of("4 5"))->expected = printed(surveys[_i].runs[0]);
    suite_add(&runs, "", NULL, bytes_of("1 7"))->expected = printed(surveys[_i].runs[1]);
    own.answers = (struct answers){.more = &got.answers};
    habits_learn(&runs, &own.answers);
    ck_assert_int_eq(compared(&own, printed(surveys[_i].runs[0])).match >= MATCH_SPACING,
                     surveys[_i].is_right);
    answers_release(&own.answers);
    suite_release(&runs);
    assignment_release(&got);
}

static const struct {
    const char *actual;
    enum match match;
} labelled[] = {
    {"How many? ^Evens: @2 @4\n", MATCH_SPACING},
    {"How many? ^@@Evens: 2 4\n", MATCH_SPACING},
    {"^@@Odds: 2 4\n", MATCH_NONE},
};

START_TEST(a_label_that_the_solution_prints_early_may_be_printed_late)
{
    struct output made = printed("n: Evens: 2 4\n");

    *APPEND(made.prompts.items, made.prompts.count) = (struct span){0, 3};
    *APPEND(made.prompts.items, made.prompts.count) = (struct span){3, 10};
    folder_enter();
    struct assignment got = suite_of("2 2 4", "n:  Evens:\n2 4", "6");
    solution_prompts_copy(&made, &got.suite.cases->expected);
    shown_gather_answers(&got);
    ck_assert_int_eq(compared(&got, printed(labelled[_i].actual)).match, labelled[_i].match);
    output_release(&made);
    assignment_release(&got);
}

static const struct {
    const char *settings, *expected, *actual;
    bool is_refused, is_in_doubt;
} openings[] = {
    {"", "Enter a: Enter b: 3\n", "", true, false},
    {"", "Breite? Höhe? 3\n", "", true, false},
    {"", "Zahl: 3\n", "n? ^3\n", false, true},
    {"", "Zahl: 3\n", "n? ^4\n", false, false},
    {"", "Sum: 3\n", "n? ^Total: 3\n", false, false},
    {"prompts =\n", "Sum: 3\n", "n? ^3\n", false, false},
};

START_TEST(prompts_that_nothing_shows_are_asked_about)
{
    char *settings = xasprintf(IGNORING "%s", openings[_i].settings);
    struct error err;

    folder_enter();
    folder_put("a.in", "1 2");
    folder_put("a.out", openings[_i].expected);

    struct assignment got = folder_load(settings);
    ck_assert_int_eq(shown_settle(&got, &err) < 0, openings[_i].is_refused);
    if (openings[_i].is_refused)
        ck_assert_ptr_nonnull(strstr(err.message, "`prompts ="));
    else
        ck_assert_int_eq(compared(&got, printed(openings[_i].actual)).lacks_opening,
                         openings[_i].is_in_doubt);
    assignment_release(&got);
    free(settings);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_prompt_costs_nothing, 0, COUNT_OF(right_runs));
    tcase_add_loop_test(tests, a_wrong_or_extra_answer_is_no_prompt, 0, COUNT_OF(wrong_runs));
    tcase_add_loop_test(tests, a_loop_that_prompts_passes_exactly_when_its_answers_are_right, 0,
                        200);
    tcase_add_loop_test(tests, a_loop_may_prompt_more_often_than_reads_are_watched, 0, 2);
    tcase_add_loop_test(tests, a_report_has_the_wrong_answer_and_no_part_of_a_prompt, 0,
                        COUNT_OF(reports));
    tcase_add_loop_test(tests, a_solutions_prompts_are_what_holds_no_answer, 0,
                        COUNT_OF(solutions));
    tcase_add_loop_test(tests, a_solution_whose_prompt_may_hold_an_answer_is_asked_about, 0, 2);
    tcase_add_loop_test(tests, other_cases_show_whether_a_line_is_a_prompt, 0, COUNT_OF(surveys));
    tcase_add_loop_test(tests, a_label_that_the_solution_prints_early_may_be_printed_late, 0,
                        COUNT_OF(labelled));
    tcase_add_loop_test(tests, prompts_that_nothing_shows_are_asked_about, 0, COUNT_OF(openings));
}
