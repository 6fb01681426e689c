#include "source/test_code.h"
#include "tests/support/unit.h"

static const char program[] = "#include <check.h>\n"
                              "#define ANSWER \\\n    42\n"
                              "static int shared(void);\n"
                              "static int helper(void);\n"
                              "/* The hard inputs. */\n"
                              "static const struct { int n; } table[] = {{1}, {ANSWER}};\n"
                              "static int helper(void) { return table[1].n + shared(); }\n"
                              "/* Kept. */\n"
                              "static int shared(void) { return 1; }\n"
                              "// Not this.\n"
                              "START_TEST(hard) { ck_assert(helper()); } END_TEST; // Nor this.\n"
                              "START_TEST(easy) { ck_assert(shared()); /* Kept. */ } END_TEST\n"
                              "void add(TCase *tc)\n{\n"
                              "    tcase_add_loop_test(tc, hard, 0, sizeof table);\n"
                              "    if (tc) tcase_add_test(tc, hard);\n"
                              "    tcase_add_test(tc, easy);\n}\n";

static bool cut(const char *source, const char *name, struct buf *out)
{
    struct strlist names = {0};

    strlist_add(&names, name);

    bool is_done = test_code_cut(bytes_of(source), &names, out);
    strlist_release(&names);
    return is_done;
}

START_TEST(a_test_goes_with_all_that_only_it_used)
{
    struct buf out = {0};

    ck_assert(cut(program, "hard", &out));
    ck_assert_str_eq(out.data, "#include <check.h>\n\n"
                               "static int shared(void);\n\n"
                               "static int shared(void) { return 1; }\n\n"
                               "START_TEST(easy) { ck_assert(shared()); /* Kept. */ } END_TEST\n"
                               "void add(TCase *tc)\n{\n"
                               "    if (tc)\n;\n"
                               "    tcase_add_test(tc, easy);\n}\n");
    buf_release(&out);
}

static const char *const uncuttable[] = {
    "",
    "MAKE_TEST(hard, 42)",
    "START_TEST(hard) { } END_TEST const TTest *all[] = {hard};",
    "START_TEST(",
};

START_TEST(a_test_that_cannot_be_wholly_cut_is_reported)
{
    struct buf out = {0};

    ck_assert(!cut(uncuttable[_i], "hard", &out));
    buf_release(&out);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_test_goes_with_all_that_only_it_used);
    tcase_add_loop_test(tests, a_test_that_cannot_be_wholly_cut_is_reported, 0,
                        COUNT_OF(uncuttable));
}
