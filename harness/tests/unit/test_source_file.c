#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "intake/check_paths.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/saved.h"
#include "tests/support/unit.h"

enum { LIMIT = 1024 };
#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

static struct submission read_path(const char *path)
{
    struct assignment assignment = {.limits.source_kb = LIMIT / 1024};
    struct strlist paths = {0};
    struct submission submission;
    struct error err;

    strlist_add(&assignment.sources, "2048.c");
    strlist_add(&paths, path);
    ck_assert_int_eq(intake_check_paths(&paths, &assignment, &submission, &err), 0);
    assignment_release(&assignment);
    strlist_release(&paths);
    return submission;
}

static struct submission read_back(const char *path, struct bytes contents)
{
    struct error err;

    ck_assert_int_eq(file_write(path, contents, 0600, &err), 0);
    return read_path(path);
}

static const struct encoding encodings[] = {
    {CHARSET_UTF8, false}, {CHARSET_UTF8, true}, {CHARSET_UTF16LE, true}, {CHARSET_UTF16BE, true}};

START_TEST(a_source_at_the_limit_fits_however_it_is_saved)
{
    struct buf clean = {0}, windows = {0}, saved = {0};

    buf_add_string(&clean, "int caf\xC3\xA9;");
    buf_add_string(&windows, clean.data);
    while (clean.len < LIMIT) {
        buf_add_string(&clean, "\n");
        buf_add_string(&windows, "\r\n");
    }
    save_as(buf_bytes(&windows), encodings[_i], &saved);
    struct submission submission = read_back("2048.c", buf_bytes(&saved));
    ck_assert_int_eq(submission.state, SUBMISSION_READY);
    ck_assert_str_eq(submission_source(&submission).data, clean.data);
    ck_assert_uint_eq(submission.notes.count, encodings[_i].charset != CHARSET_UTF8);
    submission_release(&submission);
    buf_release(&clean);
    buf_release(&windows);
    buf_release(&saved);
}

START_TEST(an_8_bit_source_keeps_its_bytes)
{
    struct submission submission = read_back("2048.c", bytes_of("char c = '\xE9';\r\n"));

    ck_assert_str_eq(submission_source(&submission).data, "char c = '\xE9';\n");
    submission_release(&submission);
}

START_TEST(a_utf16_source_brings_its_header)
{
    struct buf saved = {0};

    hand_in("inc/a.h=int a;");
    save_as(bytes_of("#include \"inc/a.h\"\n"), encodings[2], &saved);
    struct submission submission = read_back("2048.c", buf_bytes(&saved));
    ck_assert_ptr_nonnull(files_find(&submission.files, "a.h"));
    submission_release(&submission);
    buf_release(&saved);
}

START_TEST(a_source_past_the_limit_is_refused)
{
    char *text = xasprintf("%*s", _i ? 100 * LIMIT : LIMIT + 1, "x");
    struct submission submission = read_back("2048.c", bytes_of(text));

    ck_assert_int_eq(submission.state, SUBMISSION_UNUSABLE);
    expect_part(submission.problem, "too large: the limit for a source file is 1 KB");
    submission_release(&submission);
    free(text);
}

static const struct {
    struct bytes contents;
    const char *problem; /* NULL for a source */
} kinds[] = {
    {BYTES("%PDF-1.7\n"), "a PDF"},
    {BYTES("PK\3\4\0\0word/document.xml"), "a Word document"},
    {BYTES("\xD0\xCF\x11\xE0\xA1\xB1"), "a Word document"},
    {BYTES("{\\rtf1 int main()"), "RTF"},
    {BYTES("\x89PNG\r\n"), "an image"},
    {BYTES("\177ELF\2\1"), "a compiled program"},
    {BYTES("\n\n<!DOCTYPE html>"), "a web page"},
    {BYTES("a\1\2\3\4\0\5z"), "a binary file"},
    {BYTES("\0\0\0\0"), "a binary file"},
    {BYTES(" \r\n"), "is empty"},
    {BYTES("int main(void) { puts(\"\x1B[2J %PDF-\"); }\n\0\0\0\0\0\0"), NULL},
};

START_TEST(what_is_not_source_is_named)
{
    struct submission submission = read_back("2048.c", kinds[_i].contents);

    ck_assert_int_eq(submission.state, kinds[_i].problem ? SUBMISSION_UNUSABLE : SUBMISSION_READY);
    if (kinds[_i].problem)
        expect_part(submission.problem, kinds[_i].problem);
    submission_release(&submission);
}

static const char *const ids[][2] = {{"lab/alee.c", "alee"},
                                     {"alee.C", "alee"},
                                     {"alee.c.txt", "alee"},
                                     {"leeana_LATE_51234_9007781_2048.c", "51234"}};

START_TEST(the_id_comes_from_the_name)
{
    struct submission submission = read_back(ids[_i][0], bytes_of("int x;"));

    ck_assert_str_eq(submission.id, ids[_i][1]);
    submission_release(&submission);
}

START_TEST(a_link_or_a_pipe_is_left_alone)
{
    hand_in("canary.c");
    ck_assert_int_eq(_i ? symlink("canary.c", "2048.c") : mkfifo("2048.c", 0600), 0);
    struct submission submission = read_path("2048.c");
    ck_assert_int_eq(submission.state, SUBMISSION_UNUSABLE);
    ck_assert_uint_eq(submission_source(&submission).len, 0);
    submission_release(&submission);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, a_source_at_the_limit_fits_however_it_is_saved, 0,
                        COUNT_OF(encodings));
    tcase_add_test(tests, a_utf16_source_brings_its_header);
    tcase_add_test(tests, an_8_bit_source_keeps_its_bytes);
    tcase_add_loop_test(tests, a_source_past_the_limit_is_refused, 0, 2);
    tcase_add_loop_test(tests, what_is_not_source_is_named, 0, COUNT_OF(kinds));
    tcase_add_loop_test(tests, the_id_comes_from_the_name, 0, COUNT_OF(ids));
    tcase_add_loop_test(tests, a_link_or_a_pipe_is_left_alone, 0, 2);
}
