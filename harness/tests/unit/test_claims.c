#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "base/strlist.h"
#include "reference/exercise.h"
#include "source/edits/changes.h"
#include "source/edits/rules.h"
#include "tests/support/unit.h"

/* Each as "original -> replacement". */
static void expect_changes(const char *source, const char *kind, const char *expected)
{
    struct c_tree tree = c_tree_of(bytes_of(source));
    struct claims claims = claims_of_mutation(&tree);
    struct strlist changes = {0};

    for (const struct edit_claim *it = claims.items; it < claims.items + claims.count; it++)
        if (strcmp(it->rule->mutation, kind) == 0)
            strlist_take(&changes, xasprintf("%.*s -> %s", (int)it->edits->original.len,
                                             it->edits->original.data, it->edits->replacement));

    char *joined = strlist_join(&changes, ", ");
    ck_assert_str_eq(joined, expected);
    free(joined);
    strlist_release(&changes);
    claims_release(&claims);
    c_tree_release(&tree);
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
                   "4 -> 3, 4 -> 5, N -> (N + 1), N -> (N - 1), 0 -> (-1), 0 -> 1, "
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
    expect_changes(source, "index", "i -> 0, i][0 -> 0][i");
}

START_TEST(a_sample_spans_the_whole_program)
{
    struct c_tree tree = c_tree_of(built_in_kit.model_answer->contents);
    struct claims claims = claims_of_mutation(&tree);

    ck_assert_uint_ge(claims.count, 150);
    size_t last_line = claims.items[claims.count - 1].line;
    claims_thin(&claims, 10);
    ck_assert_uint_eq(claims.count, 10);
    ck_assert_uint_gt(claims.items[9].line, last_line * 3 / 4);
    claims_release(&claims);
    c_tree_release(&tree);
}

START_TEST(a_program_with_any_part_cut_out_gives_edits_in_order_and_within_it)
{
    struct bytes whole = built_in_kit.model_answer->contents;
    struct rng rng = {(uint64_t)_i};
    size_t from = rng_below(&rng, (uint32_t)whole.len);
    struct buf source = {0};

    buf_add(&source, bytes_slice(whole, 0, from));
    buf_add(&source, bytes_slice(whole, from + rng_below(&rng, 40), whole.len));

    struct c_tree tree = c_tree_of(buf_bytes(&source));
    struct claims claims = claims_of_behaviour(&tree);
    size_t astray = 0;
    for (const struct edit_claim *it = claims.items; it < claims.items + claims.count; it++) {
        const char *done = source.data;

        for (size_t i = 0; i < it->edit_count; i++) {
            astray += it->edits[i].original.data < done;
            done = it->edits[i].original.data + it->edits[i].original.len;
        }
        astray += done > source.data + source.len;
    }
    ck_assert_uint_eq(astray, 0);
    claims_release(&claims);
    c_tree_release(&tree);
    buf_release(&source);
}

START_TEST(a_change_leaves_out_comments_and_spacing)
{
    struct change change = change_between(bytes_of("a=1; /* one */\n\nb = 2;\nc = 3;\nd = 4;\n"),
                                          bytes_of("a = 1;\nb = 5;\nc = 3;\ne = 0;\nd = 4;\n"), 0);

    ck_assert_uint_eq(change.line_count, 2);
    ck_assert_uint_eq(change.lines[0], 3);
    ck_assert_uint_eq(change.lines[1], 4);
    ck_assert_str_eq(change.before, "b = 2;");
    ck_assert_str_eq(change.after, "b = 5;\ne = 0;");
    change_release(&change);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, operators_change_only_in_code);
    tcase_add_test(tests, constants_go_up_and_down_by_one);
    tcase_add_test(tests, statements_are_dropped_but_not_declarations_or_parts_of_a_for);
    tcase_add_test(tests, conditions_and_indexes_are_fixed_or_swapped);
    tcase_add_test(tests, a_sample_spans_the_whole_program);
    tcase_add_loop_test(tests, a_program_with_any_part_cut_out_gives_edits_in_order_and_within_it,
                        0, 30);
    tcase_add_test(tests, a_change_leaves_out_comments_and_spacing);
}
