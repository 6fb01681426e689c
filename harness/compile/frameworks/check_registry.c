/* The calls with which a Check program names its tests. */
#include <stdio.h>

#include "compile/frameworks/check.h"

enum { MOST_SUITES = 256, MOST_TCASES = 512, MOST_TESTS = 4096, MOST_MEMBERS = 2000 };
/* Set in an exit test's status by the check.h of compile/units.c. */
enum { EXIT_TEST_MARK = 0x100 };

static Suite suites[MOST_SUITES];
static SRunner runners[MOST_SUITES];
static TCase tcases[MOST_TCASES];
static struct test tests[MOST_TESTS];
static struct member members[MOST_MEMBERS];
static struct counts {
    size_t suites, runners, tcases, tests, members;
} counts;

const char *cgrade_check_test_name;

int check_major_version = CHECK_MAJOR_VERSION, check_minor_version = CHECK_MINOR_VERSION,
    check_micro_version = CHECK_MICRO_VERSION;

void cgrade_check_forget_tests(void)
{
    counts = (struct counts){0};
}

static size_t next(size_t *count, size_t most, const char *things)
{
    if (*count == most)
        cgrade_answer_refuse("it has more than %zu %s", most, things);
    return (*count)++;
}

static void add_member(struct member **list, void *item)
{
    while (*list && (*list)->item != item)
        list = &(*list)->next;
    if (*list || !item)
        return;
    *list = &members[next(&counts.members, MOST_MEMBERS, "suites and TCases")];
    **list = (struct member){item, NULL};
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

void tcase_set_tags(TCase *tc, const char *tags)
{
    snprintf(tc->tags, sizeof tc->tags, "%s", tags ? tags : "");
}

void tcase_set_timeout(TCase *tc, double timeout)
{
    tc->timeout = timeout;
}

void suite_add_tcase(Suite *s, TCase *tc)
{
    if (s)
        add_member(&s->tcases, tc);
}

int suite_tcase(Suite *s, const char *tcname)
{
    for (const struct member *it = s ? s->tcases : NULL; it; it = it->next)
        if (strcmp(((const TCase *)it->item)->name, tcname) == 0)
            return 1;
    return 0;
}

void _tcase_add_test(TCase *tc, const TTest *ttest, int _signal, int allowed_exit_value, int start,
                     int end)
{
    if (!tc || !ttest)
        return;

    struct test *test = &tests[next(&counts.tests, MOST_TESTS, "tests")];
    *test = (struct test){.tcase = tc,
                          .code = ttest,
                          .start = start,
                          .end = end,
                          .signal_number = _signal,
                          .must_exit = allowed_exit_value != 0,
                          .status = allowed_exit_value & (EXIT_TEST_MARK - 1)};
    *(tc->last ? &tc->last->next : &tc->first) = test;
    tc->last = test;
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
    add_member(&sr->suites, s);
}

SRunner *srunner_create(Suite *s)
{
    SRunner *runner = &runners[next(&counts.runners, MOST_SUITES, "runners")];

    *runner = (SRunner){.fork_status = CK_FORK_GETENV};
    srunner_add_suite(runner, s);
    return runner;
}

void cgrade_check_name_test(const struct test *test, char *name, size_t size)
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

void cgrade_check_set_up(const struct fixtures *fixtures)
{
    for (size_t i = 0; i < fixtures->count; i++)
        if (fixtures->setups[i])
            fixtures->setups[i]();
}

void cgrade_check_tear_down(const struct fixtures *fixtures)
{
    for (size_t i = fixtures->count; i > 0; i--)
        if (fixtures->teardowns[i - 1])
            fixtures->teardowns[i - 1]();
}
