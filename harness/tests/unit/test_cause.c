/* What a student is told of a wrong output, from the source and the outputs alone. */
#include <stdlib.h>

#include "base/rng.h"
#include "base/text.h"
#include "explain/causes/cause.h"
#include "tests/support/unit.h"

enum { MOST_CASES = 4 };

struct trial_row {
    const char *id, *words; /* `words` is in the clause or the hint; NULL if there is neither */
    const char *source;
    struct {
        const char *input, *expected, *actual;
    } cases[MOST_CASES]; /* the first is the example */
    enum comparison how;
    const char *errors;
};

static struct cause cause_of(const struct trial_row *row)
{
    struct assignment assignment = {.exercise = &plain_exercise, .comparison = row->how};
    struct case_result results[MOST_CASES] = {0};
    struct program program = {0};
    struct files files = {0};
    struct example example = {0};
    size_t failing = 0;

    files_put(&files, "a.c", bytes_of(row->source));
    for (size_t i = 0; i == 0 || (i < MOST_CASES && row->cases[i].input); i++) {
        struct test_case *test =
            suite_add(&assignment.suite, "case", "all", bytes_of(row->cases[i].input));
        bool fails = strcmp(row->cases[i].expected, row->cases[i].actual) != 0;

        buf_add_string(&test->expected.text, row->cases[i].expected);
        buf_add_string(&results[i].output, row->cases[i].actual);
        results[i].end = END_EXITED;
        results[i].output_len = results[i].output.len;
        results[i].compared.match = fails ? MATCH_NONE : MATCH_EXACT;
        failing += fails;
    }
    example.test = assignment.suite.cases[0];
    example.outcome.output.text = results[0].output;
    buf_add_string(&example.outcome.output.errors, row->errors ? row->errors : "");

    struct evidence evidence = {
        .assignment = &assignment, .files = &files, .program = &program, .results = results};
    struct cause cause = cause_find(&evidence, &example, MATCH_NONE, failing);
    for (size_t i = 0; i < MOST_CASES; i++)
        buf_release(&results[i].output);
    buf_release(&example.outcome.output.errors);
    suite_release(&assignment.suite);
    files_release(&files);
    return cause;
}

#define MAIN(body) "int main(void)\n{\n" body "\n}\n"
#define ASKS MAIN("puts(\"Type 2 numbers\");\nscanf(\"%d\", &n);")
#define EXACT .how = COMPARE_EXACT

