/* The calls with which a Check program names its tests and asks for them to be run. */
#include <stdio.h>
#include <stdlib.h>

#include "compile/check/check.h"
#include "model/check_protocol.h"

enum { MOST_SUITES = 256, MOST_TCASES = 512, MOST_TESTS = 4096, MOST_LISTED = 100000 };
/* Set in an exit test's status by the check.h of compile/units.c. */
enum { EXIT_TEST_MARK = 0x100 };

struct Suite {
    char name[LONGEST_NAME];
    const SRunner *runner;
};

struct SRunner {
    char unused;
};

static Suite suites[MOST_SUITES];
static SRunner runners[MOST_SUITES];
static TCase tcases[MOST_TCASES];
static struct test tests[MOST_TESTS];
static struct counts {
    size_t suites, runners, tcases, tests, listed;
} counts;
static const char *wanted; /* NULL to list them all */
static const char *password;

int check_major_version = CHECK_MAJOR_VERSION, check_minor_version = CHECK_MINOR_VERSION,
    check_micro_version = CHECK_MICRO_VERSION;

/* The instructor's `main`, unless the tests had to be left out. */
int cgrade_tests_main(int argc, char **argv, char **environment) __attribute__((weak));
int cgrade_check_main(int argc, char **argv, char **environment);

int cgrade_check_main(int argc, char **argv, char **environment)
{
    char *arguments[] = {argv[0], NULL};

    if (!cgrade_tests_main) {
        cgrade_check_write("the tests could not be built with your code");
        return 0;
    }
    /* A batch puts back only the program's own variables. */
    counts = (struct counts){0};
    wanted = argc > 2 ? argv[2] : NULL;
    password = argc > 3 ? argv[3] : "";
    return cgrade_tests_main(1, arguments, environment);
}

static size_t next(size_t *count, size_t most, const char *things)
{
    if (*count == most) {
        fprintf(stderr, "it has more than %zu %s\n", most, things);
        abort();
    }
    return (*count)++;
}

static void copy_name(char *to, const char *name)
{
    snprintf(to, LONGEST_NAME, "%s", name && *name ? name : "tests");
    /* These would break the list. */
    for (char *at = to; (at = strpbrk(at, "\t\n"));)
        *at = ' ';
}

Suite *suite_create(const char *name)
{
    Suite *suite = &suites[next(&counts.suites, MOST_SUITES, "suites")];

    *suite = (Suite){0};
    copy_name(suite->name, name);
    return suite;
}

TCase *tcase_create(const char *name)
{
    TCase *tcase = &tcases[next(&counts.tcases, MOST_TCASES, "TCases")];

    *tcase = (TCase){0};
    copy_name(tcase->name, name);
    return tcase;
}

void suite_add_tcase(Suite *s, TCase *tc)
{
    if (tc)
        tc->suite = s;
}

int suite_tcase(Suite *s, const char *tcname)
{
    for (size_t i = 0; i < counts.tcases; i++)
        if (tcases[i].suite == s && strcmp(tcases[i].name, tcname) == 0)
            return 1;
    return 0;
}

void _tcase_add_test(TCase *tc, const TTest *ttest, int _signal, int allowed_exit_value, int start,
                     int end)
{
    if (tc && ttest)
        tests[next(&counts.tests, MOST_TESTS, "tests")] =
            (struct test){.tcase = tc,
                          .code = ttest,
                          .start = start,
                          .end = end,
                          .signal_number = _signal,
                          .must_exit = allowed_exit_value != 0,
                          .status = allowed_exit_value & (EXIT_TEST_MARK - 1)};
}

static void add_fixture(struct fixtures *fixtures, SFun setup, SFun teardown)
{
    size_t index = next(&fixtures->count, MOST_FIXTURES, "fixtures in one TCase");

    fixtures->setups[index] = setup;
    fixtures->teardowns[index] = teardown;
}

void tcase_add_unchecked_fixture(TCase *tc, SFun setup, SFun teardown)
{
    add_fixture(&tc->unchecked, setup, teardown);
}

void tcase_add_checked_fixture(TCase *tc, SFun setup, SFun teardown)
{
    add_fixture(&tc->checked, setup, teardown);
}

void srunner_add_suite(SRunner *sr, Suite *s)
{
    if (s)
        s->runner = sr;
}

SRunner *srunner_create(Suite *s)
{
    SRunner *runner = &runners[next(&counts.runners, MOST_SUITES, "runners")];

    srunner_add_suite(runner, s);
    return runner;
}

/* "TCASE/test", with ".2" if that has been added before. */
static void name_test(const struct test *test, char *name, size_t size)
{
    size_t times = 1;

    for (const struct test *other = tests; other < test; other++)
        times += strcmp(other->code->name, test->code->name) == 0 &&
                 strcmp(other->tcase->name, test->tcase->name) == 0;
    if (times == 1)
        snprintf(name, size, "%s/%s", test->tcase->name, test->code->name);
    else
        snprintf(name, size, "%s/%s.%zu", test->tcase->name, test->code->name, times);
}

static void list_or_run(const struct test *test)
{
    char stem[3 * LONGEST_NAME], name[4 * LONGEST_NAME], line[6 * LONGEST_NAME];

    if (wanted && !strstr(wanted, test->code->name))
        return;
    name_test(test, stem, sizeof stem);
    for (int i = test->start; i < test->end; i++) {
        if (test->start == 0 && test->end == 1)
            snprintf(name, sizeof name, "%s", stem);
        else
            snprintf(name, sizeof name, "%s-%d", stem, i);
        if (wanted && strcmp(name, wanted) == 0) {
            const char *word = password;

            /* Once only, since the student's code could add and run a test of the same name. */
            password = "";
            cgrade_check_run(test, i, word);
        }
        if (!wanted) {
            next(&counts.listed, MOST_LISTED, "tests");
            snprintf(line, sizeof line, "%s\t%s\n", test->tcase->name, name);
            cgrade_check_write(line);
        }
    }
}

void srunner_run(SRunner *sr, const char *sname, const char *tcname, enum print_output print_mode)
{
    (void)print_mode;
    for (const struct test *test = tests; test < tests + counts.tests; test++) {
        const Suite *suite = test->tcase->suite;

        if (suite && suite->runner == sr && (!sname || strcmp(sname, suite->name) == 0) &&
            (!tcname || strcmp(tcname, test->tcase->name) == 0))
            list_or_run(test);
    }
}

void srunner_run_all(SRunner *sr, enum print_output print_mode)
{
    srunner_run(sr, NULL, NULL, print_mode);
}

void srunner_run_tagged(SRunner *sr, const char *sname, const char *tcname,
                        const char *include_tags, const char *exclude_tags,
                        enum print_output print_mode)
{
    (void)include_tags;
    (void)exclude_tags;
    srunner_run(sr, sname, tcname, print_mode);
}
