#include <stdlib.h>

#include "assignment/bundle_read.h"
#include "assignment/cases/generator.h"
#include "assignment/load.h"
#include "base/file.h"
#include "base/hash.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/unit.h"

#define SEED "918273645"
#define OWN "[assignment]\nsource = sum.c\n"
#define BUILT_IN "[assignment]\nexercise = 2048\nrandom_count = 20\n"
#define GENERATED OWN "solution = right.c\ngenerator = echo made\nrandom_count = 2\n"

/* Loads what was bundled. `all` gets every file's name and contents. */
static struct assignment through(const struct assignment *original, enum bundle_form form,
                                 struct buf *all)
{
    struct files files = {0};
    struct assignment copy;
    struct error err;

    ck_assert_msg(bundle_make(original, form, &files, &err) == 0, "%s", err.message);
    folder_enter();
    for (size_t i = 0; i < files.count; i++) {
        struct bytes contents = buf_bytes(&files.items[i].contents);

        ck_assert_int_eq(file_write(files.items[i].path, contents, 0666, &err), 0);
        buf_printf(all, "%s\n%s\n", files.items[i].path, buf_string(&files.items[i].contents));
    }
    ck_assert_msg(assignment_load(&(struct assignment_overrides){.dir = "."}, &built_in_exercise,
                                  &copy, &err) == 0,
                  "%s", err.message);
    files_release(&files);
    return copy;
}

/* Releases `original`. */
static struct assignment whole_form(struct assignment original)
{
    struct buf all = {0};
    struct assignment copy = through(&original, BUNDLE_WHOLE, &all);

    buf_release(&all);
    assignment_release(&original);
    return copy;
}

static void expect_words(const struct strlist *words, const char *wanted)
{
    char *joined = strlist_join(words, "|");

    ck_assert_str_eq(joined, wanted);
    free(joined);
}

static void expect_file(const struct files *files, const char *path, const char *contents)
{
    ck_assert_ptr_nonnull(files_find(files, path));
    ck_assert_str_eq(buf_string(&files_find(files, path)->contents), contents);
}

static void enter_with_solution(void)
{
    folder_enter();
    folder_put("right.c", "the model answer");
}

