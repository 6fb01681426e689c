/* What in an assignment's folder is read, passed over or refused. */
#include <stdlib.h>

#include "assignment/cases/case_writing.h"
#include "assignment/load.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/hand_in.h"
#include "tests/support/unit.h"

#define OWN "[assignment]\nsource = sum.c\n"
#define X "x.in=1|x.out=2|"

static const struct {
    const char *files, *written;
} readings[] = {
    {X "x.err=no\r\n|x.rc=3\r\n", "x.err=no\n|x.exit=3\n|x.in=1|x.out=2|"},
    {X "x.stderr=", "x.err=|x.in=1|x.out=2|"},
    {"x.in=1|x.err=no", "x.err=no|x.in=1|"},
    {"x/in=1|x/out=2|x/stderr_expected.txt=no", "x.err=no|x.in=1|x.out=2|"},
    {"input/x.in=1|output/x.out=2|output/x.err=no", "x.err=no|x.in=1|x.out=2|"},
    {"in_err.txt=1|out_err.txt=2", "in_err.in=1|in_err.out=2|"},
};

START_TEST(errors_and_statuses_are_read_and_written_out)
{
    struct files written = {0};
    struct buf all = {0};

    hand_in(readings[_i].files);
    struct assignment got = folder_load(OWN);
    for (size_t i = 0; i < got.suite.count; i++)
        case_files_add(&got.suite.cases[i], &written);
    for (size_t i = 0; i < written.count; i++)
        buf_printf(&all, "%s=%s|", written.items[i].path, buf_string(&written.items[i].contents));
    ck_assert_str_eq(buf_string(&all), readings[_i].written);
    assignment_release(&got);
    files_release(&written);
    buf_release(&all);
}

static const struct {
    const char *files, *named;
} refusals[] = {
    {X "x.run=", "'./x.run'"},
    {X "x.txt=", "'./x.txt'"},
    {X "x=", "'./x'"},
    {X "x.out.2=", "'./x.out.2'"},
    {X "x.err.txt=", "'./x.err.txt'"},
    {X "x.file/a=", "'./x.file'"},
    {X "x.rc=1|x.exit=1", "both the exit status"},
    {X "make.err=", "'./make.err'"},
    {"x.in=|x.err=", "no expected output"},
    {"t1.c|t1.out=", "'./t1.c'"},
    {"input/x.in=|output/x.out=|output/x.status=", "'./output/x.status'"},
    {"input/x.txt=|output/x.txt=|errors/x.txt=", "'./errors/x.txt'"},
    {"input01.txt=|output01.txt=|error01.txt=", "'./error01.txt'"},
    {"t1_input.txt=|t1_expected.txt=|t1_code.txt=", "'./t1_code.txt'"},
    {"t1.in.txt=|t1.out.txt=|t1.cmd=", "'./t1.cmd'"},
    {"one/input.txt=|one/expected_output.txt=|one/cmd=", "'./one/cmd'"},
    /* It cannot be told whose these are. */
    {X "s/alee/sum.c|s/alee/t.in=|s/alee/t.out=", "'./s/alee/t.in'"},
    {X "s/alee.c|s/bwu.c|s/t.in=|s/t.out=", "'./s/t.in'"},
    {X "alee/src/sum.c|alee/tests/t.in=|alee/tests/t.out=", "'./alee/tests/t.in'"},
    {X "s/alee/sum.c|s/bwu/sum.c|s/cy/t.in=|s/cy/t.out=", "'./s/cy/t.in'"},
    {X "tests/sum.c|tests/t.in=|tests/t.out=|wrong/sum.c", "`cases = .`"},
};

START_TEST(a_file_that_would_be_ignored_or_adopted_is_named)
{
    hand_in(refusals[_i].files);
    folder_expect_refusal(OWN, refusals[_i].named);
}

static const struct {
    const char *settings, *files, *cases;
} acceptances[] = {
    {"", X "x.md=|x.desc=|x.notes.txt=|x.in~=|x.out.bak=|x.c|xy.run=|run.sh=", "x"},
    {"", "sum.in=|sum.out=|sum.c|sum=\177ELF|assignment.in=|assignment.out=", "assignment sum"},
    {"checker = python3 x.py\n", X "x.py=", "x"},
    {"", "one/input.txt=|one/output.txt=|one/README=|Makefile=", "one"},
    {"", "input1.txt=|output1.txt=|notes1.md=|statement.txt=", "input1"},
    {"", X "s/alee/sum.c|s/bwu/src/sum.c|s/bwu/t/y.in=|s/cy/main.c|s/cy/z.out=", "x"},
    {"", X "alee/sum.c|alee/input.txt=|alee/output.txt=", "x"},
    {"solution = ref\n", X "ref/sum.c|ref/input.txt=|ref/output.txt=", "x"},
    {"", X "r/cgrade-store/roll.json=|r/repairs/y.in=", "x"},
    {"", X "repo/grader/assignment/bundle.json=|repo/samples/y.in=", "x"},
    /* The instructor's own programs. */
    {"", "t/gen.c|t/a/y.in=|t/a/y.out=|t/b/y.in=|t/b/y.out=", "a/y b/y"},
    {"cases = .\n", X "t/gen.c|t/y.in=|t/y.out=", "t/y x"},
    {"solution = t/sum.c\n", X "t/sum.c|t/y.in=", "t/y x"},
    {"driver = t/run.c\n", X "t/run.c|t/y.in=|t/y.out=", "t/y x"},
};

START_TEST(notes_programs_and_others_work_are_let_be)
{
    char *settings = xasprintf(OWN "%s", acceptances[_i].settings);
    char *outline = xasprintf("cases=80(%s)", acceptances[_i].cases);

    hand_in(acceptances[_i].files);
    expect_outline(folder_load(settings), outline);
    free(outline);
    free(settings);
}

START_TEST(a_folder_that_is_given_as_work_holds_no_cases_if_it_holds_a_program)
{
    struct strlist work = {0};
    struct assignment got;
    struct error err;

    hand_in("t/x.in=|t/x.out=|s/alee.c|s/y.in=|s/y.out=");
    folder_put("assignment.ini", OWN);
    strlist_add_words(&work, ". s t");
    ck_assert_msg(assignment_load(&(struct assignment_overrides){.dir = ".", .work = &work},
                                  &built_in_exercise, &got, &err) == 0,
                  "%s", err.message);
    expect_note(&got.warnings, "s/y.in");
    expect_outline(got, "cases=80(x)");
    strlist_release(&work);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, folder_enter, NULL);
    tcase_add_loop_test(tests, errors_and_statuses_are_read_and_written_out, 0, COUNT_OF(readings));
    tcase_add_loop_test(tests, a_file_that_would_be_ignored_or_adopted_is_named, 0,
                        COUNT_OF(refusals));
    tcase_add_loop_test(tests, notes_programs_and_others_work_are_let_be, 0, COUNT_OF(acceptances));
    tcase_add_test(tests, a_folder_that_is_given_as_work_holds_no_cases_if_it_holds_a_program);
}
