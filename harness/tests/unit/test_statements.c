#include <stdlib.h>

#include "source/statements.h"
#include "tests/support/unit.h"

static struct c_tokens tokens;

static void release_tokens(void)
{
    free(tokens.items);
}

static const struct {
    const char *source;
    size_t first, last, condition_line;
} loops[] = {
    {"while (a) {\n for (;;)\n  b();\n c();\n}", 3, 3, 2},
    {"while (a) {\n for (;;)\n  b();\n c();\n}", 2, 4, 1},
    {"do {\n b();\n} while (a);", 2, 3, 3},
    {"while (a)\n if (b)\n  c();\n else\n  d();\ne();", 5, 5, 1},
    {"while (a)\n if (b)\n  c();\n else\n  d();\ne();", 6, 6, 0},
    {"#define EVER for (;;)\nb();", 2, 2, 0},
    {"while (a) {\n b();", 2, 2, 0},
};

START_TEST(the_innermost_loop_around_two_lines_is_found)
{
    tokens = c_tokenise(bytes_of(loops[_i].source));
    ck_assert_uint_eq(statement_loop_around(&tokens, loops[_i].first, loops[_i].last).line,
                      loops[_i].condition_line);
}

/* Each reads on line 2. */
static const struct {
    const char *source;
    bool awaits;
} reading_loops[] = {
    {"\nwhile ((c = getchar()) != '\\n')\n n++;", true},
    {"while (c != '\\n')\n c = getchar();", true},
    {"while (x != 0)\n scanf(\"%d\", &x);", true},
    {"while (strcmp(s, \"end\"))\n scanf(\"%s\", s);", true},
    {"while (s[0] != '.')\n fgets(s, 9, stdin);", true},
    {"while (1) {\n c = getchar();\n if (c == '.') break; }", true},
    {"while (n > 0)\n scanf(\"%d\", &x);", false},
    {"while (i < n)\n scanf(\"%d\", &v[i]);", false},
    {"\nfor (i = 0; i < n; i++) s[i] = getchar();", false},
};

START_TEST(a_loop_awaits_a_read_only_if_its_condition_hangs_on_it)
{
    tokens = c_tokenise(bytes_of(reading_loops[_i].source));
    struct c_loop loop = statement_loop_around(&tokens, 2, 2);
    ck_assert_uint_ne(loop.line, 0);
    ck_assert(statement_loop_awaits(&tokens, &loop, 2) == reading_loops[_i].awaits);
}

static const struct {
    const char *source;
    bool changes;
} changes[] = {
    {"n = 1;", true},     {"n /= 2;", true},  {"--n;", true},       {"f(&n);", true},
    {"*n++ = 0;", true},  {"n.x = 1;", true}, {"x = n;", false},    {"x = a & n;", false},
    {"n[0] = 1;", false}, {"*n = 1;", false}, {"p->n = 1;", false}, {"x = n == 1;", false},
};

START_TEST(a_change_to_a_variable_is_told_from_a_use)
{
    tokens = c_tokenise(bytes_of(changes[_i].source));
    ck_assert(statement_changes(&tokens, (struct c_span){0, tokens.count}, "n") ==
              changes[_i].changes);
}

START_TEST(a_scanf_tells_its_targets_and_whether_its_result_is_used)
{
    tokens = c_tokenise(bytes_of("{ scanf(\"%d,%d\", &v[y],\n"
                                 "        &y);\n"
                                 "if (scanf(\"%d\", &x) == 1)\n"
                                 "    fscanf(stdin, \"%d\", &x);\n"
                                 "n = scanf(\"%d\", &x); }"));
    ck_assert_uint_eq(statement_scanf_target(&tokens, 1, "y"), 2);
    ck_assert_uint_eq(statement_scanf_target(&tokens, 1, "x"), 0);
    ck_assert_uint_eq(statement_scanf_target(&tokens, 4, "x"), 1);
    ck_assert(statement_ignores_scanf(&tokens, 1) && statement_ignores_scanf(&tokens, 4));
    ck_assert(!statement_ignores_scanf(&tokens, 3) && !statement_ignores_scanf(&tokens, 5));
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, release_tokens);
    tcase_add_loop_test(tests, the_innermost_loop_around_two_lines_is_found, 0, COUNT_OF(loops));
    tcase_add_loop_test(tests, a_loop_awaits_a_read_only_if_its_condition_hangs_on_it, 0,
                        COUNT_OF(reading_loops));
    tcase_add_loop_test(tests, a_change_to_a_variable_is_told_from_a_use, 0, COUNT_OF(changes));
    tcase_add_test(tests, a_scanf_tells_its_targets_and_whether_its_result_is_used);
}
