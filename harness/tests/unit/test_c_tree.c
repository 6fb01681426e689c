#include <stdlib.h>

#include "source/c_queries.h"
#include "tests/support/unit.h"

/* Every operation in brackets. */
static void draw(const struct c_tree *tree, const struct c_node *it, struct buf *out)
{
    const struct c_node *parts[] = {it->condition, it->left, it->body, it->otherwise};

    if (!it->left && !it->condition) {
        buf_add(out, it->kind == C_UNKNOWN
                         ? bytes_of("??")
                         : c_tokens_span(&tree->tokens, it->span.first, it->span.end - 1));
        return;
    }
    buf_add_char(out, '[');
    buf_add(out, tree->tokens.items[it->at].text);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i]) {
            buf_add_char(out, ' ');
            draw(tree, parts[i], out);
        }
    }
    for (const struct c_node *right = it->right; right; right = right->next) {
        buf_add_char(out, ' ');
        draw(tree, right, out);
    }
    buf_add_char(out, ']');
}

static const struct {
    const char *code, *shape;
    struct c_type type;
} rows[] = {
    {"n - 1 - n * 2", "[- [- n 1] [* n 2]]", {C_INT, 0}},
    {"n = x = n / 2.0", "[= n [= x [/ n 2.0]]]", {C_INT, 0}},
    {"n < 1 || !n && x", "[|| [< n 1] [&& [! n] x]]", {C_INT, 0}},
    {"n ? \"a\" : n ? s : s", "[? n \"a\" [? n s s]]", {C_CHAR, 1}},
    {"(real)n * *s++", "[* [( n] [* [++ s]]]", {C_DOUBLE, 0}},
    {"(n) * LIMIT", "[* [( n] LIMIT]", {C_DOUBLE, 0}},
    {"&list->weight", "[& [weight list]]", {C_FLOAT, 1}},
    {"f(s[n], sizeof(int))", "[f f [[ s n] sizeof(int)]", {C_LONG, 0}},
    {"n + * / 2", "??", {C_OTHER_TYPE, 0}},
};

START_TEST(an_expression_has_its_shape_and_type)
{
    char *source = xasprintf("#define LIMIT 0.5\ntypedef double real;\nstruct item { float weight; "
                             "} *list;\nlong f(int n, char s[]) { real x; return %s; }",
                             rows[_i].code);
    struct c_tree tree = c_tree_of(bytes_of(source));
    const struct c_node *result = c_last(c_function_named(&tree, bytes_of("f"))->body->body)->left;
    struct buf shape = {0};

    draw(&tree, result, &shape);
    ck_assert_str_eq(shape.data, rows[_i].shape);
    ck_assert_int_eq(result->type.base, rows[_i].type.base);
    ck_assert_uint_eq(result->type.levels, rows[_i].type.levels);
    buf_release(&shape);
    c_tree_release(&tree);
    free(source);
}

START_TEST(a_name_means_the_innermost_variable_in_sight)
{
    struct c_tree tree =
        c_tree_of(bytes_of("int n;\nvoid f(void) {\nfor (int n = 0;;)\nn++;\nn--; }"));
    struct c_span all = {0, tree.tokens.count};

    ck_assert_uint_eq(c_line(&tree, c_find(&tree, all, C_UNARY, "++")->left->declared), 3);
    ck_assert_uint_eq(c_line(&tree, c_find(&tree, all, C_UNARY, "--")->left->declared), 1);
    c_tree_release(&tree);
}

START_TEST(a_macro_or_a_lost_brace_costs_only_its_own_statement)
{
    struct c_tree tree = c_tree_of(bytes_of(
        "void f(void) {\nEACH(i) { g(); }\ndo\nh();\nwhile (i);\n}\nvoid k(void) {\nif (1) {\n}"));

    ck_assert_uint_eq(c_line(&tree, c_loop_around(&tree, 4, 5)), 3);
    ck_assert_uint_eq(c_line(&tree, c_function_named(&tree, bytes_of("k"))), 7);
    c_tree_release(&tree);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_expression_has_its_shape_and_type, 0, COUNT_OF(rows));
    tcase_add_test(tests, a_name_means_the_innermost_variable_in_sight);
    tcase_add_test(tests, a_macro_or_a_lost_brace_costs_only_its_own_statement);
}
