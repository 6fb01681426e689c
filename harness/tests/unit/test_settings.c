#include <stdlib.h>

#include "assignment/bundle.h"
#include "assignment/load.h"
#include "base/file.h"
#include "reference/exercise.h"
#include "tests/support/folder.h"
#include "tests/support/saved.h"
#include "tests/support/unit.h"

#define OWN "[assignment]\nsource = sum.c\n"
#define BUILT_IN "[assignment]\nexercise = 2048\n"

static char *take_hash(struct assignment assignment)
{
    char *hash = bundle_hash(&assignment);

    assignment_release(&assignment);
    return hash;
}

static struct assignment load_with(struct assignment_overrides overrides)
{
    struct assignment assignment;
    struct error err;

    ck_assert_msg(assignment_load(&overrides, &built_in_exercise, &assignment, &err) == 0, "%s",
                  err.message);
    return assignment;
}

static bool are_alike(struct assignment a, struct assignment b)
{
    char *first = take_hash(a), *second = take_hash(b);
    bool alike = strcmp(first, second) == 0;

    free(first);
    free(second);
    return alike;
}

static struct assignment built_in(void)
{
    return load_with((struct assignment_overrides){0});
}

START_TEST(the_built_in_assignment_is_the_testcases_folder)
{
    struct assignment assignment = built_in();

    ck_assert_int_eq(assignment_max_score(&assignment), 1000);
    ck_assert_uint_ge(assignment.suite.count, 1000);
    ck_assert(assignment.accepts_either);
    ck_assert(are_alike(assignment, load_with((struct assignment_overrides){.dir = "testcases/"})));
    folder_enter();
    ck_assert(are_alike(built_in(), folder_load(BUILT_IN)));
}

START_TEST(the_limits_shown_in_comments_are_the_defaults)
{
    struct bytes rest = built_in_exercise.settings->contents, line;
    struct buf settings = {0};

    rest = bytes_of(bytes_find(rest, "[limits]"));
    buf_add_string(&settings, BUILT_IN "[limits]\n");
    while (bytes_next_line(&rest, &line))
        if (bytes_find(line, " = "))
            buf_printf(&settings, "%.*s\n", (int)line.len - 2, line.data + 2);
    ck_assert_ptr_nonnull(strstr(settings.data, "\ncompile_seconds = "));
    folder_enter();
    ck_assert(are_alike(built_in(), folder_load(settings.data)));
    buf_release(&settings);
}

START_TEST(every_key_is_read)
{
    folder_enter();
    folder_put_cases("a");
    folder_put("right.c", "");
    struct assignment got =
        folder_load(OWN "title = Lab #3: sums # for week 3\n"
                        "seed = 9223372036854775807 ; the largest\n"
                        "private_seed = yes\ncompare = lines\ntolerance = 1e-3\ncompiler = clang\n"
                        "solution = right.c\ngenerator = sh gen.sh\nrandom_count = 2\n"
                        "flags = -DA=1\n  ; a comment between\n  -DB='two words' ; and after\n"
                        "[limits]\ncpu_ms = 3000\nmemory_mb = 64\n"
                        "[points]\nmemory = 12.5\nformat_penalty = 1\n");

    ck_assert_str_eq(got.title, "Lab #3: sums");
    ck_assert(got.seed == INT64_MAX && got.private_seed);
    ck_assert(got.comparison == COMPARE_LINES && got.tolerance == 1e-3);
    ck_assert_str_eq(got.compiler, "clang");
    ck_assert_str_eq(got.solution, "./right.c");
    ck_assert_str_eq(got.generator, "sh gen.sh");
    ck_assert_uint_eq(got.suite.count, 3);
    ck_assert_uint_eq(got.flags.count, 2);
    ck_assert_str_eq(got.flags.items[1], "-DB=two words");
    ck_assert(got.limits.cpu_ms == 3000 && got.limits.wall_ms == 6000);
    ck_assert_uint_eq(got.limits.memory_mb, 64);
    ck_assert(got.memory_points == 125 && got.format_penalty == 10);
    ck_assert_int_eq(assignment_max_score(&got), 1000);
    assignment_release(&got);
}

