#include <stdlib.h>

#include "base/text.h"
#include "tests/support/saved.h"
#include "tests/support/unit.h"

START_TEST(control_codes_and_bad_bytes_are_escaped)
{
    static const char raw[] = "a\0\x1B[2J\xFF\r\n\t\xC3\xA9\xE2\x80\xAE\xC2\x9B";
    char *shown = text_printable((struct bytes){raw, sizeof raw - 1});

    ck_assert_str_eq(shown, "a\\x00\\x1B[2J\\xFF\\x0D\n\t\xC3\xA9\\xE2\\x80\\xAE\\xC2\\x9B");
    free(shown);
}

START_TEST(a_long_line_is_cut_between_characters)
{
    char *shown = text_printable_line(bytes_of("\n\xC3\xA9\xC3\xA9"), 3);

    ck_assert_str_eq(shown, "\\n\xC3\xA9...");
    free(shown);
}

START_TEST(a_shell_word_is_quoted_only_when_it_must_be)
{
    struct buf line = {0};

    text_add_shell_word(&line, "lab/a.c");
    text_add_shell_word(&line, "it's $(x)");
    ck_assert_str_eq(line.data, "lab/a.c'it'\\''s $(x)'");
    buf_release(&line);
}

static const struct encoding encodings[] = {{CHARSET_UTF8, false},
                                            {CHARSET_UTF8, true},
                                            {CHARSET_UTF16LE, true},
                                            {CHARSET_UTF16BE, true},
                                            {CHARSET_WINDOWS_1252, false}};

START_TEST(every_encoding_and_line_end_reads_alike)
{
    struct buf saved = {0}, read = {0};

    save_as(bytes_of("caf\xC3\xA9 \xE2\x80\x9Cx\r\ntwo\rthree\n\x1A"), encodings[_i], &saved);
    struct encoding found = encoding_normalise(buf_bytes(&saved), &read);
    ck_assert_str_eq(read.data, "caf\xC3\xA9 \xE2\x80\x9Cx\ntwo\nthree\n");
    ck_assert_int_eq(found.charset, encodings[_i].charset);
    ck_assert_int_eq(found.has_bom, encodings[_i].has_bom);
    buf_release(&saved);
    buf_release(&read);
}

START_TEST(bytes_with_no_mark_reach_a_program_as_they_are)
{
    struct bytes raw = {"a\0b\0c\0", 6};
    struct buf read = {0};

    encoding_for_program(raw, &read);
    ck_assert(bytes_equal(buf_bytes(&read), raw));
    buf_release(&read);
}

/* Stored results hash sources as they are decoded here. */
static const struct {
    const char *raw, *text;
} damaged[] = {{"f\x81r \x80", "f\xC2\x81r \xE2\x82\xAC"},
               {"\xEF\xBB\xBF(\xE9)", "(\xEF\xBF\xBD)"},
               {"\xFF\xFE\x01\xD8\xAC\x20\x01", "\xEF\xBF\xBD\xE2\x82\xAC\xEF\xBF\xBD"}};

START_TEST(what_has_no_meaning_loses_nothing_after_it)
{
    struct buf read = {0};

    encoding_decode(bytes_of(damaged[_i].raw), &read);
    ck_assert_str_eq(read.data, damaged[_i].text);
    buf_release(&read);
}

START_TEST(a_line_is_found_by_its_number)
{
    struct bytes text = bytes_of("a\n\nbc\n");
    struct bytes third = bytes_line(text, 3);

    ck_assert(bytes_equal(third, bytes_of("bc")));
    ck_assert_uint_eq(bytes_line_number(text, third.data + third.len), 3);
    ck_assert_ptr_eq(bytes_line(text, 0).data, text.data + text.len);
    ck_assert_ptr_eq(bytes_line(text, 4).data, text.data + text.len);
}

START_TEST(a_string_can_be_formatted_from_itself)
{
    char *text = NULL;

    append_printf(&text, "%d", 1);
    append_printf(&text, "+%s", text);
    replace_printf(&text, "(%s)", text);
    ck_assert_str_eq(text, "(1+1)");
    free(text);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_is_found_by_its_number);
    tcase_add_test(tests, a_string_can_be_formatted_from_itself);
    tcase_add_test(tests, bytes_with_no_mark_reach_a_program_as_they_are);
    tcase_add_loop_test(tests, what_has_no_meaning_loses_nothing_after_it, 0, COUNT_OF(damaged));
    tcase_add_test(tests, control_codes_and_bad_bytes_are_escaped);
    tcase_add_test(tests, a_long_line_is_cut_between_characters);
    tcase_add_test(tests, a_shell_word_is_quoted_only_when_it_must_be);
    tcase_add_loop_test(tests, every_encoding_and_line_end_reads_alike, 0, COUNT_OF(encodings));
}
