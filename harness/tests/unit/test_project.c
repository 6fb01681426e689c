/* The ways in which a project's files are put together. */
#include <stdlib.h>
#include <string.h>

#include "intake/check_paths.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define MAIN "=int main(void) { return f(); }"
#define F "=int f(void) { return 0; }"
#define OTHER_F "=int f(void) { return 1; }"
#define USING(name) "=#include " name "\nint main(void) { return f(); }"

/* `ways` has the files of each version as they were taken, with a '/' between versions. */
static const struct example {
    const char *sources, *driver, *files, *ways;
} examples[] = {
    {"*.c *.h", NULL,
     "src/m.c" USING("\"../inc/u.h\"") "|lib/u.c" F "|inc/u.h=", "src/m.c inc/u.h lib/u.c"},
    {"*.c", NULL, "src/m.c" USING("<u.h>") "|src/u.c" F "|inc/u.h=", "src/m.c inc/u.h src/u.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|t/test.c" MAIN, "m.c u.c / t/test.c u.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|u_old.c" OTHER_F, "m.c u.c / m.c u_old.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|old/u.c" OTHER_F, "m.c u.c / m.c old/u.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|old/m.c" MAIN "|old/u.c" OTHER_F,
     "m.c u.c / old/m.c old/u.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|scrap.c=to do", "m.c u.c scrap.c / m.c u.c"},
    /* The old copy could not link, since it lacks g. */
    {"*.c", NULL, "m.c=int main() { f(); g(); }|a.c" F "|new.c" F " void g(void) {}", "m.c new.c"},
    {"*.c", NULL, "m.c=extern int n[]; int main() { return *n; }|x/n.c=int k, n[2] = {0, 1};",
     "m.c x/n.c"},
    {"*.c", NULL, "m.c" MAIN "|x/u.c=int f(n) int n; { return n; }", "m.c x/u.c"},
    {"*.c", NULL, "m.c" MAIN "|u.c" F "|x/v.c=static int f(void) { return 1; }", "m.c u.c"},
    {"*.c", NULL, "main.c" MAIN "|u.c" F "\n#ifdef TEST\nint main() {}\n#endif",
     "main.c u.c / u.c"},
    {"*.c", NULL, "m.c=int main() { f(); g(); }|a/u.c" F "|b/u.c=void g(void) {}",
     "m.c a/u.c b/u.c"},
    {"main.c *.c", NULL, "main.c" MAIN "|lib/u.c" F "|test.c" MAIN, "main.c lib/u.c"},
    {"main.c *.c", NULL, "main.c" MAIN "|main copy.c" MAIN " |u.c" F,
     "main.c u.c / main copy.c u.c"},
    {"*.c", "int main() { f(); }", "src/u.c" F "|src/try.c" MAIN, "src/u.c"},
    {"*.c", "#include \"u.c\"", "u (1).c" F, "u (1).c"},
    {"m.c", NULL, "m.c" USING("\"all.h\"") "|all.h=#include \"x\\u.c\"|x/u.c" F, "m.c all.h x/u.c"},
    {"m.c", NULL, "m.c=// #include \"u.h\"\nint main() {}|u.h=", "m.c"},
    {"m.c", NULL, "m.c" USING("<string.h>") "|string.h=", "m.c / m.c string.h"},
    {"m.c", NULL, "a/m.c" USING("\"u.h\"") "|a/i/u.h=1|b/m.c" USING("\"u.h\"") "|b/i/u.h=2",
     "b/m.c b/i/u.h / a/m.c a/i/u.h"},
};

static struct assignment assignment_of(const char *sources, const char *driver)
{
    struct assignment assignment = {.limits.source_kb = 256};

    strlist_add_words(&assignment.sources, sources);
    if (driver)
        files_put(&assignment.driver, "driver.c", bytes_of(driver));
    return assignment;
}

static void expect_ways(const struct submission *submission, const char *folder, const char *ways)
{
    const struct submission *version;
    struct buf text = {0};

    for (size_t i = 0; (version = submission_version(submission, i)); i++)
        for (size_t k = 0; k < version->read_from.count; k++)
            buf_printf(&text, "%s%s",
                       k   ? " "
                       : i ? " / "
                           : "",
                       version->read_from.items[k] + strlen(folder));
    ck_assert_str_eq(buf_string(&text), ways);
    buf_release(&text);
}

