/* No default forgives the thing that an exercise asks for, and no decoy passes a suite. */
#include <stdlib.h>
#include <string.h>

#include "assignment/bundle_read.h"
#include "assignment/compare/compare.h"
#include "assignment/compare/decoys.h"
#include "assignment/compare/shown.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/printed.h"
#include "tests/support/unit.h"

struct two_cases {
    const char *settings, *a_in, *a_out, *b_in, *b_out;
};

static struct assignment load(const struct two_cases *suite)
{
    char *settings = xasprintf("[assignment]\nsource = sum.c\n%s\n[points]\nformat_penalty = 5\n",
                               suite->settings);
    struct error err;

    folder_put("a.in", suite->a_in);
    folder_put("a.out", suite->a_out);
    folder_put("b.in", suite->b_in ? suite->b_in : suite->a_in);
    folder_put("b.out", suite->b_in ? suite->b_out : suite->a_out);

    struct assignment assignment = folder_load(settings);
    ck_assert_int_eq(shown_settle(&assignment, &err), 0);
    free(settings);
    return assignment;
}

static enum match match_of(const struct assignment *assignment, const char *text)
{
    struct output output = printed(text);
    struct comparison_result result;
    struct error err;

    ck_assert_int_eq(compare_output(assignment, assignment->suite.cases, &output, &result, &err),
                     0);
    output_release(&output);
    return result.match;
}

#define TABLE "2", "1 2 3\n4 5 6\n", NULL, NULL
#define STARS "2", " *\n* *\n", NULL, NULL

static const struct {
    struct two_cases suite;
    const char *actual;
    enum match match;
} outputs[] = {
    {{"", TABLE}, "1 2\n3 4\n5 6\n", MATCH_NONE},
    {{"", TABLE}, "\n   1\t2 3 \n\n   4\t5 6", MATCH_SPACING},
    {{"compare = lines", TABLE}, "1 2 3 4 5 6\n", MATCH_NONE},
    {{"compare = lines", TABLE}, "1  2  3\n4  5  6\n", MATCH_ANSWER},
    {{"compare = tokens", TABLE}, "1 2\n3 4\n5 6\n", MATCH_SPACING},
    {{"", "1 3 7 8 9", "7\n8\n9\n", "2 2 1 2 3 4", "1 3\n2 4\n"}, "7 8 9\n", MATCH_NONE},
    {{"", STARS}, "* * *", MATCH_NONE},
    {{"", STARS}, "*\n* *\n", MATCH_NONE},
    {{"", STARS}, " * \n* * \n\n", MATCH_SPACING},
    {{"compare = tokens", STARS}, "* * *", MATCH_NONE},
    {{"ignore = prompts", STARS}, "Height: ^ *\n* *\n", MATCH_EXACT},
    {{"", "2", "Size: 2\nX\nXX\n", NULL, NULL}, "Size:2\nX\nXX", MATCH_SPACING},
    {{"", "2", "Size: 2\nX\nXX\n", NULL, NULL}, "Size: 2\nX XX", MATCH_NONE},
    {{"", "3", "  A\n ABA\nABCBA\n", NULL, NULL}, "A\nABA\nABCBA\n", MATCH_NONE},
    /* Nothing here shows that white space is the answer. */
    {{"", "3", "    5\n   50\n  500\n", NULL, NULL}, "5 50 500", MATCH_SPACING},
    {{"", "3", "Min: 1\nMax: 5\n", NULL, NULL}, "Min: 1 Max: 5", MATCH_SPACING},
    {{"", "3", "3\n1 2 3\n", NULL, NULL}, "3 1 2 3", MATCH_SPACING},
    {{"", "3", "A+\nB-\n", NULL, NULL}, "A+ B-", MATCH_SPACING},
    {{"", "1 2", "1\n2\n", "4 3", "3\n4\n"}, "1 2", MATCH_SPACING},
    /* Here it is all that parts the answer from the input. */
    {{"", "a  b\n", "a b\n", "x\n", "x\n"}, "a  b\n", MATCH_NONE},
    {{"", "a  b\n", "a b\n", "x\n", "x\n"}, "a b ", MATCH_SPACING},
    {{"", "1 + 2\n", "1+2\n", NULL, NULL}, "1 + 2\n", MATCH_NONE},
    {{"", "a \nb\n", "a\nb\n", NULL, NULL}, "a \nb\n", MATCH_NONE},
    {{"", "é b", "É B (2)\n", "7", "7 (1)\n"}, "é B (2)\n", MATCH_NONE},
    {{"", "ab", "Result: AB\n", "c", "Result: C\n"}, "result: AB\n", MATCH_ANSWER},
    {{"", "sum 1", "Sum 1\n", "add 2", "Sum 2\n"}, "sum 1\n", MATCH_ANSWER},
    {{"", "1", "Yes\n", "2", "No\n"}, "YES\n", MATCH_ANSWER},
    {{"", "a  b\n", "Result: a b\n", "c\n", "Result: c\n"}, "Result: a  b\n", MATCH_NONE},
    {{"", "1  2\n", "1 2 = 3\n", "3 4\n", "3 4 = 7\n"}, "1  2 = 3\n", MATCH_SPACING},
    {{"", "1\nAb, c\n", "Bc, d\n", "2\nxy\n", "za\n"}, "bc, d\n", MATCH_NONE},
    {{"", "Anna\n", "Yes\n", "Bob\n", "No\n"}, "yes\n", MATCH_ANSWER},
    {{"", "65", "A\n", "97", "a\n"}, "a\n", MATCH_NONE},
};

