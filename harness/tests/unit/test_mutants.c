#include <stdlib.h>
#include <string.h>

#include "base/strlist.h"
#include "reference/exercise.h"
#include "source/edits/mutants.h"
#include "tests/support/unit.h"

/* Each as "original -> replacement". */
static void expect_changes(const char *source, const char *kind, const char *expected)
{
    struct mutants mutants = mutants_make(bytes_of(source));
    struct strlist changes = {0};

    for (size_t i = 0; i < mutants.count; i++) {
        const struct mutant *it = &mutants.items[i];

        if (strcmp(it->kind, kind) == 0)
            strlist_take(&changes, xasprintf("%.*s -> %s", (int)it->original.len, it->original.data,
                                             it->replacement));
    }
    char *joined = strlist_join(&changes, ", ");
    ck_assert_str_eq(joined, expected);
    free(joined);
    strlist_release(&changes);
    mutants_release(&mutants);
}

START_TEST(operators_change_only_in_code)
{
    expect_changes("#include <a.h>\nint f(int *p) { /* a < b */ int *q; g(\"a + b\"); // 1 - 1\n"
                   "return a <= p->b; }",
                   "operator", "<= -> <, <= -> >");
}

START_TEST(constants_go_up_and_down_by_one)
{
    expect_changes("#define N 4\nint f() { return N + 0 + 'a' + 1e-3; }", "constant",
                   "4 -> 5, 4 -> 3, N -> (N + 1), N -> (N - 1), 0 -> 1, 0 -> (-1), "
                   "'a' -> ('a' + 1), 'a' -> ('a' - 1), 1e-3 -> (1e-3 + 1), 1e-3 -> (1e-3 - 1)");
}

START_TEST(statements_are_dropped_but_not_declarations_or_parts_of_a_for)
{
    expect_changes("void f() { int a = 1; word b; for (a = 0; a; a++) g(a); if (h(a)) { a++; } "
                   "else return a; }",
                   "statement", "g(a); -> ;, a++; -> ;, return a; -> ;");
}

START_TEST(conditions_and_indexes_are_fixed_or_swapped)
{
    const char *source = "void f() { int a[2][2]; if (g(x)) a[i][0] = 1; }";

    expect_changes(source, "condition", "g(x) -> 0, g(x) -> 1");
    expect_changes(source, "index", "i -> 0, [i][0] -> [0][i]");
}

START_TEST(a_mutant_is_applied_and_described)
{
    struct bytes source = bytes_of("void f()\n{\n\tstop();\n}\n");
    struct mutants mutants = mutants_make(source);
    struct buf changed = {0};
    char *before, *after;

    ck_assert_uint_eq(mutants.count, 1);
    mutant_apply(mutants.items, source, &changed);
    mutant_describe(mutants.items, source, &before, &after);
    ck_assert_str_eq(changed.data, "void f()\n{\n\t;\n}\n");
    ck_assert_str_eq(before, "stop();");
    ck_assert_str_eq(after, ";");
    free(before);
    free(after);
    buf_release(&changed);
    mutants_release(&mutants);
}

START_TEST(a_sample_spans_the_whole_program)
{
    struct mutants mutants = mutants_make(built_in_kit.model_answer->contents);

    ck_assert_uint_ge(mutants.count, 150);
    size_t last_line = mutants.items[mutants.count - 1].line;
    mutants_thin(&mutants, 10);
    ck_assert_uint_eq(mutants.count, 10);
    ck_assert_uint_gt(mutants.items[9].line, last_line * 3 / 4);
    mutants_thin(&mutants, 11);
    ck_assert_uint_eq(mutants.count, 10);
    mutants_release(&mutants);
}

START_TEST(a_program_cut_off_anywhere_gives_mutants_within_it)
{
    struct bytes whole = built_in_kit.model_answer->contents;

    for (size_t len = 0; len < whole.len; len += 37) {
        struct mutants mutants = mutants_make(bytes_slice(whole, 0, len));

        for (size_t i = 0; i < mutants.count; i++) {
            struct bytes part = mutants.items[i].original;

            if (part.data + part.len > whole.data + len)
                ck_abort_msg("a mutant lies past the first %zu bytes", len);
        }
        mutants_release(&mutants);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, operators_change_only_in_code);
    tcase_add_test(tests, constants_go_up_and_down_by_one);
    tcase_add_test(tests, statements_are_dropped_but_not_declarations_or_parts_of_a_for);
    tcase_add_test(tests, conditions_and_indexes_are_fixed_or_swapped);
    tcase_add_test(tests, a_mutant_is_applied_and_described);
    tcase_add_test(tests, a_sample_spans_the_whole_program);
    tcase_add_test(tests, a_program_cut_off_anywhere_gives_mutants_within_it);
}