/* Releases `original`. No word of `secrets` may be in the files. */
static struct assignment public_form(struct assignment original, const char *secrets)
{
    struct strlist words = {0};
    struct buf all = {0};
    struct assignment copy = through(&original, BUNDLE_PUBLIC, &all);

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

START_TEST(the_whole_form_keeps_every_setting)
{
    enter_with_solution();
    folder_put_cases("a");
    folder_put("lib/io.c", "int io;\r\n");
    folder_put("main.c", "int main;");
    folder_put("judge/check.sh", "exit 0");
    folder_put("words", "\xFF");
    struct assignment got = whole_form(folder_load(
        "[assignment]\nsources = sum.c *.h\nprovided = lib\ndriver = main.c\n"
        "title = 'Lab #3 ; \"sums\"'\nseed = " SEED "\nprivate_seed = yes\nverbatim = yes\n"
        "compare = lines\ntolerance = 0.1\nflags = -DA='b c' '-DC=\" ; \"'\ncompiler = clang\n"
        "ignore = prompts\nprompts = 'n? ' >\nchecker = sh judge/check.sh\nchecker_files = words\n"
        "leaks = unfreed\nforbid = goto qsort\nrequire = merge\nhints = no\n"
        "[points]\nmemory = 1\nrules = 2\nformat_penalty = 0\nrepair_penalty = 4\n"
        "style = 5.5 by hand\n[late]\ndeadline = 2026-03-02 17:00\npenalty = 12.5% a day\n"
        "[limits]\ncpu_ms = 1500\nwall_ms = 1600\n"));

    ck_assert_str_eq(got.title, "Lab #3 ; \"sums\"");
    expect_words(&got.sources, "sum.c|*.h");
    expect_file(&got.provided, "io.c", "int io;\n");
    expect_file(&got.driver, "main.c", "int main;");
    ck_assert(got.seed == 918273645 && got.private_seed && got.verbatim && !got.hints);
    ck_assert(got.comparison == COMPARE_LINES && got.tolerance == 0.1);
    expect_words(&got.flags, "-DA=b c|-DC=\" ; \"");
    ck_assert_str_eq(got.compiler, "clang");
    ck_assert(got.ignore_prompts && !got.ignore_case && got.leaks == LEAKS_UNFREED);
    expect_words(&got.prompts, "n? |>|> ");
    expect_words(&got.checker, "sh|judge/check.sh");
    expect_file(&got.checker_files, "judge/check.sh", "exit 0");
    expect_file(&got.checker_files, "words", "\xFF");
    expect_words(&got.forbid, "goto|qsort");
    expect_words(&got.require, "merge");
    ck_assert(got.memory_points == 10 && got.rule_points == 20 && got.repair_penalty == 40);
    ck_assert(got.has_format_penalty && got.format_penalty == 0);
    ck_assert(got.hand_group_count == 1 && got.hand_groups[0].points == 55);
    ck_assert_str_eq(got.hand_groups[0].name, "style");
    ck_assert_str_eq(got.late.deadline, "2026-03-02 17:00");
    ck_assert(got.late.amount == 125 && got.late.is_percent && got.late.per_day);
    ck_assert(got.limits.cpu_ms == 1500 && got.limits.wall_ms == 1600);
    expect_outline(got, "cases=91.5(a)");
}

START_TEST(the_whole_form_keeps_every_case)
{
    enter_with_solution();
    folder_put_cases("t/open/1 t/late/1 t/caf\xC3\xA9");
    folder_put("t/open/1.in", "\xE9\xFF");
    struct assignment original = with_inputs(
        folder_load(GENERATED "hidden = /late/1 random-002\n[groups]\nlate = /late/*\n"));
    struct test_case *first = &original.suite.cases[0];
    strlist_add(&first->input.arguments, "");
    strlist_add(&first->input.arguments, "a b");
    files_put(&first->input.files, "in/picture", (struct bytes){"\0\1", 2});
    files_put(&first->expected.files, "empty", bytes_of(""));
    first->expected.any_text = first->expected.checks_status = true;

    struct assignment got = whole_form(original);
    first = &got.suite.cases[0];
    ck_assert(!got.solution && !got.solution_files.count && !got.generator);
    ck_assert(!got.has_format_penalty && got.private_seed);
    expect_words(&first->input.arguments, "|a b");
    ck_assert_mem_eq(files_find(&first->input.files, "in/picture")->contents.data, "\0\1", 3);
    expect_file(&first->expected.files, "empty", "");
    ck_assert(first->expected.any_text && first->expected.checks_status && first->named);

    const struct test_case *second = suite_find(&got.suite, "open/1");
    ck_assert_str_eq(second->input.text.data, "\xE9\xFF");
    ck_assert_str_eq(second->expected.text.data, "output of t/open/1\n");
    ck_assert(!second->expected.any_text && !second->expected.checks_status);
    ck_assert_str_eq(suite_find(&got.suite, "random-001")->input.text.data, "made 1131118282\n");
    expect_outline(got, "late=26.6(!late/1) cases=26.7(caf\xC3\xA9 open/1) "
                        "random=26.7(random-001 !random-002)");
}

START_TEST(either_form_of_the_built_in_exercise_has_the_same_cases)
{
    struct buf all = {0};

    folder_enter();
    folder_put("mine.in", "2 2 4 0 0 0 0 0 0 0 0 0 0 0 0 0 L 8");
    struct assignment original =
        folder_load(BUILT_IN "seed = " SEED "\nreading = classic\nskip = sequences sweep-1*\n");
    struct assignment copy = through(&original, (enum bundle_form)_i, &all);
    ck_assert(copy.reading == 1 && copy.exercise == &built_in_exercise);
    ck_assert_uint_eq(copy.suite.count, original.suite.count);
    for (size_t i = 0; i < copy.suite.count; i++) {
        const struct test_case *a = &original.suite.cases[i], *b = &copy.suite.cases[i];

        ck_assert(strcmp(a->name, b->name) == 0 && strcmp(a->group, b->group) == 0);
        ck_assert(a->named == b->named && !a->description == !b->description);
        ck_assert_str_eq(a->input.text.data, b->input.text.data);
        ck_assert_str_eq(a->other_answer.data, b->other_answer.data);
    }
    assignment_release(&copy);

    struct error err;
    ck_assert_int_eq(assignment_load(&(struct assignment_overrides){.dir = ".", .seed = "7"},
                                     &built_in_exercise, &copy, &err),
                     0);
    ck_assert_str_ne(suite_find(&copy.suite, "random-001")->input.text.data,
                     suite_find(&original.suite, "random-001")->input.text.data);
    assignment_release(&copy);
    assignment_release(&original);
    buf_release(&all);
}

static void expect_load_to_fail(const char *part_of_message)
{
    struct assignment got;
    struct error err;

    ck_assert_int_eq(bundle_load("kept/one", &built_in_exercise, &got, &err), -1);
    ck_assert_msg(strstr(err.message, part_of_message), "%s", err.message);
    assignment_release(&got);
}

START_TEST(damage_to_a_saved_bundle_is_noticed_and_saving_mends_it)
{
    struct assignment got;
    struct error err;
    char *name = hash_hex(bytes_of("\xFF")), *data = path_join("kept/data", name);

    folder_enter();
    folder_put("a.in", "\xFF");
    folder_put("a.out", "");
    struct assignment original = folder_load(OWN);
    ck_assert_int_eq(bundle_save(&original, "kept/one", &err), 0);
    folder_put(data, "\xFE");
    expect_load_to_fail("was altered");
    folder_put("kept/one", "{\"bundle\":1,");
    expect_load_to_fail("is damaged");
    folder_put("kept/one", "{\"bundle\":1,\"settings\":{\"assignment\":"
                           "{\"provided\":[{\"path\":\"a/../../b\"}]}}}");
    expect_load_to_fail("leads outside");
    ck_assert_int_eq(bundle_save(&original, "kept/one", &err), 0);
    ck_assert_int_eq(bundle_load("kept/one", &built_in_exercise, &got, &err), 0);
    ck_assert_str_eq(got.suite.cases[0].input.text.data, "\xFF");
    assignment_release(&got);
    assignment_release(&original);
    free(name);
    free(data);
}

static const struct {
    const char *lines;
    bool changes_judgement;
} changes[] = {
    {"title = Other", false},
    {"hints = no", false},
    {"[points]\nb = 1\na = 2", false},
    {"[points]\nmemory = 0\nformat_penalty = 1\nrepair_penalty = 1", false},
    {"[points]\nstyle = 5 by hand", false},
    {"[late]\ndeadline = 2026-03-02\npenalty = 5", false},
    {"compare = lines", true},
    {"tolerance = 0.1", true},
    {"ignore = case", true},
    {"leaks = ignore", true},
    {"forbid = goto", true},
    {"provided = right.c", true},
    {"checker = true", true},
    {"compiler = clang", true},
    {"flags = -O1", true},
    {"hidden = b", true},
    {"skip = b/2", true},
    {"[limits]\ncpu_ms = 999", true},
};

START_TEST(only_what_can_change_a_judgement_changes_its_hash)
{
    char *settings = xasprintf("[groups]\na = a\nb = b\n" OWN "%s\n", changes[_i].lines);

    enter_with_solution();
    folder_put_cases("a/1 b/1 b/2");
    struct assignment two[] = {folder_load("[groups]\na = a\nb = b\n" OWN), folder_load(settings)};
    char *hashes[] = {bundle_hash(&two[0]), bundle_hash(&two[1]), bundle_judgement_hash(&two[0]),
                      bundle_judgement_hash(&two[1])};
    ck_assert_str_ne(hashes[0], hashes[1]);
    ck_assert_int_eq(strcmp(hashes[2], hashes[3]) != 0, changes[_i].changes_judgement);
    for (size_t i = 0; i < COUNT_OF(hashes); i++)
        free(hashes[i]);
    assignment_release(&two[0]);
    assignment_release(&two[1]);
    free(settings);
}

START_TEST(the_public_form_lacks_hidden_cases_and_a_private_seed)
{
    enter_with_solution();
    folder_put_cases("t/open/1 t/open/unseen t/secret/1");
    struct assignment original = with_inputs(
        folder_load(GENERATED "seed = " SEED "\nprivate_seed = yes\nhidden = secret unseen\n"
                              "[points]\nopen = 10\nsecret = 20\n"));
    expect_outline(public_form(original, SEED " secret unseen made right.c model echo"),
                   "open=10(open/1)");
}

START_TEST(the_public_form_keeps_the_cases_of_a_public_seed)
{
    enter_with_solution();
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
    struct files files = {0};
    struct error err;

    folder_enter();
    folder_put_cases("a");
    struct assignment original = folder_load(OWN "hidden = *\n");
    ck_assert_int_eq(bundle_make(&original, BUNDLE_PUBLIC, &files, &err), -1);
    ck_assert_uint_eq(files.count, 0);
    assignment_release(&original);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_whole_form_keeps_every_setting);
    tcase_add_test(tests, the_whole_form_keeps_every_case);
    tcase_add_loop_test(tests, either_form_of_the_built_in_exercise_has_the_same_cases,
                        BUNDLE_PUBLIC, BUNDLE_WHOLE + 1);
    tcase_add_test(tests, damage_to_a_saved_bundle_is_noticed_and_saving_mends_it);
    tcase_add_loop_test(tests, only_what_can_change_a_judgement_changes_its_hash, 0,
                        COUNT_OF(changes));
    tcase_add_test(tests, the_public_form_lacks_hidden_cases_and_a_private_seed);
    tcase_add_test(tests, the_public_form_keeps_the_cases_of_a_public_seed);
    tcase_add_test(tests, samples_worth_nothing_stand_in_for_the_hidden_cases);
    tcase_add_test(tests, the_built_in_exercise_falls_back_on_its_default_seed);
    tcase_add_test(tests, hiding_the_random_cases_makes_the_seed_private);
    tcase_add_test(tests, there_is_no_public_form_without_a_visible_case);
}
