#include <stdlib.h>

#include "base/formats/sheet.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

static const char *const headers[] = {"id", NULL};

static const char *const savings[] = {
    "id,note\na,\"x, y\"\n",
    "ID;note\r\na;x, y",
    "id\tnote\ra\tx, y\r",
    "\xEF\xBB\xBF\"id\",\"note\"\n\n,\n\"a\",\"x, y\",,\n",
    "sep=;\nMarks, \"final\"\n\n id ; note \n a\xC2\xA0; \"x, y\" \n",
};

START_TEST(every_way_of_saving_reads_alike)
{
    struct sheet sheet;
    struct error err;

    folder_put("a.csv", savings[_i]);
    ck_assert_int_eq(sheet_read("a.csv", headers, &sheet, &err), 0);
    ck_assert_uint_eq(sheet.count, sheet.first_data_row + 1);
    const struct sheet_row *row = &sheet.rows[sheet.first_data_row];
    ck_assert_str_eq(sheet_text(row, sheet_column(&sheet, "id")), "a");
    ck_assert_str_eq(sheet_text(row, sheet_column(&sheet, "note")), "x, y");
    ck_assert_str_eq(sheet_text(row, sheet_column(&sheet, "absent")), "");
    sheet_release(&sheet);
}

START_TEST(an_open_quote_is_an_error_with_its_line)
{
    struct sheet sheet;
    struct error err;

    folder_put("a.csv", _i ? "id,note\r\na,\"two\r\nlines\"\r\nb,\"open\r\nc,\"x\"\r\n"
                           : "id,note\n\na,b\nc,\"open\n");
    ck_assert_int_eq(sheet_read("a.csv", headers, &sheet, &err), -1);
    expect_part(err.message, "line 4");
    sheet_release(&sheet);
}

static const char *const texts[][2] = {
    {"=1+1", "'=1+1"},
    {"+1", "'+1"},
    {"-1", "'-1"},
    {"@SUM(A1)", "'@SUM(A1)"},
    {"O'Neil", "O'Neil"},
    {"a;b", "\"a;b\""},
    {"=\"a\",\nb", "\"'=\"\"a\"\",\nb\""},
};

START_TEST(text_is_written_as_text_and_read_back)
{
    char *wanted = xasprintf("id,points\n%s,-0.5", texts[_i][1]);
    struct buf out = {0};
    struct sheet sheet;
    struct error err;

    buf_add_string(&out, "id,points\n");
    sheet_add_text(&out, texts[_i][0]);
    sheet_add_number(&out, "-0.5");
    ck_assert_str_eq(out.data, wanted);
    folder_put("a.csv", out.data);
    ck_assert_int_eq(sheet_read("a.csv", headers, &sheet, &err), 0);
    ck_assert_str_eq(sheet_text(&sheet.rows[1], 0), texts[_i][0]);
    sheet_release(&sheet);
    buf_release(&out);
    free(wanted);
}

START_TEST(numbers_are_read_with_either_mark)
{
    static const struct {
        const char *text;
        double value;
    } numbers[] = {{"10", 10},      {"+1.5", 1.5},        {"-1,5", -1.5},
                   {"\u22122", -2}, {"1.000,50", 1000.5}, {"1,000.50", 1000.5}};
    static const char *const others[] = {"", "-", ".", "EX", "1.2.3", "1e3", "5 points", "1,5.0"};
    double value;

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        ck_assert(sheet_number(numbers[i].text, &value));
        ck_assert_double_eq_tol(value, numbers[i].value, 1e-9);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        ck_assert_msg(!sheet_number(others[i], &value), "took '%s'", others[i]);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, every_way_of_saving_reads_alike, 0, COUNT_OF(savings));
    tcase_add_loop_test(tests, an_open_quote_is_an_error_with_its_line, 0, 2);
    tcase_add_loop_test(tests, text_is_written_as_text_and_read_back, 0, COUNT_OF(texts));
    tcase_add_test(tests, numbers_are_read_with_either_mark);
}
