#include <stdlib.h>

#include "assignment/export.h"
#include "assignment/generator.h"
#include "base/file.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

#define SEED "918273645"
#define OWN "[assignment]\nsource = sum.c\n"
#define BUILT_IN "[assignment]\nexercise = 2048\nrandom_count = 20\n"
#define GENERATED OWN "solution = right.c\ngenerator = echo made\nrandom_count = 2\n"

/* Loads what was exported. `all` gets every file's name and contents. */
static struct assignment through(const struct assignment *original, enum export_form form,
                                 struct buf *all)
{
    struct exported_files files = {0};
    struct assignment copy;
    struct error err;

    ck_assert_msg(assignment_export(original, form, &files, &err) == 0, "%s", err.message);
    folder_enter();
    for (size_t i = 0; i < files.count; i++) {
        struct bytes contents = buf_bytes(&files.items[i].contents);

        ck_assert_int_eq(file_write(files.items[i].path, contents, 0666, &err), 0);
        buf_printf(all, "%s\n%s\n", files.items[i].path, contents.data);
    }
    ck_assert_msg(assignment_load(&(struct assignment_overrides){.dir = "."}, &built_in_exercise,
                                  &copy, &err) == 0,
                  "%s", err.message);
    exported_files_release(&files);
    return copy;
}

static void expect_whole_form_alike(struct assignment original)
{
    struct buf all = {0};
    struct assignment copy = through(&original, EXPORT_WHOLE, &all);
    char *before = assignment_fingerprint(&original), *after = assignment_fingerprint(&copy);

    ck_assert_msg(strcmp(before, after) == 0, "it differs: %.2000s", all.data);
    ck_assert(!copy.solution && !copy.generator);
    free(before);
    free(after);
    buf_release(&all);
    assignment_release(&copy);
    assignment_release(&original);
}

/* Releases `original`. No word of `secrets` may be in the files. */
static struct assignment public_form(struct assignment original, const char *secrets)
{
    struct strlist words = {0};
    struct buf all = {0};
    struct assignment copy = through(&original, EXPORT_PUBLIC, &all);

    strlist_add_words(&words, secrets);
    for (size_t i = 0; i < words.count; i++)
        ck_assert_msg(!strstr(buf_string(&all), words.items[i]), "'%s' leaked", words.items[i]);
    strlist_release(&words);
    buf_release(&all);
    assignment_release(&original);
    return copy;
}

static struct assignment with_inputs(struct assignment assignment)
{
    struct error err;

    ck_assert_msg(generator_make_inputs(&assignment, &err) == 0, "%s", err.message);
    return assignment;
}

START_TEST(the_whole_form_of_an_own_exercise_is_the_same_assignment)
{
    folder_enter();
    folder_put_cases("t/open/1 t/open/late t/late/1 t/a*[b],'c\";#=:\\ t/aX t/caf\xC3\xA9");
    folder_put("t/two words ;.in", "1\r\n");
    folder_put("t/two words ;.out", "\xEF\xBB\xBF");
    expect_whole_form_alike(with_inputs(folder_load(
        GENERATED "title = Lab #3: \"sums\"\nseed = " SEED "\nprivate_seed = yes\nverbatim = yes\n"
                  "tolerance = 0.001\nflags = -DA='b c' -D B=1 '-DC=\";\"'\n"
                  "hidden = /late/1 random-002 aX\n[groups]\nlate = /late/*\nodd = a?[[]* two*\n"
                  "[limits]\ncpu_ms = 1500\nwall_ms = 1600\n")));
}

START_TEST(the_whole_form_of_the_built_in_exercise_is_the_same_assignment)
{
    folder_enter();
    folder_put("mine.in", "2 2 4 0 0 0 0 0 0 0 0 0 0 0 0 0 L 8");
    expect_whole_form_alike(folder_load(BUILT_IN "seed = " SEED "\nreading = classic\n"
                                                 "hidden = random merging-*-up\n"
                                                 "skip = sequences sweep-1*\n"));
}

START_TEST(the_public_form_lacks_hidden_cases_and_a_private_seed)
{
    folder_enter();
    folder_put_cases("t/open/1 t/open/unseen t/secret/1");
    struct assignment original = with_inputs(
        folder_load(GENERATED "seed = " SEED "\nprivate_seed = yes\nhidden = secret unseen\n"
                              "[points]\nopen = 10\nsecret = 20\n"));
    expect_outline(public_form(original, SEED " secret unseen made right.c echo"),
                   "open=10(open/1)");
}

START_TEST(the_public_form_keeps_the_cases_of_a_public_seed)
{
    folder_enter();
    expect_outline(public_form(with_inputs(folder_load(GENERATED)), "right.c echo"),
                   "random=80(random-001 random-002)");
}

START_TEST(samples_worth_nothing_stand_in_for_the_hidden_cases)
{
    folder_enter();
    folder_put_cases("sample/1 secret/1");
    expect_outline(
        public_form(folder_load(OWN "hidden = secret\n[points]\nsample = 0\n"), "secret"),
        "sample=80(sample/1)");
}

START_TEST(the_built_in_exercise_falls_back_on_its_default_seed)
{
    struct assignment original;
    struct error err;

    folder_enter();
    folder_put("assignment.ini", BUILT_IN "hidden = sweep mine\n");
    folder_put("mine.in", "31337 2 4 0 0 0 0 0 0 0 0 0 0 0 0 0 L 8");
    ck_assert_int_eq(assignment_load(&(struct assignment_overrides){.dir = ".", .seed = SEED},
                                     &built_in_exercise, &original, &err),
                     0);
    struct assignment copy = public_form(original, SEED " mine 31337");
    ck_assert_uint_eq(copy.seed, 2048);
    ck_assert_int_eq(assignment_max_score(&copy), 850);
    ck_assert_ptr_null(suite_find(&copy.suite, "sweep-001-up"));
    ck_assert_str_eq(copy.suite.cases[copy.suite.count - 1].group, "random");
    assignment_release(&copy);
}

START_TEST(hiding_the_random_cases_makes_the_seed_private)
{
    folder_enter();
    struct assignment copy =
        public_form(folder_load(BUILT_IN "hidden = random\nseed = " SEED "\n"), SEED);
    ck_assert_int_eq(assignment_max_score(&copy), 850);
    assignment_release(&copy);
}

START_TEST(there_is_no_public_form_without_a_visible_case)
{
    struct exported_files files = {0};
    struct error err;

    folder_enter();
    folder_put_cases("a");
    struct assignment original = folder_load(OWN "hidden = *\n");
    ck_assert_int_eq(assignment_export(&original, EXPORT_PUBLIC, &files, &err), -1);
    ck_assert_uint_eq(files.count, 0);
    assignment_release(&original);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_whole_form_of_an_own_exercise_is_the_same_assignment);
    tcase_add_test(tests, the_whole_form_of_the_built_in_exercise_is_the_same_assignment);
    tcase_add_test(tests, the_public_form_lacks_hidden_cases_and_a_private_seed);
    tcase_add_test(tests, the_public_form_keeps_the_cases_of_a_public_seed);
    tcase_add_test(tests, samples_worth_nothing_stand_in_for_the_hidden_cases);
    tcase_add_test(tests, the_built_in_exercise_falls_back_on_its_default_seed);
    tcase_add_test(tests, hiding_the_random_cases_makes_the_seed_private);
    tcase_add_test(tests, there_is_no_public_form_without_a_visible_case);
}
