#include "source/library_uses.h"
#include "tests/support/unit.h"

/* Each is about `index`. The line is that of its first use, or 0. */
static const struct {
    size_t line;
    const char *code;
} programs[] = {
    {0, "int f(int index) { return g(index, index); }"},
    {0, "int f(Table *index, int n) { return index[n].size; }"},
    {0, "int f(int (*index)(int)) { return index(1); }"},
    {0, "int f(Finder index) { return index(1); }"},
    {0, "int f(index) int index; { return index; }"},
    {0, "void f(void) { int a[2] = {1, 2}, *b, index; g(&index); }"},
    {0, "void f(void) { struct { int n; } index; g(index); }"},
    {0, "void f(void) { for (int index = 0; index < 3; index++) if (a) g(); else g(index); }"},
    {0, "void f(void) { for (int index = 0;;) if (a) { g(); } else { g(index); } }"},
    {0, "void f(void) { enum { first, index }; g(index); }"},
    {0, "void f(void) { goto index; index: g(p.index, q->index, (struct index *)0); }"},
    {0, "char *index(const char *, int); void f(void) { char *index(); }"},
    {0, "static long index; void f(void) { g(index); }"},
    {2, "int f(int index) { return index; }\nvoid g(void) { index(s, 1); }"},
    {2, "int f(int index);\nvoid g(void) { h(1, index); }"},
    {2, "void f(void) { { int index; }\nh(index); }"},
    {2, "void f(void) { for (int index = 0;;) g(index);\nindex(s, 1); }"},
    {2, "void f(void) { for (int index = 0;;) if (a) { g(index); }\nindex(s, 1); }"},
    {2, "struct row { int a, index; };\nchar f(void) { return 2 * *index(s, 1); }"},
    {1, "struct command table[] = {{name, index}, {index}};"},
    {1, "Finder find = (Finder)&index;"},
    {1, "Finder f(void) { return a ? &index : other; }"},
    {1, "char *f(void) { return (*index)(s, 1); }"},
    {1, "void f(void) { __builtin_index(s, 1); }"},
};

static size_t line_of_use(const char *written_code, const char *expanded_code)
{
    struct files written = {0}, expanded = {0};

    files_put(&written, "a.c", bytes_of(written_code));
    files_put(&expanded, "a.c", bytes_of(expanded_code));
    size_t line = library_find_use(&written, &expanded, "index").line;
    files_release(&written);
    files_release(&expanded);
    return line;
}

START_TEST(a_name_is_the_librarys_unless_a_declaration_is_in_scope)
{
    ck_assert_uint_eq(line_of_use(programs[_i].code, programs[_i].code), programs[_i].line);
}

START_TEST(a_call_of_a_macro_counts_unless_the_macro_is_ones_own_or_the_call_is_left_out)
{
    ck_assert_uint_eq(line_of_use("f() {\nindex(1);\n}", "f() {\n__find(1);\n}"), 2);
    ck_assert_uint_eq(line_of_use("#define index(n) n\nf() { index(1); }", "\nf() { 1; }"), 0);
    ck_assert_uint_eq(line_of_use("f() {\n#if 0\nindex(1);\n#endif\n}", "f() {\n\n\n\n}"), 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_name_is_the_librarys_unless_a_declaration_is_in_scope, 0,
                        COUNT_OF(programs));
    tcase_add_test(tests,
                   a_call_of_a_macro_counts_unless_the_macro_is_ones_own_or_the_call_is_left_out);
}
