#include <stdlib.h>
#include <string.h>

#include "assignment/snapshot.h"
#include "base/file.h"
#include "base/progress.h"
#include "base/rng.h"
#include "base/scratch.h"
#include "grade/adjustments.h"
#include "grade/file_names.h"
#include "reference/exercise.h"
#include "tests/support/unit.h"

static void expect_name(struct file_names *names, const char *id, const char *start)
{
    char *name = file_names_choose(names, id);

    ck_assert_msg(bytes_start_with(bytes_of(name), start), "'%s' became '%s'", id, name);
    ck_assert_uint_eq(strlen(name), strlen(start) + (strcmp(id, start) == 0 ? 0 : 8));
    free(name);
}

START_TEST(an_id_is_its_own_file_name_only_if_that_is_safe)
{
    static const char *const names_by_id[][2] = {
        {"alee", "alee"},
        {"ALee", "ALee_"},
        {"Ana Lee", "Ana Lee"},
        {"a.lee", "a.lee"},
        {"\xC3\xA9mile", "\xC3\xA9mile"},
        {"\xC3\x89mile", "\xC3\x89mile_"},
        {"../up", "___up_"},
        {"..", "___"},
        {"-rf", "_rf_"},
        {"a:b\n\xFF", "a_b___"},
        {"nul.x", "nul_x_"},
        {"COM1", "COM1_"},
        {"conrad", "conrad"},
        {"", "_"},
    };
    struct file_names names = {0};

    for (size_t i = 0; i < COUNT_OF(names_by_id); i++)
        expect_name(&names, names_by_id[i][0], names_by_id[i][1]);
    file_names_release(&names);
}

START_TEST(any_ids_get_safe_and_distinct_names)
{
    static const char letters[] = "aA./\\- ~\n\xC3\xA9";
    struct file_names names = {0}, seen = {0};
    struct rng rng = {1};

    for (int i = 0; i < 500; i++) {
        struct buf id = {0};

        for (uint32_t len = rng_below(&rng, i % 10 ? 4 : 400); len; len--)
            buf_add_char(&id, letters[rng_below(&rng, sizeof letters - 1)]);
        char *name = file_names_choose(&names, buf_string(&id));
        ck_assert_msg(file_name_is_safe(name), "'%s'", name);
        ck_assert(file_names_reserve(&seen, name));
        free(name);
        buf_release(&id);
    }
    file_names_release(&names);
    file_names_release(&seen);
}

START_TEST(a_stored_assignment_comes_back_whole)
{
    struct assignment original, copy;
    struct buf text = {0}, again = {0};
    struct error err;

    ck_assert_int_eq(assignment_load(&(struct assignment_overrides){.seed = "9223372036854775807"},
                                     &built_in_exercise, &original, &err),
                     0);
    original.tolerance = 0.1234567890123456;
    original.suite.cases[0].hidden = true;
    strlist_add(&original.flags, "-DX=\xFF");
    buf_add(&original.suite.cases[1].input.text, (struct bytes){"\0\xFF", 2});
    snapshot_write(&original, &text);

    ck_assert_int_eq(snapshot_read(buf_bytes(&text), &built_in_exercise, &copy, &err), 0);
    ck_assert_ptr_eq(copy.exercise, &built_in_exercise);
    /* The text holds the fingerprint, so this fails if a setting that counts is left out. */
    snapshot_write(&copy, &again);
    ck_assert(bytes_equal(buf_bytes(&text), buf_bytes(&again)));
    assignment_release(&copy);

    ck_assert_int_eq(
        snapshot_read(bytes_slice(buf_bytes(&text), 0, 500), &built_in_exercise, &copy, &err), -1);
    assignment_release(&copy);
    assignment_release(&original);
    buf_release(&text);
    buf_release(&again);
}

