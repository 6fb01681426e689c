#include <stdlib.h>

#include "base/rng.h"
#include "explain/difference.h"
#include "reference/exercise.h"
#include "tests/support/unit.h"

static enum match match_under(const struct assignment *assignment, struct bytes input,
                              struct bytes expected, struct bytes actual)
{
    struct suite suite = {0};
    struct test_case *test = suite_add(&suite, "one", "all", input);
    struct output output = {0};
    struct comparison_result result;
    struct error err;

    buf_add(&test->expected.text, expected);
    buf_add(&output.text, actual);
    ck_assert_int_eq(compare_output(assignment, test, &output, &result, &err), 0);
    free(result.message);
    output_release(&output);
    suite_release(&suite);
    return result.match;
}

static enum match match(enum comparison how, double tolerance, struct bytes expected,
                        struct bytes actual)
{
    struct assignment plain = {
        .exercise = &plain_exercise, .comparison = how, .tolerance = tolerance};

    return match_under(&plain, bytes_of(""), expected, actual);
}

/* `loosest_failing` and every stricter comparison reject the output. */
static const struct {
    const char *expected, *actual;
    enum comparison loosest_failing;
} spacings[] = {
    {"1 2\n", "12\n", COMPARE_TOKENS},
    {"-5\n", "- 5\n", COMPARE_TOKENS},
    {"1\n", "1\n1\n", COMPARE_TOKENS},
    {"1\n", "", COMPARE_TOKENS},
    {"", "0", COMPARE_TOKENS},
    {"a part\n", "apart\n", COMPARE_TOKENS},
    {"3.5\n", "3. 5\n", COMPARE_TOKENS},
    {"1.0\n", "1.00\n", COMPARE_TOKENS},
    {"\xFF\n", "\xFE\n", COMPARE_TOKENS},
    {"1 2\n", "1\n2\n", COMPARE_LINES},
    {"1 2\n", " 1\t2\n", COMPARE_LINES},
    {"1\n2\n", "1\n\n2\n", COMPARE_LINES},
    {"Enter n: 2\n", "Enter n:2\n", COMPARE_LINES},
    {"n > 2\n", "n >2\n", COMPARE_LINES},
    {"1\n2\n", "1\r\n2\r\n", COMPARE_EXACT},
    {"1 \n2\n", "1\n2  \n\n \n", COMPARE_EXACT},
    {"1\n", "1", COMPARE_EXACT},
    {"", "\n", COMPARE_EXACT},
};

START_TEST(each_comparison_forgives_its_own_white_space)
{
    struct bytes a = bytes_of(spacings[_i].expected), b = bytes_of(spacings[_i].actual);

    for (enum comparison how = COMPARE_TOKENS; how <= COMPARE_EXACT; how++) {
        enum match failed =
            spacings[_i].loosest_failing == COMPARE_TOKENS ? MATCH_NONE : MATCH_ANSWER;
        enum match wanted = how < spacings[_i].loosest_failing ? MATCH_SPACING : failed;

        ck_assert_int_eq(match(how, 0, a, b), wanted);
        ck_assert_int_eq(match(how, 0, b, a), wanted);
        ck_assert_int_eq(match(how, 0, a, a), MATCH_EXACT);
    }
}

START_TEST(a_nul_is_a_byte_like_any_other)
{
    struct bytes with_a = {"1\0a", 3}, with_b = {"1\0b", 3};

    ck_assert_int_eq(match(COMPARE_TOKENS, 0.1, with_a, with_b), MATCH_NONE);
    ck_assert_int_eq(match(COMPARE_TOKENS, 0, bytes_of("1"), bytes_slice(with_a, 0, 2)),
                     MATCH_NONE);
}

