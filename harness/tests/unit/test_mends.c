#include <stdlib.h>

#include "base/rng.h"
#include "source/edits/mends.h"
#include "source/edits/switchboard.h"
#include "tests/support/unit.h"

/* `line` is where a compiler would object, or 0 for a program that compiles. */
static const struct {
    const char *broken, *mended;
    size_t line;
} slips[] = {
    {"void f(int n) { printf(\"%d\", n); }", "void f(int n) { printf(\"%d\\n\", n); }", 0},
    {"void f(float x) { printf(\"%f\", x); }", "void f(float x) { printf(\"%.2f\", x); }", 0},
    {"int f(void) { int a, b; return b; }", "int f(void) { int a, b = 0; return b; }", 0},
    {"int f(int a, int b) { return a; }", "int f(int a, int b) { return b; }", 0},
    {"int g; int f(int a) { return a; }", "int g; int f(int a) { return g; }", 0},
    {"int f(int a) { return 2 * a; }", "int f(int a) { return 2 * (a - 1); }", 0},
    {"float f(int a) { return a / 2; }", "float f(int a) { return a / (double) 2; }", 0},
    {"void f(int a) { if (a = 1) f(0); }", "void f(int a) { if (a == 1) f(0); }", 0},
    {"void f(int a) { if (a); f(0); }", "void f(int a) { if (a) f(0); }", 0},
    {"void f(int c) { while (c != 'x') f(c); }",
     "void f(int c) { while (c != EOF && c != 'x') f(c); }", 0},
    {"void f(int a) { printf(\"%d:%d\", a, a); }", "void f(int a) { printf(\"%02d:%02d\", a, a); }",
     0},
    {"void f(int a) { printf(\"It is %d.\", a); }", "void f(int a) { printf(\"%d\\n\", a); }", 0},
    {"int f(int a) { return a && f(a, 1); }", "int f(int a) { return a ; }", 0},
    {"void f(int a) { while (a) { a--; f(a); } }", "void f(int a) { while (a) { a--; } f(a); }", 0},
    {"#define N 3\nint f(void) { return N; }", "#define N 4\nint f(void) { return N; }", 0},
    {"void f(void) {\nf()\nf(); }", "void f(void) {\nf();\nf(); }", 3},
    {"void f(void) { pritnf(\"\"); }", "void f(void) { printf(\"\"); }", 1},
    {"void f(void) { int a, b; }", "void f(void) { int a; }", 1},
    {"void f(void) { i = 0; }", "void f(void) { int i; i = 0; }", 1},
    {"void f(void) {\n  if (1) {\n    f();\n  f();\n}",
     "void f(void) {\n  if (1) {\n    f();\n  } f();\n}", 5},
    {"int a; // why\n", "int a; \n", 1},
};

START_TEST(a_common_slip_has_its_mend)
{
    struct bytes source = bytes_of(slips[_i].broken);
    struct mutants edits =
        slips[_i].line ? mends_of_syntax(source, slips[_i].line) : mends_of_behaviour(source);
    bool found = false;

    for (size_t i = 0; i < edits.count; i++) {
        struct buf edited = {0};

        mutant_apply(&edits.items[i], source, &edited);
        found |= strcmp(buf_string(&edited), slips[_i].mended) == 0;
        buf_release(&edited);
    }
    ck_assert_msg(found, "no edit gives %s", slips[_i].mended);
    mutants_release(&edits);
}

/* Releases the edits. */
static void assert_within(struct mutants edits, struct bytes source)
{
    struct switchboard board = switchboard_open(source);

    for (size_t i = 0; i < edits.count; i++) {
        struct bytes part = edits.items[i].original;
        struct buf out = {0};

        if (part.data < source.data || part.data + part.len > source.data + source.len)
            ck_abort_msg("an edit lies outside %s", source.data);
        if (switchboard_cost(&board, &edits.items[i]))
            switchboard_write(&board, &edits.items[i], &(bool){false}, 1, &out);
        buf_release(&out);
    }
    switchboard_close(&board);
    mutants_release(&edits);
}

START_TEST(any_text_gives_edits_that_lie_within_it)
{
    static const char *const pieces[] = {"int ", "a", " ", "(",  ")",  "{",  "}",  "[",
                                         "]",    ";", ",", "=",  "\"", "%d", "\n", "#",
                                         "if ",  "*", "1", "!=", "'",  "\\", "//", "f(){"};
    struct rng rng = {7};

    for (int round = 0; round < 3000; round++) {
        struct buf text = {0};

        for (uint32_t left = rng_below(&rng, 16); left; left--)
            buf_add_string(&text, pieces[rng_below(&rng, COUNT_OF(pieces))]);
        assert_within(mends_of_behaviour(buf_bytes(&text)), buf_bytes(&text));
        assert_within(mends_of_syntax(buf_bytes(&text), rng_below(&rng, 3)), buf_bytes(&text));
        buf_release(&text);
    }
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_common_slip_has_its_mend, 0, COUNT_OF(slips));
    tcase_add_test(tests, any_text_gives_edits_that_lie_within_it);
}