/* Applies the file to a class, and tells what the student 007 got, or else the error. */
static void expect_adjustment(const char *file, const char *wanted)
{
    struct error err;
    struct roll roll = {0};
    char *dir = scratch_create(&err), *path = path_join(dir, "a.csv"), *outcome;
    const struct adjustment *adjustment = &roll_enter(&roll, "007")->adjustment;

    roll_enter(&roll, "ann");
    roll_enter(&roll, "Ann");
    ck_assert_int_eq(file_write(path, bytes_of(file), 0600, &err), 0);
    if (adjustments_read(path, &roll, &err) < 0)
        outcome = xstrdup(err.message + strlen(path));
    else
        outcome = xasprintf("%s (%s)", tenths_text(adjustment->points).text,
                            adjustment->reason ? adjustment->reason : "none");
    ck_assert_msg(bytes_start_with(bytes_of(outcome), wanted), "'%s' gave '%s'", file, outcome);
    free(outcome);
    free(path);
    scratch_remove(dir);
    roll_release(&roll);
}

START_TEST(adjustments_are_read_as_people_write_them)
{
    expect_adjustment("", "0 (none)");
    expect_adjustment("id,points,reason\n", "0 (none)");
    expect_adjustment("007,+5,appeal", "5 (appeal)");
    expect_adjustment("007,5,sorted\nid,points,reason\n", "5 (sorted)");
    expect_adjustment("id,points,reason\n7,-2.50,late\n", "-2.5 (late)");
    expect_adjustment("Week 4\r\nReason;ID;Points\r\n\r\nlate;007;-2,5\r\n", "-2.5 (late)");
    expect_adjustment("id,points,reason\n007,5,appeal\n007,-1,late\n", "4 (appeal; late)");
    expect_adjustment("id,points,reason\n007,5,ill, with a note\n", "5 (ill, with a note)");
    expect_adjustment("id,points,reason\n007,5,\"two\nlines\"\n", "5 (two lines)");
}

START_TEST(a_bad_adjustment_names_its_line)
{
    expect_adjustment("id,mark,reason\n", ":1: the header needs");
    expect_adjustment("id,points,reason\n\n008,5,x\n", ":3: no student has the id '008'");
    expect_adjustment("id,points,reason\nANN,5,x\n", ":2: no student has the id 'ANN'");
    expect_adjustment("id,points,reason\n,5,x\n", ":2: the id is empty");
    expect_adjustment("id,points,reason\n007,10%,x\n", ":2: the points are '10%'");
    expect_adjustment("id,points,reason\n007,,x\n", ":2: the points are ''");
    expect_adjustment("id,points,reason\n007,0.25,x\n", ":2: the points are '0.25'");
    expect_adjustment("id,points,reason\n007,1.000,x\n", ":2: the points are '1.000'");
    expect_adjustment("id,points,reason\n007,2,5,late\n", ":2: there are more cells");
}

static char *progress_through(size_t total, bool terminal)
{
    char *text;
    size_t len;
    FILE *out = open_memstream(&text, &len);
    struct progress progress;

    progress_start(&progress, out, total);
    progress.terminal = terminal;
    while (progress.done < total)
        progress_step(&progress);
    progress_end(&progress);
    fclose(out);
    return text;
}

START_TEST(progress_is_a_bar_or_at_most_100_lines)
{
    char *plain = progress_through(4000, false), *bar = progress_through(2, true);
    size_t lines = 0;

    for (struct bytes rest = bytes_of(plain), line; bytes_next_line(&rest, &line);)
        lines++;
    ck_assert_uint_eq(lines, 100);
    ck_assert(bytes_end_with(bytes_of(plain), " left\ngraded 4000 of 4000 distinct submissions\n"));
    ck_assert_ptr_null(strpbrk(plain, "\r\033"));
    ck_assert_ptr_nonnull(
        strstr(bar, "[############............] graded 1 of 2 distinct submissions, about "));
    ck_assert_ptr_null(strchr(bar, '\n'));
    free(plain);
    free(bar);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, an_id_is_its_own_file_name_only_if_that_is_safe);
    tcase_add_test(tests, any_ids_get_safe_and_distinct_names);
    tcase_add_test(tests, a_stored_assignment_comes_back_whole);
    tcase_add_test(tests, adjustments_are_read_as_people_write_them);
    tcase_add_test(tests, a_bad_adjustment_names_its_line);
    tcase_add_test(tests, progress_is_a_bar_or_at_most_100_lines);
}