static const struct {
    const char *expected, *actual;
    enum match match;
} numbers[] = {
    {"3.14", "3.15", MATCH_EXACT},
    {"3.14", "3.18", MATCH_NONE},
    {"0.14", "0.15", MATCH_EXACT},
    {"0.14", "0.151", MATCH_NONE},
    {"1000.0", "1009", MATCH_EXACT},
    {"1000", "1001", MATCH_NONE},
    {"0.00", "-0.00", MATCH_EXACT},
    {"1.50", "-1.50", MATCH_NONE},
    {"0.5", ".5", MATCH_EXACT},
    {"1500.0", "1.5e+03", MATCH_EXACT},
    {"x=$2.50, 7.0%.", "x=$2.499, 7%.", MATCH_EXACT},
    {"1.0 2.0\n", "1.001\n2.001", MATCH_SPACING},
    {"1.0 2.0", "1.02.0", MATCH_NONE},
    {"v1.10", "v1.1", MATCH_NONE},
    {"1.0", "nan", MATCH_NONE},
    {"1.0", "1e999", MATCH_NONE},
    {"1e999", "1.0", MATCH_NONE},
    {"16.0", "0x10", MATCH_NONE},
};

START_TEST(numbers_may_differ_by_the_tolerance)
{
    ck_assert_int_eq(
        match(COMPARE_TOKENS, 0.01, bytes_of(numbers[_i].expected), bytes_of(numbers[_i].actual)),
        numbers[_i].match);
}

#define REST "0 0 0 0 \n0 0 0 0 \n0 0 0 0 \n"
#define PROMPTS "Enter grid:\nEnter directions: Enter target: "

static const struct {
    const char *actual;
    enum match tokens, exact;
} games[] = {
    {PROMPTS "1 2 0 0 \n" REST "2 is formed.\n", MATCH_EXACT, MATCH_EXACT},
    {"Enter grid: Enter directions:Enter target:1 2 0 0\n" REST "2 is formed. ", MATCH_SPACING,
     MATCH_ANSWER},
    {PROMPTS "1 2 0 0 \n" REST "2 is formed .\n", MATCH_SPACING, MATCH_ANSWER},
    {"Type the grid:\n1 2 0 0 \n" REST "2 is formed.\n", MATCH_ANSWER, MATCH_ANSWER},
    {PROMPTS "12 0 0 \n" REST "2 is formed.\n", MATCH_NONE, MATCH_NONE},
    {PROMPTS "1 2 0 0 \n" REST "2 is not formed.\n", MATCH_NONE, MATCH_NONE},
};

START_TEST(the_built_in_exercise_tells_answers_from_text)
{
    struct assignment assignment = {.exercise = &built_in_exercise};
    struct bytes input = bytes_of("1 2 0 0\n" REST "L\n2\n"), right = bytes_of(games[0].actual);
    struct bytes actual = bytes_of(games[_i].actual);

    ck_assert_int_eq(match_under(&assignment, input, right, actual), games[_i].tokens);
    assignment.comparison = COMPARE_EXACT;
    ck_assert_int_eq(match_under(&assignment, input, right, actual), games[_i].exact);
}

/* The sentence becomes the message of the list's only finding. */
static struct finding *describe(struct findings *list, enum comparison how, struct bytes expected,
                                struct bytes actual)
{
    struct assignment assignment = {.exercise = &plain_exercise, .comparison = how};
    struct finding *finding = findings_add(list, FINDING_WRONG_OUTPUT, NULL);

    finding->message = difference_describe(&assignment, expected, actual, finding);
    return finding;
}

static const struct {
    enum comparison how;
    const char *expected, *actual, *sentence;
} descriptions[] = {
    {COMPARE_TOKENS, "1\n", "", "your program printed nothing"},
    {COMPARE_TOKENS, "a  b\n2\n", "a b\n3\n",
     "line 2 should be \"2\", but your program printed \"3\""},
    {COMPARE_TOKENS, "1\n2\n", "1\n", "your output stops too soon: line 2 should be \"2\""},
    {COMPARE_LINES, "1\n\n2\n", "1\n", "your output stops too soon: line 3 should be \"2\""},
    {COMPARE_TOKENS, "1\n", "1\n2\n",
     "your output should have ended, but line 2 goes on with \"2\""},
    {COMPARE_TOKENS, "1 2\n", "1\n", "line 1 should be \"1 2\", but your program printed \"1\""},
    {COMPARE_TOKENS, "1\n", "1 2\n", "line 1 should be \"1\", but your program printed \"1 2\""},
    {COMPARE_TOKENS, "Yes\n", "yes\n",
     "line 1 should be \"Yes\", but your program printed \"yes\" (capital letters matter)"},
    {COMPARE_LINES, "1 2\n", "1  2\n",
     "line 1 should be \"1 2\", but your program printed \"1  2\" (only the white space differs)"},
    {COMPARE_EXACT, "1\n", "1", "the last line should end with a newline (\\n)"},
    {COMPARE_EXACT, "1\n", "1\r\n",
     "line 1 should be \"1\", but your program printed \"1\\x0D\" (end lines with \\n, not "
     "\\r\\n)"},
};

