#include <stdlib.h>

#include "source/unset_variables.h"
#include "tests/support/unit.h"

static const char source[] = "int earlier(void) { int other; return other; }\n"
                             "int later(int given)\n"
                             "{\n"
                             "    int i, found, sum = f(1, 2), row[4], typed, idle;\n"
                             "    long total;\n"
                             "    scanf(\"%d\", &typed);\n"
                             "    total = 0;\n"
                             "    for (i = 0; i < 4; i++)\n"
                             "        if (row[i] == typed)\n"
                             "            found = 1;\n"
                             "    return found + sum + total;\n"
                             "}\n";

static const struct {
    size_t function_line, use_line;
    const char *names;
} cases[] = {
    {3, 40, "`found` (line 4)"}, {3, 9, "`row` (line 4)"}, {1, 1, "`other` (line 1)"}, {99, 1, ""}};

START_TEST(only_the_likeliest_unset_variables_are_named)
{
    struct strlist names = {0};

    unset_variables(bytes_of(source), cases[_i].function_line, cases[_i].use_line, &names);
    char *joined = strlist_join(&names, ", ");
    ck_assert_str_eq(joined, cases[_i].names);
    free(joined);
    strlist_release(&names);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, only_the_likeliest_unset_variables_are_named, 0, COUNT_OF(cases));
}
