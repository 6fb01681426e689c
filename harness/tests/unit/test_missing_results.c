#include <stdlib.h>

#include "source/missing_results.h"
#include "tests/support/unit.h"

static const char falls_off[] = "int f(int x) { if (x) return 1; }\n";

static bool is_watched(const char *functions, const char *statements)
{
    char *source = xasprintf("%sint main(void)\n{\n%s\n}\n", functions, statements);
    struct files students = {0}, watched = {0};

    files_put(&students, "a.c", bytes_of(source));
    bool result = missing_results_watch(&students, &(struct files){0}, &watched);
    ck_assert_uint_eq(watched.count, result);
    files_release(&students);
    files_release(&watched);
    free(source);
    return result;
}

static const char *const uses[] = {
    "x = f(1);",
    "int y = 1, z = f(1);",
    "x += (long)f(1);",
    "if (f(1)) x++;",
    "while (x && f(1)) x++;",
    "switch (f(1)) {}",
    "return x ? f(1) : 0;",
    "printf(\"%d\", f(1));",
    "g(1, (f(1)), 2);",
    "a[f(1)]++;",
    "for (; f(1) < 3;) x++;",
    "f(1) && g();",
    "qsort(a, 2, 4, f);",
};

START_TEST(a_call_whose_result_is_used_is_watched)
{
    ck_assert_msg(is_watched(falls_off, uses[_i]), "%s", uses[_i]);
}

static const char *const ignorings[] = {
    "f(1);",
    "(void)f(1);",
    "if (x = 1) f(1); else f(2);",
    "for (f(1); x < 2; f(2)) f(3);",
    "for (x = 0; x < 2; x += 1, f(1)) f(2);",
    "x = 1, f(1);",
    "x && f(1);",
    "x ? f(1) : f(2);",
    "do f(1); while (x);",
    "switch (x) { case 1: f(1); }",
    "TIMED(f(1));",
    "x = s->f(1);",
    "puts(\"x = f(1)\"); /* x = f(1); */",
};

START_TEST(a_call_whose_result_is_ignored_is_not)
{
    ck_assert_msg(!is_watched(falls_off, ignorings[_i]), "%s", ignorings[_i]);
}

START_TEST(only_a_function_that_may_return_nothing_is_watched)
{
    ck_assert(!is_watched("int f(int x) { if (x) { return 1; } return 2; }\n", "x = f(1);"));
    ck_assert(!is_watched("void f(int x) { }\n", "return f(1);"));
    ck_assert(is_watched("void *f(int x) { }\n", "return f(1);"));
    ck_assert(is_watched("int f(int x) { if (x) return; return 2; }\n", "x = f(1);"));
}

START_TEST(a_file_cut_off_anywhere_keeps_its_lines)
{
    struct bytes whole =
        bytes_of("int f(int x)\n{\nif (x) return;\n}\nint g() {\nreturn f(\n1);\n}\n"
                 "int main() { qsort(a, 1, 1, f); return f(f(1)); }\n");
    size_t times_watched = 0;

    for (size_t len = 0; len <= whole.len; len++) {
        struct files students = {0}, watched = {0};
        size_t lines[2] = {0};

        files_put(&students, "a.c", bytes_slice(whole, 0, len));
        if (missing_results_watch(&students, &(struct files){0}, &watched)) {
            const struct buf *texts[] = {&students.items->contents, &watched.items->contents};

            for (size_t i = 0; i < COUNT_OF(texts); i++)
                for (size_t at = 0; at < texts[i]->len; at++)
                    lines[i] += texts[i]->data[at] == '\n';
            times_watched++;
        }
        ck_assert_uint_eq(lines[0], lines[1]);
        files_release(&students);
        files_release(&watched);
    }
    ck_assert_uint_gt(times_watched, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_call_whose_result_is_used_is_watched, 0, COUNT_OF(uses));
    tcase_add_loop_test(tests, a_call_whose_result_is_ignored_is_not, 0, COUNT_OF(ignorings));
    tcase_add_test(tests, only_a_function_that_may_return_nothing_is_watched);
    tcase_add_test(tests, a_file_cut_off_anywhere_keeps_its_lines);
}