static void expect_check(const struct assignment *assignment, const char *paths, const char *folder,
                         const char *ways)
{
    struct submission submission;
    struct strlist list = {0};
    struct error err;

    strlist_add_words(&list, paths);
    ck_assert_msg(intake_check_paths(&list, assignment, &submission, &err) == 0, "%s", err.message);
    expect_ways(&submission, folder, ways);
    submission_release(&submission);
    strlist_release(&list);
}

START_TEST(each_way_to_build_is_a_version_in_a_folder_or_a_zip)
{
    const struct example *example = &examples[_i];
    struct assignment assignment = assignment_of(example->sources, example->driver);

    hand_in_below("in/alee/", example->files);
    hand_in_below("in/bob.zip/", example->files);
    expect_check(&assignment, "in/alee", "in/alee/", example->ways);
    struct submissions class = scan_well(
        "in", &(struct intake_options){.wanted = intake_wanted(&assignment), .student_depth = "1"});
    expect_ways(&class.items[0], "in/alee/", example->ways);
    expect_ways(&class.items[1], "in/bob.zip/", example->ways);
    submissions_release(&class);
    assignment_release(&assignment);
}

static const struct {
    const char *files, *paths, *ways;
} commands[] = {
    {"m.c" MAIN "|lib/u.c" F "|solution/m.c" MAIN, "", "m.c lib/u.c"},
    {"src/m.c" MAIN "|lib/u.c" F, "", "./src/m.c ./lib/u.c"},
    {"src/m.c" USING("\"u.h\"") "|inc/u.h=", "src/m.c", "src/m.c src/../inc/u.h"},
    {"alee/m.c" USING("\"u.h\"") "|bwu/u.h=|bwu/u.c" F, "alee/m.c", "alee/m.c"},
};

START_TEST(check_looks_in_folders_only_for_what_is_needed)
{
    struct assignment assignment = assignment_of("*.c *.h", NULL);

    hand_in(commands[_i].files);
    expect_check(&assignment, commands[_i].paths, "", commands[_i].ways);
    assignment_release(&assignment);
}

static const struct {
    const char *provided, *ways;
} provisions[] = {
    {"/* Call it from main(). */ int f(void);", "in/program.c in/f.c"},
    {"int student_main(void), f(void);", "in/program.c in/f.c"},
    {"int f(void); int main(void) { return f(); }", "in/f.c"},
};

START_TEST(a_provided_file_that_only_mentions_main_leaves_it_to_the_student)
{
    struct assignment assignment = assignment_of("*.c", NULL);

    files_put(&assignment.provided, "io.h", bytes_of(provisions[_i].provided));
    hand_in_below("in/", "program.c" MAIN "|f.c" F);
    expect_check(&assignment, "in", "", provisions[_i].ways);
    assignment_release(&assignment);
}

static const struct {
    const char *files, *path;
} lone_students[] = {
    {"src/m.c" MAIN "|include/u.h=|tests/t.c" MAIN, "in"},
    {"m.c" MAIN "|a/u.c" F "|b/v.c=", "in"},
    {"app/m.c" MAIN "|lib/u.c" F "|inc/u.h=", "in/alee"},
};

START_TEST(the_folders_of_a_project_are_no_students)
{
    struct assignment assignment = assignment_of("*.c *.h", NULL);

    hand_in_below("in/alee/", lone_students[_i].files);
    struct submissions class = scan_well(
        lone_students[_i].path, &(struct intake_options){.wanted = intake_wanted(&assignment)});
    ck_assert_uint_eq(class.count, 1);
    ck_assert_str_eq(class.items[0].id, "alee");
    submissions_release(&class);
    assignment_release(&assignment);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, each_way_to_build_is_a_version_in_a_folder_or_a_zip, 0,
                        COUNT_OF(examples));
    tcase_add_loop_test(tests, check_looks_in_folders_only_for_what_is_needed, 0,
                        COUNT_OF(commands));
    tcase_add_loop_test(tests, a_provided_file_that_only_mentions_main_leaves_it_to_the_student, 0,
                        COUNT_OF(provisions));
    tcase_add_loop_test(tests, the_folders_of_a_project_are_no_students, 0,
                        COUNT_OF(lone_students));
}
