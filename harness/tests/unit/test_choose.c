/* Which of a student's files are graded. `check` and a class run must agree. */
#include <stdlib.h>
#include <string.h>

#include "intake/check_paths.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define USES "=#include "

/* `wanted` is each file that is graded and how its contents end, then '?' if it needs a look;
 * and the same for each rival, after a '/'. */
static const struct example {
    const char *sources, *files, *wanted, *words;
} examples[] = {
    {"list.c list.h", "list.c=c|list.h=h|test.c", "list.c=c list.h=h", NULL},
    {"list.c list.h", "list.c=c|notes.md", "missing", "There is no 'list.h' beside 'list.c'."},
    {"list.c list.h", "notes.md", "missing", "There is no list.c or list.h, only 'notes.md'."},
    {"list.c list.h", "List (1).c=c|list-2.h=h", "list.c=c list.h=h",
     "Graded 'list-2.h' as list.h."},
    {"list.c list.h", "src/list.c=c|include/list.h=h", "list.c=c list.h=h", "'include/list.h' as"},
    {"list.c list.h", "list.c=|list.h=h", "unusable", "'list.c' is empty"},
    {"a.c b.c", "v1/a.c=1|v1/b.c=1|v2/a.c=2|v2/b.c=2", "a.c=2 b.c=2? / a.c=1 b.c=1?",
     "and not 'v1/"},
    {"a.c b.c", "a.c=1|a (1).c=2|b.c=1|b (1).c=2",
     "a.c=1 b.c=1? / a.c=1 b.c=2? / a.c=2 b.c=1? / a.c=2 b.c=2?", "the best"},
    {"sum.c", "sum.c" USES "\"a.h\"|x/a.h=1|y/a.h=2", "a.h=2 sum.c=\"a.h\"? / a.h=1 sum.c=\"a.h\"?",
     "the best"},
    {"a.c b.c", "v1/a.c=1|v1/b.c=1|v2/a.c=2", "a.c=1 b.c=1? / a.c=2 b.c=1?", "the best"},
    {"a.c b.c", "a.c=2|old/a.c=1|old/b.c=1", "a.c=1 b.c=1? / a.c=2 b.c=1?", "the best"},
    {"a.c b.c c.c", "x/a.c=1|x/b.c=1|y/b.c=2|y/c.c=2", "missing", "There is no 'a.c'"},
    {"*.c *.h", "a.c=a|b.c=b|e.h=|io.c=x|-o.c=x|notes.md",
     "a.c=a b.c=b e.h=", "copy of 'io.c' was ignored"},
    {"*.c *.h", "lab/a.c=a", "a.c=a", NULL},
    {"*.c *.h", "a.h=h|io.c=x", "missing", "There is no '*.c'"},
    {"sum.c", "io.c", "missing", "There is no sum.c, only 'io.c'."},
    {"sum.c", "sum.c=s|course.h=mine", "sum.c=s", "and yours differs from it"},
    {"sum.c", "sum.c" USES "\"a.h\"|a.h" USES "\"inc/b.h\"|inc/b.h=b|unused.h=u",
     "a.h=\"inc/b.h\" b.h=b sum.c=\"a.h\"", "Your header 'a.h' was compiled too."},
    {"sum.c", "lab/sum.c" USES "\"../a.h\"|a.h=a", "a.h=a sum.c=\"../a.h\"", "'a.h'"},
    {"sum.c", "sum.c" USES "\"course.h\"|course.h=mine", "sum.c=\"course.h\"", "ignored"},
    {"main.c", "old/main.c=old|new/main.c=new", "main.c=old? / main.c=new?", "the best"},
    {"ex2.c", "ex1.c|report.pdf", "missing", "There is no ex2.c, only 'ex1.c'."},
    {"ex2.c", "ex1/main.c#1|ex2/main.c#2|ex3/main.c#3", "ex2.c=2", "Graded 'ex2/main.c'"},
    {"p.c", "prime.c#1|loops.c#2", "p.c=1? / p.c=2?", "the best"},
};

static struct assignment assignment_of(const char *sources)
{
    struct assignment assignment = {.limits.source_kb = 256};

    strlist_add_words(&assignment.sources, sources);
    files_put(&assignment.provided, "course.h", bytes_of("theirs"));
    files_put(&assignment.provided, "io.c", bytes_of("theirs"));
    return assignment;
}

static void describe(struct submission *version, struct buf *text)
{
    struct error err;

    ck_assert_int_eq(intake_load(version, &err), 0);
    if (version->state != SUBMISSION_READY)
        buf_add_string(text, version->state == SUBMISSION_MISSING ? "missing" : "unusable");
    for (size_t i = 0; i < version->files.count; i++) {
        const struct file *file = &version->files.items[i];
        const char *contents = buf_string(&file->contents), *space = strrchr(contents, ' ');

        buf_printf(text, "%s%s=%s", i ? " " : "", file->path, space ? space + 1 : contents);
    }
    buf_add_string(text, version->several_files ? "?" : "");
}