static const char *const typed_forms[] = {
    "\xEF\xBB\xBF[assignment]\r\nsource = sum.c\r\ncompare = exact\r\n",
    "[assignment];here\nsource = sum.c\ncompare = exact\n[limits] #none\n",
    "[assignment]\rsource = sum.c\rcompare = exact",
    "  [ Assignment ] ; here\n\tSource: \"sum.c\"\n\tCOMPARE='Exact'  \n\n",
    "[assignment]\nsource\xC2\xA0=\xC2\xA0sum.c\n[limits]\n[assignment]\ncompare =\n  exact\n",
};

START_TEST(a_file_as_people_type_it_reads_the_same)
{
    folder_enter();
    folder_put_cases("a");
    ck_assert(are_alike(folder_load(OWN "compare = exact\n"), folder_load(typed_forms[_i])));
}

START_TEST(a_file_in_utf_16_reads_the_same)
{
    const char *text = OWN "title = Caf\xC3\xA9\r\n";
    struct buf wide = {0};
    struct error err;

    folder_enter();
    folder_put_cases("a");
    struct assignment clean = folder_load(text);
    save_as(bytes_of(text), (struct encoding){CHARSET_UTF16LE, true}, &wide);
    ck_assert_int_eq(file_write("assignment.ini", buf_bytes(&wide), 0666, &err), 0);
    ck_assert(are_alike(clean, load_with((struct assignment_overrides){.dir = "assignment.ini"})));
    buf_release(&wide);
}

START_TEST(a_line_may_be_long)
{
    char *comment = xasprintf(OWN "; %0300d\nflags =\n  -D%0300d\n", 0, 0);
    char *key = xasprintf(OWN "flags = -D%0300d\n", 0);

    folder_enter();
    folder_put_cases("a");
    struct assignment assignment = folder_load(comment);
    ck_assert_uint_eq(strlen(assignment.flags.items[0]), 302);
    ck_assert(are_alike(assignment, folder_load(key)));
    free(comment);
    free(key);
}

