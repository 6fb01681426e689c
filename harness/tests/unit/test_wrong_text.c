/* Wrong text against wrong answers, and the parts of an output besides its text. */
#include <stdlib.h>
#include <string.h>

#include "assignment/compare.h"
#include "assignment/prompts.h"
#include "assignment/review.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

#define OWN "[assignment]\nsource = sum.c\n"

/* Each '^' stands for a read. */
static struct output printed(const char *text)
{
    struct output output = {0};

    for (; *text; text++) {
        if (*text == '^')
            *APPEND(output.prompt_ends, output.prompt_count) = output.text.len;
        else
            buf_add_char(&output.text, *text);
    }
    return output;
}

static struct assignment one_case(const char *lines, const char *input, const char *expected)
{
    char *settings = xasprintf(OWN "%s\n", lines);

    folder_put("a.in", input);
    folder_put("a.out", expected);

    struct assignment assignment = folder_load(settings);
    free(settings);
    return assignment;
}

/* Releases `output`. */
static struct comparison_result compared(const struct assignment *assignment, struct output output)
{
    struct comparison_result result;
    struct error err;

    ck_assert_msg(compare_output(assignment, assignment->suite.cases, 0, &output, &result, &err) ==
                      0,
                  "%s", err.message);
    output_release(&output);
    return result;
}

enum difference_kind { IN_SPACE, IN_CASE, IN_PROMPTS, IN_ANSWER };

static const struct {
    const char *input, *expected, *actual;
    enum difference_kind kind;
} outputs[] = {
    {"", "x=5, y=-2\n", "^x = 5 , y = -2", IN_SPACE},
    {"", "5-3\n", "^5 - 3\n", IN_SPACE},
    {"", "5 -3\n", "^5 - 3\n", IN_ANSWER},
    {"", "Yes\n", "^YES\n", IN_CASE},
    {"",
     "m\xC3\xA9"
     "dia\n",
     "^M\xC3\x89"
     "DIA\n",
     IN_CASE},
    {"5", "5 is prime\n", "^5 is not prime\n", IN_ANSWER},
    {"21", "42\n", "Number ^42\n", IN_PROMPTS},
    {"21", "42\n", "Number: ^\n42\n", IN_PROMPTS},
    {"21", "42\n", "Number:\n^42\n", IN_ANSWER},
    {"21", "42\n", "^Twice: 42\n", IN_ANSWER},
    {"21", "42\n", "4^2\n4", IN_ANSWER},
    {"1 2", "3\n", "first number ^second number ^3\n", IN_PROMPTS},
    {"1 2", "3\n", "a[0] = ^a[1] = ^3\n", IN_PROMPTS},
    {"1 2", "Sum: 3\n", "n? ^Sum: ^3\n", IN_PROMPTS},
    {"1 2", "Sum: 3\n", "n? ^3\n", IN_ANSWER},
    {"1 2", "odd even\n", "Next: ^odd Next: ^even Next: ^", IN_PROMPTS},
    {"1 2", "Enter a: Enter b: 3\n", "^3\n", IN_PROMPTS},
    {"1 2", "Enter a: Enter b: 3\n", "> ^> ^3\n", IN_PROMPTS},
    {"1 2", "Enter a: Enter b: 3\n", "> ^> ^4\n", IN_ANSWER},
    {"1 2", "Enter n: Too low! Enter n: \n", "Enter n: ^Too high! Enter n: ^", IN_ANSWER},
    /* Programs that answer as they read, and print too much. */
    {"1 3 4", "4\n", "^1 ^3 ^4\n", IN_ANSWER},
    {"007", "7\n", "^0^0^7^\n", IN_ANSWER},
    {"a:b", "ab\n", "^a^:^b^\n", IN_ANSWER},
    {"to be: long", "long\n", "^to be: ^long\n", IN_ANSWER},
    {"2 4", "prime\n", "^prime\nnot prime ^", IN_ANSWER},
    {"1 2", "2\n", "^6 Enter n: ^2\n", IN_ANSWER},
    {"1 2", "even\n", "Next: ^odd Next: ^even\n", IN_ANSWER},
    {"1 2", "even\n", "a: ^odd Enter b: ^even\n", IN_ANSWER},
    {"1 2", "Yes\n", "^Too low! Again: ^Yes\n", IN_ANSWER},
};

START_TEST(only_what_is_ignored_is_right_and_only_text_is_wrong_text)
{
    static const char *const settings[] = {"", "ignore = case", "ignore = prompts"};
    enum difference_kind kind = outputs[_i].kind;

    folder_enter();
    for (enum difference_kind ignored = IN_SPACE; ignored <= IN_PROMPTS; ignored++) {
        struct assignment got =
            one_case(settings[ignored], outputs[_i].input, outputs[_i].expected);
        struct comparison_result result = compared(&got, printed(outputs[_i].actual));

        if (kind == IN_ANSWER) {
            ck_assert(result.match == MATCH_NONE && result.credit == 0);
        } else if (kind == ignored && kind != IN_SPACE) {
            ck_assert_int_ge(result.match, MATCH_SPACING);
        } else {
            ck_assert_int_eq(result.match, MATCH_ANSWER);
            ck_assert(result.in_case == (kind == IN_CASE));
            ck_assert(result.in_prompts == (kind == IN_PROMPTS));
        }
        assignment_release(&got);
    }
}