static void expect_files(const struct submission *submission, const char *wanted, const char *words)
{
    struct buf text = {0};

    for (size_t i = 0; submission_version(submission, i); i++) {
        buf_add_string(&text, i ? " / " : "");
        describe(submission_version(submission, i), &text);
    }
    ck_assert_str_eq(buf_string(&text), wanted);
    if (submission->problem)
        expect_part(submission->problem, words);
    else if (words)
        expect_note(&submission->notes, words);
    else
        ck_assert_uint_eq(submission->notes.count, 0);
    buf_release(&text);
}

static void expect_check(const struct assignment *assignment, const char *paths, const char *wanted,
                         const char *words)
{
    struct submission submission;
    struct strlist list = {0};
    struct error err;

    strlist_add_words(&list, paths);
    ck_assert_msg(intake_check_paths(&list, assignment, &submission, &err) == 0, "%s", err.message);
    expect_files(&submission, wanted, words);
    submission_release(&submission);
    strlist_release(&list);
}

START_TEST(check_and_grade_choose_alike)
{
    const struct example *example = &examples[_i];
    struct assignment assignment = assignment_of(example->sources);

    hand_in_below("in/alee/", example->files);
    hand_in_below("in/bob.zip/", example->files);
    hand_in("in/carl/");
    expect_check(&assignment, "in/alee", example->wanted, example->words);
    struct submissions class = scan_well(
        "in", &(struct intake_options){.wanted = intake_wanted(&assignment), .student_depth = "1"});
    expect_files(&class.items[0], example->wanted, example->words);
    ck_assert_int_eq(class.items[1].state, class.items[0].state);
    submissions_release(&class);
    assignment_release(&assignment);
}

static const struct {
    const char *sources, *files, *paths, *wanted, *words;
} commands[] = {
    {"sum.c", "sum.c=s|other.c|course.h=theirs", "", "sum.c=s", NULL},
    {"sum.c", "sum.c=s|lab/any.xyz=x", "lab/any.xyz", "sum.c=x", NULL},
    {"sum.c", "sum.c" USES "\"a.h\"|a.h=a", "sum.c", "a.h=a sum.c=\"a.h\"",
     "so hand it in as well"},
    {"sum.c", "sum.c" USES "\"inc/a.h\"|inc/a.h=a|a.h=other", "", "a.h=a sum.c=\"inc/a.h\"",
     "'inc/a.h'"},
    {"list.c list.h", "list.c=c|list.h=h|main.c", "", "list.c=c list.h=h", NULL},
    {"list.c list.h", "lab/mine.c=c|lab/list.h=h", "lab/mine.c", "list.c=c list.h=h", NULL},
    {"a.c b.c", "x/a.c=a|y/b.c=b", "x/a.c y/b.c", "a.c=a b.c=b", NULL},
    {"a.c b.c", "a.c=a|b.c=b", "a.c", "missing", "There is no 'b.c'"},
    {"*.c", "a.c=a|b.c=b|io.c=theirs|lab/c.c=c", "", "a.c=a b.c=b", NULL},
    {"sum.c", "work.zip/sum.c", "work.zip", "unusable", "unpack it"},
};

START_TEST(check_takes_what_it_is_given)
{
    struct assignment assignment = assignment_of(commands[_i].sources);

    hand_in(commands[_i].files);
    expect_check(&assignment, commands[_i].paths, commands[_i].wanted, commands[_i].words);
    assignment_release(&assignment);
}

static const struct {
    const char *files, *paths, *wanted, *words;
} classes[] = {
    {"in/lee_1_90001_list-1.c=c|in/lee_1_90002_list.h=h|in/lee_1_90000_list.c=old", "in",
     "list.c=c list.h=h? / list.c=old list.h=h?", "and not 'list.c'"},
    {"s/alee/list.c=c|s/alee/list.h=h|s/bob/list.c=b|s/bob/list.h=b",
     "s/alee/list.c|s/alee/list.h|s/bob/list.c|s/bob/list.h", "list.c=c list.h=h", NULL},
    {"alee/list.c=c|alee/list.h=h", "alee", "list.c=c list.h=h", NULL},
};

START_TEST(a_students_loose_files_stay_together)
{
    struct assignment assignment = assignment_of("list.c list.h");

    hand_in(classes[_i].files);
    struct submissions class = scan_well(
        classes[_i].paths, &(struct intake_options){.wanted = intake_wanted(&assignment)});
    expect_files(&class.items[0], classes[_i].wanted, classes[_i].words);
    submissions_release(&class);
    assignment_release(&assignment);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, check_and_grade_choose_alike, 0, COUNT_OF(examples));
    tcase_add_loop_test(tests, check_takes_what_it_is_given, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, a_students_loose_files_stay_together, 0, COUNT_OF(classes));
}
