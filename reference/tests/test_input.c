#include "reference/exercise.h"
#include "tests/support/saved.h"
#include "tests/support/unit.h"

#define GRID "2 0 0 2\n0 1 1 0\n0 0 0 0\n0 0 0 65536\n"
#define CLEAN GRID "UL\n4\n"

static const char *const saved[] = {
    CLEAN,
    GRID "UL\n4",
    GRID "uL\n+4\n\n\n",
    "\xEF\xBB\xBF" CLEAN,
    "2 0 0 2 \r\n0 1 1 0\r\n0 0 0 0\r\n0 0 0 65536\r\nUL\r\n4\r\n",
    "2 0 0 2\r0 1 1 0\r0 0 0 0\r0 0 0 65536\rUL\r4\r\x1A",
    "\n 2\t0\t0\t2\n\n0 1 1 0 0 0 0 0 0 0 0 65536 UL 04",
    "2\302\2400 0 2\n0 1 1 0\n0 0 0 0\n0 0 0 65536\nUL\n4\n",
};

static void assert_tidies(struct bytes raw)
{
    struct buf input = {0};
    struct error err;

    ck_assert_int_eq(built_in_exercise.tidy_input(raw, &input, &err), 0);
    ck_assert_str_eq(input.data, CLEAN);
    buf_release(&input);
}

START_TEST(an_input_reads_alike_however_it_was_saved)
{
    assert_tidies(bytes_of(saved[_i]));
}

START_TEST(utf16_reads_alike)
{
    struct buf raw = {0};

    save_as(bytes_of(CLEAN), (struct encoding){CHARSET_UTF16LE, true}, &raw);
    assert_tidies(buf_bytes(&raw));
    buf_release(&raw);
}

static const struct {
    const char *input, *line, *cause;
} refused[] = {
    {"", "line 1: ", "ends after 0 of the grid's 16"},
    {"1 2 3 4\n5 6\n\n", "line 2: ", "ends after 6 of"},
    {"1 2 3 4\n5 x", "line 2: ", "found 'x'"},
    {"1 2 3 4\r\n\r\n-2", "line 3: ", "found '-2'"},
    {"65537", "line 1: ", "from 0 to 65536"},
    {"18446744073709551618", "line 1: ", "from 0 to 65536"},
    {"1,2,3,4", "line 1: ", "found '1,2,3,4'"},
    {"2.5", "line 1: ", "whole number"},
    {"\x1B[2J", "line 1: ", "found '\\x1B[2J'"},
    {GRID, "line 4: ", "before the directions"},
    {GRID "8\nUL\n4\n", "line 5: ", "one word of U and L, but found '8'"},
    {GRID "UR\n4\n", "line 5: ", "found 'UR'"},
    {GRID "ULULULULULULULULULULU\n4\n", "line 5: ", "20 letters at most"},
    {GRID "U L\n4\n", "line 5: ", "one word of directions"},
    {GRID "UL\n", "line 5: ", "before the target"},
    {GRID "UL\n0\n", "line 6: ", "from 1 to"},
    {GRID "UL\n2147483648\n", "line 6: ", "from 1 to 2147483647"},
    {CLEAN "\n8\n", "line 8: ", "nothing may follow"},
};

START_TEST(a_bad_input_is_refused_with_its_line_and_cause)
{
    struct buf input = {0};
    struct error err;

    ck_assert_int_eq(built_in_exercise.tidy_input(bytes_of(refused[_i].input), &input, &err), -1);
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    ck_assert_msg(bytes_start_with(bytes_of(err.message), refused[_i].line) &&
                      strstr(err.message, refused[_i].cause),
                  "%s", err.message);
    ck_assert_uint_eq(input.len, 0);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_input_reads_alike_however_it_was_saved, 0, COUNT_OF(saved));
    tcase_add_test(tests, utf16_reads_alike);
    tcase_add_loop_test(tests, a_bad_input_is_refused_with_its_line_and_cause, 0,
                        COUNT_OF(refused));
}