/* clang-format off */
static const struct trial_row rows[] = {
    {"extra-prompt", "\"Type 2 numbers\". That kind of slip is all that is wrong in both", ASKS,
     {{"1", "2\n", "Type 2 numbers\n2\n"}, {"2", "4\n", "Type 2 numbers\n4\n"}}, EXACT},
    {"extra-prompt", "all that is wrong in at least 2 of the 3", ASKS,
     {{"1", "2\n", "Type 2 numbers\n2\n"}, {"2", "4\n", "Type 2 numbers\n4\n"},
      {"3", "6\n", "Type 2 numbers\n9\n"}}, EXACT},
    {NULL, "Apart from that, it has \"7\" where line 1 should have \"2\"", ASKS,
     {{"1", "2\n", "Type 2 numbers\n7\n"}}, EXACT},
    {"extra-prompt", "no answer is printed", ASKS, {{"1", "2\n", "Type 2 numbers\n"}}, EXACT},
    {"extra-text", "\"The sum is\"", MAIN("printf(\"The sum is %d.\\n\", n);"),
     {{"", "2\n", "The sum is 2.\n"}}, EXACT},
    {"debugging-output", "\"i = 0\"", MAIN("printf(\"i = %d\\n\", i);"),
     {{"", "7\n", "i = 0\ni = 1\n7\n"}}, EXACT},
    {"answer-on-stderr", "stderr", "", {{"", "7\n", ""}}, .errors = "7\n"},
    {"no-output", "nothing in your program prints", MAIN("return 7;"), {{"", "7\n", ""}}, EXACT},
    {"lost-character", "a \"0\"", MAIN("c = getchar();"), {{"101", "101", "11"}, {"202", "202", "22"}}, EXACT},
    {"extra-character", "a \"0\"", MAIN("c = getchar();"), {{"a0b", "ab", "a0b"}}, EXACT},
    {"no-output", "printed nothing", "", {{"", "7\n", ""}}, .errors = "oops\n"},
    {"wording", "\"Sum is 1\" where \"Total: 1\"", MAIN("printf(\"Sum is %d\", n);"),
     {{"1", "Total: 1", "Sum is 1"}, {"2", "Total: 2", "Sum is 2"}}, EXACT},
    {"wording", "Copy each word", MAIN("printf(\"Please enter n: \"); scanf(\"%d\", &n);"),
     {{"1", "Enter n: 2", "Please enter n: 2"}, {"2", "Enter n: 4", "Please enter n: 4"}}, EXACT},
    {NULL, "copy their words", MAIN("printf(\"Please enter n: \"); scanf(\"%d\", &n);"),
     {{"1", "Enter n: 2", "Please enter n: 7"}}, EXACT},
    {"missing-text", "\"odd\"", MAIN("puts(\"impar\");"),
     {{"1", "odd", "impar"}, {"3", "odd", "impar"}, {"2", "even", "par"}}, EXACT},
    {"spelling", "\"Totl\" where \"Total\"", MAIN("puts(\"Totl\");"), {{"", "Total 1", "Totl 1"}}, EXACT},
    {"capitals", "\"Yes\" where \"yes\"", "", {{"", "yes\n", "Yes\n"}}, EXACT},
    {"punctuation", "lacks a \".\"", "", {{"", "Done.\n", "Done\n"}}, EXACT},
    {"look-alike", "a Cyrillic letter, U+0441", "", {{"", "bcd", "b\xD1\x81" "d"}}, EXACT},
    {"look-alike", "should have a curly quote", "", {{"", "it\xE2\x80\x99s", "it's"}}, EXACT},
    {"invisible-character", "U+200B", "", {{"", "b\n", "b\xE2\x80\x8B\n"}}, EXACT},
    {"invisible-character", "terminal", "", {{"", "b\n", "\033[1;31mb\033[0m\n"}}, EXACT},
    {"eof-printed", "EOF", "", {{"10", "10", "10\xFF"}}, EXACT},
    {"stray-bytes", "\\x07", "", {{"", "1\n", "1\x07\x87\n"}}, EXACT},
    {"final-newline", "should end with a newline (\\n). Nothing else", "", {{"", "1\n", "1"}}, EXACT},
    {"final-newline", "should not end", "", {{"", "1", "1\n"}}, EXACT},
    {"trailing-space", "line 2 ends with a tab", "", {{"", "1\n2\n", "1\n2\t\n"}}, EXACT},
    {"trailing-space", "\\r\\n", "", {{"", "1\n", "1\r\n"}}, EXACT},
    {"spacing", "a tab after \"1\", and has 2 spaces", "", {{"", "1\t2", "1  2"}}, EXACT},
    {"spacing", "line 2 should start with a space", "", {{"", "*\n *", "*\n*"}}, EXACT},
    {"spacing", "no space. Nothing else", "", {{"", "1 2\n", " 12"}}, .how = COMPARE_TOKENS},
    {"line-breaks", "should start after \"1\"", "", {{"", "1\n2\n", "1 2\n"}}, EXACT},
    {"decimals", "it needs 2 decimals", "", {{"", "2.67\n", "2.666667\n"}}, EXACT},
    {"leading-zeros", "%02d", "", {{"", "00:01\n", " 0: 1\n"}}, EXACT},
    {"integer-division", "fraction is lost", "", {{"", "2.50\n", "2.00\n"}}, EXACT},
    {"rounding", "last digits", "", {{"", "1234.57\n", "1234.56\n"}}, EXACT},
    {"wrong-sign", "sign", "", {{"", "-5\n", "5\n"}}, EXACT},
    {"off-by-one", "one too few. The same kind of thing happens in both", "",
     {{"a", "4\n", "3\n"}, {"b", "9\n", "8\n"}}, EXACT},
    {"missing-last-line", "\"3\"", "", {{"3", "1\n2\n3\n", "1\n2\n"}}, EXACT},
    {"missing-end", "stops too soon", MAIN("c = getchar();"), {{"a b", "a b", "a "}}, EXACT},
    {"missing-first-line", "\"1\"", "", {{"3", "1\n2\n3\n", "2\n3\n"}}, EXACT},
    {"extra-last-line", "\"3\"", "", {{"2", "1\n2\n", "1\n2\n3\n"}}, EXACT},
    {"extra-first-line", "\"0\"", "", {{"2", "1\n2\n", "0\n1\n2\n"}}, EXACT},
    {"extra-lines", "\"9\"", "", {{"2", "1\n2\n", "1\n9\n2\n"}}, EXACT},
    {"short-lines", "each line", "", {{"", "1 2\n3 4\n", "1\n3\n"}}, EXACT},
    {"long-lines", "each line", "", {{"", "*\n**\n", "**\n***\n"}}, EXACT},
    {"wrong-order", "reverse", "", {{"", "1 5 9\n", "9 5 1\n"}}, EXACT},
    {"too-many-lines", "4 lines", "", {{"8", "4\n", "1\n2\n4\n8\n"}}, EXACT},
    {"constant-output", "the same", "",
     {{"1", "yes", "no"}, {"2", "no", "no"}, {"3", "yes", "no"}}, EXACT},
    {"opposite-answer", "opposite", "",
     {{"1", "yes", "no"}, {"2", "no", "yes"}, {"3", "yes", "no"}}, EXACT},
    {"echoes-input", "input again", "", {{"2", "4", "2"}, {"3", "9", "3"}, {"4", "16", "4"}}, EXACT},
    {"unrelated-output", "this exercise", "",
     {{"1", "*", "no"}, {"2", "**", "yes"}, {"3", "***", "no"}}, EXACT},
    {"final-newline", "the end of each line", "", {{"1", "a\n", "a"}, {"2", "a\nb\n", "a b"}}, EXACT},
    {"no-output", "in the example, your program printed nothing", "",
     {{"1", "a\n", ""}, {"2", "a\n", "b\n"}}, EXACT},
    {"spacing", "starts with a space; and line 1 should have a space after", "",
     {{"", "  1 2\n", " 12\n"}}, EXACT},
    {"too-large-for-int", "cut to fit", "", {{"13", "6227020800\n", "1932053504\n"}}, EXACT},
    {"never-printed", "a ':'", "", {{"1", "0:1", "7"}, {"2", "0:2", "8"}, {"3", "0:3", "9"}}, EXACT},

    /* Each of these only looks like a slip. */
    {NULL, NULL, MAIN("printf(\"not \"); puts(\"prime\");"),
     {{"5", "prime\n", "not prime\n"}, {"4", "not prime\n", "not prime\n"}}, EXACT},
    {NULL, NULL, MAIN("puts(\"valid\"); puts(\"invalid\");"), {{"", "invalid", "valid"}}, EXACT},
    {NULL, NULL, "", {{"1 2 3", "3\n", "2\n"}}, EXACT},
    {NULL, NULL, "", {{"a", "4\n", "3\n"}, {"b", "9\n", "10\n"}}, EXACT},
    {NULL, NULL, "", {{"a", "4\n", "3\n"}, {"b", "9\n", "9\n"}}, EXACT},
    {NULL, NULL, "", {{"", "* -\n- *\n", "* *\n- -\n"}}, EXACT},
    {NULL, NULL, "", {{"", "*\n**\n***\n", "***\n **\n  *\n"}}, EXACT},
    {NULL, NULL, "", {{"a,b", "a,b", "ab c"}}, EXACT},
};
/* clang-format on */

