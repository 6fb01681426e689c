#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

/* Beside a sound student, who must not be affected. `problem` may be NULL. */
static void expect_mallory(const char *outcome, const char *problem)
{
    char *class = xasprintf("alee=ok mallory=%s", outcome);

    hand_in("in/alee/2048.c");
    struct submissions intake = scan_well("in", NULL);
    expect_class(&intake, class);
    if (problem)
        expect_part(intake.items[1].problem, problem);
    submissions_release(&intake);
    free(class);
}

START_TEST(a_symbolic_link_is_not_followed)
{
    hand_in("canary.c#canary|in/mallory/");
    ck_assert_int_eq(symlink("../../canary.c", "in/mallory/2048.c"), 0);
    expect_mallory("unusable", "is a link");
}

START_TEST(a_link_to_another_students_folder_is_not_followed)
{
    hand_in("in/");
    ck_assert_int_eq(symlink("alee", "in/mallory"), 0);
    expect_mallory("unusable", "is a link");
}

START_TEST(a_hard_link_is_not_followed)
{
    hand_in("canary.c#canary|in/mallory/");
    ck_assert_int_eq(link("canary.c", "in/mallory/2048.c"), 0);
    expect_mallory("missing", "is a hard link");
}

START_TEST(a_pipe_is_not_waited_on)
{
    hand_in("in/mallory/");
    ck_assert_int_eq(mkfifo("in/mallory/2048.c", 0600), 0);
    ck_assert_int_eq(mkfifo("in/mallory/work.zip", 0600), 0);
    expect_mallory("unusable", "is a pipe");
}

static la_ssize_t keep_header(struct archive *tar, void *out, const void *data, size_t len)
{
    (void)tar;
    if (buf_bytes(out).len == 0)
        buf_add(out, (struct bytes){data, len});
    return (la_ssize_t)len;
}

/* A tar file that ends after its one member's header. */
static void put_tar(const char *path, struct archive_entry *entry)
{
    struct archive *tar = archive_write_new();
    struct buf header = {0};
    struct error err;

    archive_write_set_format_ustar(tar);
    archive_write_set_bytes_per_block(tar, 0);
    archive_write_open(tar, &header, NULL, keep_header, NULL);
    ck_assert_int_eq(archive_write_header(tar, entry), ARCHIVE_OK);
    archive_write_free(tar);
    archive_entry_free(entry);
    ck_assert_int_eq(file_write(path, buf_bytes(&header), 0600, &err), 0);
    buf_release(&header);
}

static struct archive_entry *new_entry(const char *name, mode_t type)
{
    struct archive_entry *entry = archive_entry_new();

    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, type | 0644);
    archive_entry_set_size(entry, 0);
    return entry;
}

START_TEST(a_link_in_an_archive_is_not_followed)
{
    struct archive_entry *entry = new_entry("2048.c", _i ? AE_IFLNK : AE_IFREG);

    (_i ? archive_entry_set_symlink : archive_entry_set_hardlink)(entry, "alee/2048.c");
    put_tar("in/mallory.tar", entry);
    expect_mallory(_i ? "unusable" : "missing", _i ? "is a link" : "is a hard link");
}

START_TEST(a_member_that_claims_too_much_is_refused_unread)
{
    struct archive_entry *entry = new_entry("zeros.bin", AE_IFREG);

    archive_entry_set_size(entry, 257 << 20);
    put_tar("in/mallory.tar", entry);
    expect_mallory("unusable", "limit of 256 MB");
}

START_TEST(an_archive_writes_nothing_under_its_own_names)
{
    char *here = getcwd(NULL, 0);
    char *files = xasprintf("in/mallory.zip/../2048.c|in/mallory.zip/%s/canary.c=x|"
                            "in/mallory.zip/../../../../../../../..%s/canary.c=x",
                            here, here);

    hand_in(files);
    expect_mallory("ok", NULL);
    ck_assert_int_eq(access("canary.c", F_OK), -1);
    free(files);
    free(here);
}