static const struct {
    const char *settings, *expected, *actual;
    enum match match;
} texts[] = {
    {"", "n =42\n", "n = ^42\n", MATCH_SPACING},
    {"", "n? 42\n", "n?^42\n", MATCH_SPACING},
    {"", "n -42\n", "n - ^42\n", MATCH_NONE},
    {"compare = lines", "n? 42\n", "n?^42\n", MATCH_ANSWER},
    {"compare = lines", " #\n##\n", "^#\n##\n", MATCH_NONE},
    {"compare = exact", " #\n##\n", "^ # \n##", MATCH_ANSWER},
    {"compare = exact\nignore = prompts\nprompts = Height:", "Height:  #\n", "h?^ #\n",
     MATCH_EXACT},
    {"ignore = prompts\nprompts = >", "> 3 > 2\n", "^3 2\n", MATCH_NONE},
    {"", "\xE2\x82\xAC m\xC3\xA9\n", "\x80 m\xE9\n", MATCH_EXACT},
    {"", "\xE7 \xE9\n", "\xE7 \xC3\xA9\n", MATCH_EXACT},
    {"", "\xC3\xA9\n", "\xE8\n", MATCH_NONE},
    {"verbatim = yes", "\xC3\xA9\n", "\xE9\n", MATCH_NONE},
};

START_TEST(prompts_drawings_and_encodings_follow_the_settings)
{
    folder_enter();
    struct assignment got = one_case(texts[_i].settings, "1\n", texts[_i].expected);
    ck_assert_int_eq(compared(&got, printed(texts[_i].actual)).match, texts[_i].match);
    assignment_release(&got);
}

START_TEST(a_loop_may_prompt_more_often_than_reads_are_watched)
{
    struct buf expected = {0}, actual = {0};

    for (int i = 1; i <= 2100; i++) {
        buf_printf(&expected, "Enter number %d: ", i);
        buf_printf(&actual, "a[%d] = %s", i, i < 1000 ? "^" : "");
    }
    buf_add_string(&expected, "7\n");
    buf_add_string(&actual, _i ? "7 8\n" : "7\n");
    folder_enter();
    struct assignment got = one_case("ignore = prompts", "", expected.data);
    ck_assert_int_eq(compared(&got, printed(actual.data)).match, _i ? MATCH_NONE : MATCH_EXACT);
    assignment_release(&got);
    buf_release(&expected);
    buf_release(&actual);
}

START_TEST(text_before_the_first_read_may_be_an_answer_to_the_arguments)
{
    folder_enter();
    folder_put("a.args", "3");
    struct assignment got = one_case("ignore = prompts", "", "x\n");
    ck_assert_int_eq(compared(&got, printed("9 ^x\n")).match, MATCH_NONE);
    ck_assert_int_eq(compared(&got, printed("text: ^x\n")).match, MATCH_EXACT);
    assignment_release(&got);
}

static const struct {
    const char *runs[2], *prompts;
} solutions[] = {
    {{"Base ^Height: ^6", "Base ^Height: ^8"}, "Base |Height: "},
    {{"n: ^No. 1: ^No. 2: ^", "n: ^No. 1: ^"}, "n: |No. 1: |No. 2: "},
    {{"^2 ^4 ^", "^2 ^6 ^"}, ""},
    {{"n: ^Total 5, more? ^", "n: ^Total 6, more? ^"}, "n: "},
    {{"n: ^Total 5, more? ^", "n: ^"}, "n: "},
    {{"n: ^low, again: ^", "n: ^high, again: ^"}, "n: "},
    {{"^Low! Enter a guess: ^", "^High! Enter a guess: ^"}, "Enter a guess: "},
};

START_TEST(a_solutions_prompts_are_what_the_input_does_not_change)
{
    struct strlist prompts = {0};
    struct suite runs = {0};

    for (size_t i = 0; i < COUNT_OF(solutions[_i].runs); i++)
        suite_add(&runs, "", NULL, bytes_of(""))->expected[0] = printed(solutions[_i].runs[i]);
    prompts_learn(&runs, &prompts);

    char *all = strlist_join(&prompts, "|");
    ck_assert_str_eq(all, solutions[_i].prompts);
    free(all);
    strlist_release(&prompts);
    suite_release(&runs);
}

static const struct {
    const char *settings, *expected, *warning;
} reviews[] = {
    {"", "  #\n ##\n", "compare = lines"},
    {"compare = lines", "  #\n ##\n", NULL},
    {"", "Total\n-----\n=====\n5\n", NULL},
    {"ignore = prompts", "Height: 5\n", "prompts = \"Height:\""},
    {"ignore = prompts\nprompts =", "Height: 5\n", NULL},
    {"ignore = prompts", "Enter n: 5\n", NULL},
};