START_TEST(a_slip_is_named_only_where_it_accounts_for_the_difference)
{
    const struct trial_row *row = &rows[_i];
    struct cause cause = cause_of(row);
    char *said = xasprintf("%s|%s", cause.clause ? cause.clause : "", cause.hint ? cause.hint : "");

    ck_assert_msg(row->words ? strstr(said, row->words) != NULL : strcmp(said, "|") == 0,
                  "row %d: %s", _i, said);
    ck_assert_pstr_eq(cause.id, row->id);
    free(said);
    cause_release(&cause);
}

START_TEST(a_prompt_is_placed_on_the_line_that_holds_it)
{
    struct cause cause = cause_of(&rows[0]);

    ck_assert_uint_eq(cause.place.line, 3);
    ck_assert_uint_eq(cause.proved, 2);
    cause_release(&cause);
}

static char *noise(struct rng *rng)
{
    static const char *const pieces[] = {"1",  "02",   "-",        ".5", " ",     "\n",
                                         "\t", "yes",  "Yes",      "%d", "%",     ":",
                                         "\"", "\xFF", "\xD1\x81", "\b", "\033[", "\\"};
    struct buf text = {0};

    for (uint32_t count = rng_below(rng, 7); count > 0; count--)
        buf_add_string(&text, pieces[rng_below(rng, COUNT_OF(pieces))]);
    return buf_detach(&text);
}

START_TEST(any_texts_give_printable_words)
{
    struct rng rng = {7};

    for (int round = 0; round < 3000; round++) {
        char *texts[] = {noise(&rng), noise(&rng), noise(&rng), noise(&rng)};
        char *source = xasprintf(MAIN("printf(\"%s\"); getchar();"), texts[0]);
        char *actual = xasprintf("%s%s", texts[round % 3], texts[3]);
        struct trial_row row = {.source = source,
                                .cases = {{texts[2], texts[1], actual}},
                                .how = (enum comparison)(round / 3 % 3)};
        struct cause cause = strcmp(texts[1], actual) != 0 ? cause_of(&row) : (struct cause){0};
        char *printable = text_printable_line(bytes_of(cause.clause ? cause.clause : ""), SIZE_MAX);

        if (cause.clause && strcmp(printable, cause.clause) != 0)
            ck_abort_msg("%s", printable);
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free(texts[i]);
        free(printable);
        free(actual);
        free(source);
        cause_release(&cause);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_slip_is_named_only_where_it_accounts_for_the_difference, 0,
                        COUNT_OF(rows));
    tcase_add_test(tests, a_prompt_is_placed_on_the_line_that_holds_it);
    tcase_add_test(tests, any_texts_give_printable_words);
}
