#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/written.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

static struct written folder;
static struct error err;

static int put(const char *name, const char *text)
{
    return written_put(&folder, name, bytes_of(text), 0600, &err);
}

START_TEST(a_kill_leaves_old_and_new_files_known_as_ours)
{
    folder_put("out/feedback/a.txt", "old");
    folder_put("out/feedback/b.txt", "old");
    if (fork() == 0) {
        written_open(&folder, "out", "list", 0600);
        written_adopt(&folder, "feedback");
        put("feedback/a.txt", "new");
        put("feedback/c.txt", "new");
        raise(SIGKILL);
    }
    wait(NULL);
    written_open(&folder, "out", "list", 0600);
    ck_assert(written_holds(&folder, "feedback/a.txt", bytes_of("new")));
    ck_assert_int_eq(written_state(&folder, "feedback/a.txt"), WRITTEN_OURS);
    ck_assert_int_eq(written_state(&folder, "feedback/b.txt"), WRITTEN_OURS);
    ck_assert_int_eq(written_state(&folder, "feedback/c.txt"), WRITTEN_OURS);
    written_close(&folder, 0, &err);
}
END_TEST

START_TEST(an_edit_made_during_a_run_is_not_replaced_or_removed)
{
    struct pending_file file;

    written_open(&folder, "out", "list", 0600);
    ck_assert_int_eq(put("grades.csv", "ours"), 0);
    ck_assert_int_eq(pending_file_open(&file, "out/grades.csv", 0600, &err), 0);
    folder_put("out/grades.csv", "edited");
    ck_assert_int_eq(written_commit(&folder, "grades.csv", &file, &err), -1);
    ck_assert_int_eq(written_remove(&folder, "grades.csv", &err), -1);
    ck_assert_int_eq(err.status, EXIT_BAD_INPUT);
    ck_assert(file_holds("out/grades.csv", bytes_of("edited")));
    written_close(&folder, 0, &err);
}
END_TEST

START_TEST(a_run_that_changes_nothing_still_lists_what_it_adopted)
{
    folder_put("out/grades.csv", "old");
    written_open(&folder, "out", "list", 0600);
    written_adopt(&folder, "grades.csv");
    ck_assert_int_eq(written_close(&folder, put("grades.csv", "old"), &err), 0);
    folder_put("out/grades.csv", "edited");
    written_open(&folder, "out", "list", 0600);
    ck_assert_int_eq(written_state(&folder, "grades.csv"), WRITTEN_EDITED);
    written_close(&folder, 0, &err);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_test(tests, a_kill_leaves_old_and_new_files_known_as_ours);
    tcase_add_test(tests, a_run_that_changes_nothing_still_lists_what_it_adopted);
    tcase_add_test(tests, an_edit_made_during_a_run_is_not_replaced_or_removed);
}