START_TEST(what_carries_the_answer_counts_and_nothing_else_does)
{
    struct assignment stored = {0};
    struct error err;

    folder_enter();
    struct assignment got = load(&outputs[_i].suite);
    ck_assert_int_eq(match_of(&got, outputs[_i].actual), outputs[_i].match);
    ck_assert_int_eq(bundle_save(&got, "stored/index.json", &err), 0);
    ck_assert_int_eq(bundle_load("stored/index.json", &built_in_exercise, &stored, &err), 0);
    ck_assert_int_eq(match_of(&stored, outputs[_i].actual), outputs[_i].match);
    assignment_release(&stored);
    assignment_release(&got);
}

#define CHECKED "checker = sh check.sh", "4\n", "8\n", "5\n", "10\n"

static const struct {
    struct two_cases suite;
    const char *checker, *refusal;
} suites[] = {
    {{"", "1\n", "", "2\n", "\n"}, "", "prints nothing"},
    {{"", "1\n", "", "2\n", "2 is even\n"}, "", NULL},
    {{"", "one\n", "one\n", "two", "two\n"}, "", NULL},
    {{"", "1 2\n", "1 2\n", "2 1\n", "1 2\n"}, "", NULL},
    {{"", "ab\n", "AB\n", NULL, NULL}, "", NULL},
    {{"ignore = case", "ab\n", "AB\n", NULL, NULL}, "", "`ignore = case`"},
    {{"tolerance = 0.01", "3.14159\n", "3.14\n", NULL, NULL}, "", "`tolerance`"},
    {{CHECKED}, "cmp -s $2 $3", NULL},
    {{CHECKED}, "test -s $2", "prints nothing"},
    {{CHECKED}, "test -s $3", "copies its input"},
    {{CHECKED}, "test -s $3 && ! cmp -s $1 $3", "junk"},
    {{CHECKED}, "cmp -s $2 $3 || grep -qx 4 $3", NULL},
    {{CHECKED}, "cmp -s $2 $3 || exit 3", NULL},
};

START_TEST(a_suite_that_a_decoy_passes_is_refused)
{
    struct error err;

    folder_enter();
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    folder_put("check.sh", suites[_i].checker);

    struct assignment got = load(&suites[_i].suite);
    ck_assert_int_eq(decoys_try(&got, &err), suites[_i].refusal ? -1 : 0);
    if (suites[_i].refusal)
        ck_assert_msg(err.status == EXIT_BAD_INPUT && strstr(err.message, suites[_i].refusal), "%s",
                      err.message);
    ck_assert_uint_eq(got.warnings.count, strstr(suites[_i].checker, "exit 3") != NULL);
    assignment_release(&got);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_carries_the_answer_counts_and_nothing_else_does, 0,
                        COUNT_OF(outputs));
    tcase_add_loop_test(tests, a_suite_that_a_decoy_passes_is_refused, 0, COUNT_OF(suites));
}
