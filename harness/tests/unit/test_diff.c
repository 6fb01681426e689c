#include "report/diff.h"
#include "tests/support/unit.h"

static const struct {
    char *expected, *actual;
    size_t lines_skipped, differing_line;
    const char *rows;
} examples[] = {
    {"a\n", "a\n", 0, 0, ""},
    {"a\nb\nc\n", "a\nx\nc\n", 0, 2, "=1a↵ -2b↵ +2x↵ =3c↵ "},
    {"a\nb\n", "debug\na\nb\n", 0, 1, "+1debug↵ =1a↵ "},
    {"a\nb\nc\n", "a\nc\n", 0, 2, "=1a↵ -2b↵ =3c↵ "},
    {"a\n", "", 0, 1, "-1a↵ "},
    {"a\n", "a\nb\n", 0, 9, "=1a↵ +2b↵ "},
    {"a b\n", "a\xC2\xA0\tb\\x0D", 0, 1, "-1a·b↵ +1a\\xC2\\xA0→b\\r "},
    {"a\nb\nc\nd\n", "a\nb\nc\nx\n", 10, 14, "=12b↵ =13c↵ -14d↵ +14x↵ "},
    /* Equal lines at different places are no reason to pull the two out of step. */
    {"1\n0\n", "0\n2\n", 0, 1, "-11↵ +10↵ -20↵ +22↵ "},
    /* White space that the comparison allowed is not where the diff starts. */
    {"a\nb\nc\nd\n", "a \nb\nc\nx\n", 0, 4, "=2b↵ =3c↵ -4d↵ +4x↵ "},
    {"a\nb\nc\n", "a \nb\nx\n", 0, 3, "=2b↵ -3c↵ +3x↵ "},
    {"", "x\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\nx\n", 0, 1,
     "+1x↵ +2x↵ +3x↵ +4x↵ +5x↵ +6x↵ +7x↵ +8x↵ +9x↵ +10x↵ +11x↵ +12x↵ more"},
};

START_TEST(the_rows_show_the_difference_that_counts)
{
    static const char signs[] = {[DIFF_BOTH] = '=', [DIFF_EXPECTED] = '-', [DIFF_ACTUAL] = '+'};
    struct diff diff = diff_of(&(struct finding){.expected = examples[_i].expected,
                                                 .actual = examples[_i].actual,
                                                 .lines_skipped = examples[_i].lines_skipped,
                                                 .differing_line = examples[_i].differing_line});
    struct buf rows = {0};

    for (size_t i = 0; i < diff.count; i++)
        buf_printf(&rows, "%c%zu%s ", signs[diff.rows[i].side], diff.rows[i].number,
                   diff.rows[i].text);
    buf_add_string(&rows, diff.more ? "more" : "");
    ck_assert_str_eq(buf_string(&rows), examples[_i].rows);
    buf_release(&rows);
    diff_release(&diff);
}

START_TEST(the_focus_counts_characters_and_not_bytes)
{
    struct diff diff = diff_of(&(struct finding){.expected = "é é", .actual = "é è"});

    ck_assert_uint_eq(diff.count, 2);
    ck_assert(diff.rows[1].paired);
    ck_assert_uint_eq(diff.rows[1].focus, 2);
    diff_release(&diff);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_rows_show_the_difference_that_counts, 0, COUNT_OF(examples));
    tcase_add_test(tests, the_focus_counts_characters_and_not_bytes);
}