static const struct {
    const char *settings, *message;
} mistakes[] = {
    {"", "source = NAME.c"},
    {"source = sum.c\n", "line 1: 'source' is in no section"},
    {OWN "[limit]\ncpu_ms = 5\n", "line 4: 'cpu_ms' is in the unknown section [limit]"},
    {OWN "[points\n", "line 3: expected `key = value`"},
    {OWN "[points] memory = 10\n", "line 3: expected `key = value`"},
    {OWN "[limits]\n  [points] memory = 10\n", "line 4: expected `key = value`"},
    {OWN "just words\n", "line 3: expected `key = value`"},
    {OWN "sead = 1\n", "line 3: 'sead' is an unknown key"},
    {OWN "cpu_ms = 100\n", "line 3: 'cpu_ms' belongs in the section [limits]"},
    {OWN "[limits]\ntime = 1\n", "line 4: 'time' is an unknown key"},
    {OWN "Source = b.c\n", "line 3: 'Source' is given twice"},
    {OWN "  source = b.c\n", "line 3: 'source' is given twice"},
    {"[assignment]\nsource = ../sum.c\n", "line 2: 'source' takes one file name"},
    {"[assignment]\nsource =\n", "line 2: 'source' needs a value"},
    {OWN "seed = -1\n", "line 3: 'seed' takes a whole number"},
    {OWN "seed = 9223372036854775808\n", "line 3: 'seed' takes a whole number"},
    {OWN "compare = fuzzy\n",
     "takes tokens, lines, exact, numbers, contains or regex, not 'fuzzy'"},
    {OWN "tolerance = nan\n", "line 3: 'tolerance' takes"},
    {OWN "tolerance = 0,01\n", "line 3: 'tolerance' takes"},
    {OWN "private_seed = maybe\n", "takes yes or no"},
    {OWN "flags = -D'A\n", "line 3: 'flags' cannot be split"},
    {OWN "format = 2\n", "reads only format 1"},
    {OWN "reading = classic\n", "line 3: 'reading' does not apply"},
    {OWN "exercise = chess\n", "line 3: the only built-in exercise is 2048"},
    {OWN "generator = ./gen\n", "line 3: 'generator' needs a `solution`"},
    {OWN "random_count = 5\n", "line 3: 'random_count' needs a `generator`"},
    {OWN "[limits]\ncpu_ms = 0\n", "line 4: 'cpu_ms' takes a whole number"},
    {OWN "[points]\nmemory = 0.25\n", "line 4: 'memory' takes points"},
    {OWN "[points]\nmemory = -1\n", "line 4: 'memory' takes points"},
    {OWN "[points]\nfunctions = 5\n", "line 4: 'functions' cannot earn points"},
    {OWN "[points]\ncases = 0\n", "no group of cases has any points"},
    {OWN "[groups]\nmemory = a\n", "line 4: 'memory' cannot name a group"},
    {OWN "sources = b.c\n", "line 3: 'sources' takes the place of `source`"},
    {"[assignment]\nsources = src/a.c\n", "line 2: 'sources' takes names or patterns"},
    {OWN "provided = absent.h\n", "line 3: 'provided' cannot be used: cannot read './absent.h'"},
    {OWN "provided = *.h\n", "no file matches './*.h'"},
    {OWN "driver = a.in\n", "line 3: 'driver' takes one .c file"},
    {OWN "solution = absent.c\n", "line 3: 'solution' cannot be used: cannot read './absent.c'"},
    {"[assignment]\nsources = a.c a.h\nsolution = a.in\n", "it has no 'a.h'"},
    {OWN "checker = cat a | sort\n", "not run by a shell"},
    {OWN "checker = true\nchecker_files = ../x\n", "is not below the assignment's folder"},
    {OWN "ignore = spaces\n", "line 3: 'ignore' takes case, prompts or punctuation, not 'spaces'"},
    {OWN "leaks = yes\n", "takes lost, unfreed or ignore"},
    {OWN "forbid = qsort()\n", "line 3: 'forbid' takes bare names"},
    {OWN "forbid = f\nrequire = f\n", "both required and forbidden"},
    {OWN "[points]\nrules = 5\n", "line 4: 'rules' needs `forbid` or `require`"},
    {OWN "[points]\nstyle = by hand\n", "line 4: 'style' takes points"},
    {OWN "[points]\ncases = 5 by hand\n", "rename one"},
    {OWN "[late]\ndeadline = Monday\n", "line 4: 'deadline' takes a time"},
    {OWN "[late]\npenalty = 5 a week\n", "line 4: 'penalty' takes points or a percentage"},
    {OWN "[late]\npenalty = 101%\n", "line 4: 'penalty' takes points or a percentage"},
    {OWN "deadline = 2026-03-02\n", "belongs in the section [late]"},
    {BUILT_IN "solution = a.c\n", "line 3: 'solution' cannot go with `exercise`"},
    {BUILT_IN "reading = modern\n", "takes stated, classic or either"},
    {BUILT_IN "random_count = 100001\n", "line 3: 'random_count' takes"},
};

START_TEST(a_mistake_is_named_with_its_line)
{
    folder_enter();
    folder_put_cases("a");
    folder_expect_refusal(mistakes[_i].settings, mistakes[_i].message);
}

START_TEST(the_command_line_wins_and_its_seed_is_private)
{
    struct assignment got = load_with(
        (struct assignment_overrides){.seed = "7", .reading = "classic", .comparison = "exact"});

    ck_assert(got.seed == 7 && got.private_seed);
    ck_assert(got.reading == 1 && got.comparison == COMPARE_EXACT);
    assignment_release(&got);
}

static const struct {
    const char *line, *title;
} titles[] = {
    {"\"one ; two\" ; three", "one ; two"},
    {"'one # two'", "one # two"},
    {"Bob's lab ; it's week 3", "Bob's lab"},
    {"\"open ; comment", "\"open"},
    {"a;b", "a;b"},
};

START_TEST(a_comment_does_not_start_between_quotes)
{
    char *settings = xasprintf(OWN "title = %s\n", titles[_i].line);

    folder_enter();
    folder_put_cases("a");
    struct assignment got = folder_load(settings);
    ck_assert_str_eq(got.title, titles[_i].title);
    assignment_release(&got);
    free(settings);
}