START_TEST(the_instructor_is_warned_of_settings_that_do_not_suit_the_cases)
{
    folder_enter();
    struct assignment got = one_case(reviews[_i].settings, "", reviews[_i].expected);
    review_complete_suite(&got);
    ck_assert_uint_eq(got.warnings.count, reviews[_i].warning != NULL);
    if (reviews[_i].warning)
        ck_assert_ptr_nonnull(strstr(got.warnings.items[0], reviews[_i].warning));
    assignment_release(&got);
}

static const struct {
    const char *path, *contents;
    int status;
    const char *message;
} endings[] = {
    {"b.txt", "one\ntwo\n", 3, NULL},
    {"b.txt", "one\ntwo\n", 0, "the exit status should be 3, but it is 0"},
    {"B.txt", "", 3, "the file 'b.txt' is not there when your program ends, but it wrote 'B.txt'"},
    {"b.txt", "one\ntoo\n", 3, "byte 5, counting from 0: line 2 should be \"two\", but is \"too\""},
    {"b.txt", "one\xFF", 3, "byte 3, counting from 0: that should be 0x0A, but is 0xFF"},
    {"b.txt", "one\ntwo", 3, "too short: it has 7 bytes, not 8 (it should end with a newline)"},
    {"b.txt", "one\ntwo\n\n", 3, "too long"},
};

START_TEST(a_wrong_file_or_status_is_named)
{
    struct output output = printed("any text");

    folder_enter();
    folder_put("a.exit", "3");
    folder_put("a.expect/b.txt", "one\ntwo\n");
    struct assignment got = folder_load(OWN);
    output.status = endings[_i].status;
    files_put(&output.files, endings[_i].path, bytes_of(endings[_i].contents));

    struct comparison_result result = compared(&got, output);
    ck_assert_int_eq(result.match, endings[_i].message ? MATCH_NONE : MATCH_EXACT);
    if (endings[_i].message)
        ck_assert_msg(strstr(result.message, endings[_i].message), "%s", result.message);
    free(result.message);
    assignment_release(&got);
}

static const struct {
    const char *script, *message;
    int result;
} checkers[] = {
    {"[ \"$(cat \"$@\" words)\" = 'in out printed data' ]", NULL, 0},
    {"[ ! -e a.in ]", NULL, 0},
    {"printf 'no \\033 good\\n'; exit 1", "no \\x1B good", 0},
    {"exit 1", "your output is not a right answer", 0},
    {"grep -q out \"$3\" || { echo ValueError >&2; exit 1; }", "is not a right answer", 0},
    {"echo NameError >&2; exit 1", "ended with status 1: NameError", -1},
    {"echo oops >&2; exit 2", "on the case 'a', the checker (`./check`) ended with status 2", -1},
    {"kill -KILL $$", "was killed", -1},
};

START_TEST(the_checker_decides_unless_it_breaks_down)
{
    char *script = xasprintf("#!/bin/sh\n%s\n", checkers[_i].script);
    struct output output = printed("printed ");
    struct comparison_result result;
    struct error err;

    folder_enter();
    folder_put("check", script);
    folder_put("words", "data");
    struct assignment got = one_case("checker = ./check\nchecker_files = words", "in ", "out ");
    ck_assert_int_eq(compare_output(&got, got.suite.cases, 0, &output, &result, &err),
                     checkers[_i].result);
    ck_assert_int_eq(result.match, checkers[_i].message ? MATCH_NONE : MATCH_EXACT);
    if (checkers[_i].result < 0)
        ck_assert_int_eq(err.status, EXIT_GRADER_FAILED);
    if (checkers[_i].message) {
        const char *said = checkers[_i].result < 0 ? err.message : result.message;

        ck_assert_msg(strstr(said, checkers[_i].message), "%s", said);
    }
    free(result.message);
    output_release(&output);
    assignment_release(&got);
    free(script);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_what_is_ignored_is_right_and_only_text_is_wrong_text, 0,
                        COUNT_OF(outputs));
    tcase_add_loop_test(tests, prompts_drawings_and_encodings_follow_the_settings, 0,
                        COUNT_OF(texts));
    tcase_add_loop_test(tests, a_loop_may_prompt_more_often_than_reads_are_watched, 0, 2);
    tcase_add_test(tests, text_before_the_first_read_may_be_an_answer_to_the_arguments);
    tcase_add_loop_test(tests, a_solutions_prompts_are_what_the_input_does_not_change, 0,
                        COUNT_OF(solutions));
    tcase_add_loop_test(tests, the_instructor_is_warned_of_settings_that_do_not_suit_the_cases, 0,
                        COUNT_OF(reviews));
    tcase_add_loop_test(tests, a_wrong_file_or_status_is_named, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, the_checker_decides_unless_it_breaks_down, 0, COUNT_OF(checkers));
}
