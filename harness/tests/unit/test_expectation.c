/* Which of the files that a solution writes are expected of students. */
#include "examine/expectation.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/unit.h"

/* Files are words such as "a.txt=contents". A case with no `out` has only its input. */
struct row {
    const char *arguments, *input, *given, *out, *expect;
    const char *prints, *writes;
};

/* `wanted` has the files that each case comes to expect, or is NULL for a refusal. */
static const struct {
    struct row cases[2];
    const char *wanted;
} suites[] = {
    {{{"4", .out = "8", .prints = "8", .writes = "log=4"}}, "()"},
    {{{"4", .out = "8", .prints = "8", .writes = "log=4"},
      {"5", .out = "10", .prints = "10", .writes = "log=5"}},
     "()()"},
    {{{"4", .prints = "8", .writes = "log=x"}, {"5", .prints = "10", .writes = "log=x"}}, "()()"},
    {{{.input = "4", .prints = "8", .writes = "log=4"}, {.prints = "", .writes = "log="}}, "()()"},
    {{{"4", .prints = "8", .writes = "log=4"}, {"5", .prints = "10", .writes = "log=5"}}, NULL},
    {{{"a b", .prints = "", .writes = "b=1 log=x"}, {"a c", .prints = "", .writes = "c=2 log=x"}},
     "(b)(c)"},
    {{{"-o=b.txt", .prints = "1", .writes = "b.txt=1"}}, "(b.txt)"},
    {{{.input = "b.txt", .prints = "1", .writes = "b.txt=1"}}, "(b.txt)"},
    {{{"4", .out = "See r.txt.", .prints = "See r.txt.", .writes = "r.txt=1"}}, "(r.txt)"},
    {{{.given = "a.txt=1 b=1", .prints = "1", .writes = "a.txt=1 a.enc=2 b=2"}}, "(a.enc b)"},
    {{{.input = "4", .prints = "", .writes = "r=8"}}, "(r)"},
    {{{"4", .out = "Done", .prints = "Done", .writes = "r=8"},
      {"5", .out = "Done", .prints = "Done", .writes = "r=10"}},
     "(r)(r)"},
    {{{.input = "4", .prints = "", .writes = "r=8 log=4"}}, NULL},
    {{{"4", .expect = "r=8", .prints = "1", .writes = "r=8 log=4"},
      {"5", .prints = "2", .writes = "r=10 log=5"}},
     "(r)(r)"},
};

static void put_files(struct files *files, const char *words)
{
    for (struct bytes rest = bytes_of(words ? words : ""), word; bytes_next_word(&rest, &word);) {
        char *name = xstrndup(word.data, strcspn(word.data, "="));

        files_put(files, name, bytes_slice(word, strlen(name) + 1, word.len));
        free(name);
    }
}

static void add_case(const struct row *row, struct suite *suite, struct suite *printed)
{
    struct test_case *test = suite_add(suite, "x", NULL, bytes_of(row->input ? row->input : ""));
    struct output *made = &suite_add(printed, "x", NULL, bytes_of(""))->expected;

    strlist_add_words(&test->input.arguments, row->arguments ? row->arguments : "");
    put_files(&test->input.files, row->given);
    put_files(&test->expected.files, row->expect);
    buf_add_string(&test->expected.text, row->out ? row->out : "");
    test->lacks_expected = !row->out && !row->expect;
    buf_add_string(&made->text, row->prints);
    put_files(&made->files, row->writes);
}

START_TEST(only_a_file_that_the_exercise_asks_for_is_expected)
{
    struct assignment assignment = {0};
    struct suite printed = {0};
    struct buf got = {0};
    struct error err;

    for (size_t i = 0; i < COUNT_OF(suites[_i].cases) && suites[_i].cases[i].prints; i++)
        add_case(&suites[_i].cases[i], &assignment.suite, &printed);
    ck_assert_int_eq(expectation_fill(&assignment, &printed, &err), suites[_i].wanted ? 0 : -1);
    for (size_t i = 0; i < assignment.suite.count; i++) {
        const struct files *files = &assignment.suite.cases[i].expected.files;

        buf_add_char(&got, '(');
        for (size_t k = 0; k < files->count; k++)
            buf_printf(&got, "%s%s", k ? " " : "", files->items[k].path);
        buf_add_char(&got, ')');
    }
    if (suites[_i].wanted)
        ck_assert_str_eq(buf_string(&got), suites[_i].wanted);
    else
        ck_assert_msg(strstr(err.message, "'log'") && strstr(err.message, ".expect/"), "%s",
                      err.message);
    buf_release(&got);
    suite_release(&printed);
    suite_release(&assignment.suite);
    strlist_release(&assignment.warnings);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_a_file_that_the_exercise_asks_for_is_expected, 0,
                        COUNT_OF(suites));
}