START_TEST(rules_is_a_group_of_cases_unless_there_are_rules)
{
    folder_enter();
    folder_put_cases("rules/1 other/1");
    expect_outline(folder_load(OWN "[points]\nrules = 30\n"),
                   "rules=30(rules/1) cases=50(other/1)");
    expect_outline(
        folder_load(OWN "[points]\nrepair_penalty = 30\n[groups]\nrepair_penalty = r*\n"),
        "repair_penalty=30(rules/1) cases=50(other/1)");
    expect_outline(folder_load(OWN "forbid = goto\n[points]\nrules = 30\n"),
                   "cases=50(other/1 rules/1)");
    folder_expect_refusal(OWN "forbid = goto\n[groups]\nrules = r*\n", "rename one");
}

static const struct {
    const char *value;
    struct late_rule rule;
} late_penalties[] = {
    {"10% a day", {NULL, 100, true, true}},    {"5 a day", {NULL, 50, false, true}},
    {"20%", {NULL, 200, true, false}},         {"2.5 points once", {NULL, 25, false, false}},
    {"10 % per day", {NULL, 100, true, true}},
};

START_TEST(a_late_penalty_is_read_as_people_write_it)
{
    char *settings = xasprintf(OWN "[late]\npenalty = %s\n", late_penalties[_i].value);
    const struct late_rule *wanted = &late_penalties[_i].rule;

    folder_enter();
    folder_put_cases("a");
    struct assignment got = folder_load(settings);
    ck_assert_int_eq(got.late.amount, wanted->amount);
    ck_assert(got.late.is_percent == wanted->is_percent && got.late.per_day == wanted->per_day);
    assignment_release(&got);
    free(settings);
}

static const struct {
    const char *lines, *files;
} solutions[] = {
    {"source = sum.c\nsolution = my answer.c", "sum.c=mine "},
    {"sources = list.c list.h\nsolution = model", "list.c=list list.h=header "},
    {"sources = list.h list.c\nsolution = 'my answer.c' model/list.h",
     "list.c=mine list.h=header "},
    {"sources = *.c *.h\nprovided = model/list.h\nsolution = model/*", "list.c=list "},
};

START_TEST(the_solutions_files_take_the_students_names)
{
    char *settings = xasprintf("[assignment]\n%s\n", solutions[_i].lines);
    struct buf files = {0};

    folder_enter();
    folder_put_cases("a");
    folder_put("my answer.c", "mine");
    folder_put("model/list.c", "list");
    folder_put("model/list.h", "header");
    struct assignment got = folder_load(settings);
    for (size_t i = 0; i < got.solution_files.count; i++)
        buf_printf(&files, "%s=%s ", got.solution_files.items[i].path,
                   got.solution_files.items[i].contents.data);
    ck_assert_str_eq(files.data, solutions[_i].files);
    assignment_release(&got);
    buf_release(&files);
    free(settings);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_built_in_assignment_is_the_testcases_folder);
    tcase_add_test(tests, the_limits_shown_in_comments_are_the_defaults);
    tcase_add_test(tests, every_key_is_read);
    tcase_add_loop_test(tests, a_file_as_people_type_it_reads_the_same, 0, COUNT_OF(typed_forms));
    tcase_add_test(tests, a_file_in_utf_16_reads_the_same);
    tcase_add_test(tests, a_line_may_be_long);
    tcase_add_loop_test(tests, a_mistake_is_named_with_its_line, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, the_command_line_wins_and_its_seed_is_private);
    tcase_add_loop_test(tests, a_comment_does_not_start_between_quotes, 0, COUNT_OF(titles));
    tcase_add_test(tests, rules_is_a_group_of_cases_unless_there_are_rules);
    tcase_add_loop_test(tests, a_late_penalty_is_read_as_people_write_it, 0,
                        COUNT_OF(late_penalties));
    tcase_add_loop_test(tests, the_solutions_files_take_the_students_names, 0, COUNT_OF(solutions));
}