START_TEST(archives_nest_four_deep)
{
    hand_in(_i ? "in/mallory.zip/2.zip/3.zip/4.zip/5.zip/2048.c"
               : "in/mallory.zip/2.zip/3.zip/4.zip/2048.c");
    expect_mallory(_i ? "unusable" : "ok", _i ? "limit of 4 archives" : NULL);
}

START_TEST(folders_nest_to_a_limit)
{
    struct buf path = {0};

    buf_add_string(&path, "in/mallory/");
    for (int depth = 0; depth < 32 + _i; depth++)
        buf_add_string(&path, "d/");
    buf_add_string(&path, "2048.c");
    hand_in(path.data);
    expect_mallory(_i ? "missing" : "ok", _i ? "limit of 32 folders" : NULL);
    buf_release(&path);
}

START_TEST(many_files_are_read_and_too_many_refused)
{
    struct buf files = {0};

    /* Each is in ten folders of its own, which count too. */
    for (int i = 0; i < (_i ? 10000 : 1000); i++)
        buf_printf(&files, "in/mallory.tgz/%d/b/c/d/e/f/g/h/i/j/k=|", i);
    buf_add_string(&files, "in/mallory.tgz/2048.c");
    hand_in(files.data);
    expect_mallory(_i ? "unusable" : "ok", _i ? "limit of 100000 files" : NULL);
    buf_release(&files);
}

START_TEST(too_many_archives_are_refused)
{
    struct buf files = {0};

    for (int i = 1; i <= 50 + _i; i++)
        buf_printf(&files, "in/mallory/%d.zip/%s|", i, i == 50 + _i ? "2048.c" : "notes.md");
    hand_in(files.data);
    expect_mallory(_i ? "unusable" : "ok", _i ? "limit of 50 archives" : NULL);
    buf_release(&files);
}

START_TEST(a_huge_source_in_a_download_costs_only_its_student)
{
    struct buf files = {0};

    buf_printf(&files, "in/all.zip/lee_1_2_2048.c|in/all.zip/wu_3_4_2048.c=%*s", 2 << 20, "x");
    hand_in(files.data);
    struct submissions intake = scan_well("in/all.zip", NULL);
    expect_class(&intake, "1=ok 3=unusable");
    expect_part(intake.items[1].problem, "256 KB");
    submissions_release(&intake);
    buf_release(&files);
}

START_TEST(a_download_that_was_cut_short_is_an_error)
{
    struct submissions intake;
    struct error err;
    struct stat info;

    hand_in("all.zip/lee_1_2_2048.c|all.zip/wu_3_4_2048.c");
    ck_assert_int_eq(stat("all.zip", &info), 0);
    ck_assert_int_eq(truncate("all.zip", info.st_size * _i / 8), 0);
    ck_assert_int_eq(scan_for_source("all.zip", NULL, &intake, &err), -1);
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    expect_part(err.message, "'all.zip' is damaged");
    submissions_release(&intake);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_test(tests, a_symbolic_link_is_not_followed);
    tcase_add_test(tests, a_link_to_another_students_folder_is_not_followed);
    tcase_add_test(tests, a_hard_link_is_not_followed);
    tcase_add_test(tests, a_pipe_is_not_waited_on);
    tcase_add_loop_test(tests, a_link_in_an_archive_is_not_followed, 0, 2);
    tcase_add_test(tests, a_member_that_claims_too_much_is_refused_unread);
    tcase_add_test(tests, an_archive_writes_nothing_under_its_own_names);
    tcase_add_loop_test(tests, archives_nest_four_deep, 0, 2);
    tcase_add_loop_test(tests, folders_nest_to_a_limit, 0, 2);
    tcase_add_loop_test(tests, many_files_are_read_and_too_many_refused, 0, 2);
    tcase_add_loop_test(tests, too_many_archives_are_refused, 0, 2);
    tcase_add_test(tests, a_huge_source_in_a_download_costs_only_its_student);
    tcase_add_loop_test(tests, a_download_that_was_cut_short_is_an_error, 0, 8);
}