START_TEST(the_first_difference_that_counts_is_put_in_words)
{
    struct findings list = {0};
    struct finding *finding =
        describe(&list, descriptions[_i].how, bytes_of(descriptions[_i].expected),
                 bytes_of(descriptions[_i].actual));

    ck_assert_str_eq(finding->message, descriptions[_i].sentence);
    ck_assert_str_eq(finding->expected, descriptions[_i].expected);
    findings_release(&list);
}

START_TEST(long_outputs_are_cut_around_the_difference)
{
    struct buf expected = {0}, actual = {0};
    struct findings list = {0};

    for (int line = 1; line <= 1000; line++) {
        buf_printf(&expected, "%0500d%s%0500d\n", line, "same", 0);
        buf_printf(&actual, "%0500d%s%0500d\n", line, line == 700 ? "other" : "same", 0);
    }
    struct finding *finding =
        describe(&list, COMPARE_TOKENS, buf_bytes(&expected), buf_bytes(&actual));
    ck_assert(finding->differing_line == 700 && finding->lines_skipped == 694);
    ck_assert(strstr(finding->message, "700same") && strstr(finding->message, "700other"));
    ck_assert(strstr(finding->expected, "700same") && strstr(finding->actual, "700other"));
    ck_assert_uint_lt(strlen(finding->actual), 10000);
    findings_release(&list);
    buf_release(&expected);
    buf_release(&actual);
}

/* In a block of its exact size, so that the sanitizers see a read past the end. */
static char *random_output(struct rng *rng, size_t len)
{
    static const char alphabet[] = "  \n\n\r:.-e011\xC3";
    char *text = xcalloc(len ? len : 1, 1);

    for (size_t i = 0; i < len; i++)
        text[i] = alphabet[rng_below(rng, sizeof alphabet)];
    return text;
}

START_TEST(a_stricter_comparison_never_accepts_more)
{
    struct rng rng = {1};

    for (int round = 0; round < 5000; round++) {
        size_t a_len = rng_below(&rng, 6), b_len = rng_below(&rng, 6);
        char *a_text = random_output(&rng, a_len), *b_text = random_output(&rng, b_len);
        struct bytes a = {a_text, a_len}, b = {b_text, b_len};
        double tolerance = round % 2 ? 0.2 : 0;
        struct findings list = {0};

        ck_assert(match(COMPARE_TOKENS, tolerance, a, b) >= match(COMPARE_LINES, tolerance, a, b));
        ck_assert(match(COMPARE_LINES, tolerance, a, b) >= match(COMPARE_EXACT, tolerance, a, b));
        ck_assert(*describe(&list, (enum comparison)(round % 3), a, b)->message);
        findings_release(&list);
        free(a_text);
        free(b_text);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_comparison_forgives_its_own_white_space, 0, COUNT_OF(spacings));
    tcase_add_test(tests, a_nul_is_a_byte_like_any_other);
    tcase_add_loop_test(tests, numbers_may_differ_by_the_tolerance, 0, COUNT_OF(numbers));
    tcase_add_loop_test(tests, the_built_in_exercise_tells_answers_from_text, 0, COUNT_OF(games));
    tcase_add_loop_test(tests, the_first_difference_that_counts_is_put_in_words, 0,
                        COUNT_OF(descriptions));
    tcase_add_test(tests, long_outputs_are_cut_around_the_difference);
    tcase_add_test(tests, a_stricter_comparison_never_accepts_more);
}
