/* The calls that run tests, and that ask what came of them. Each goes through the tests in Check's
 * order, and lists them, or rehearses its way to the one that is wanted. So to a `main` that gets
 * control back, every test has passed. */
#include <stdio.h>
#include <stdlib.h>

#include "compile/frameworks/check.h"

/* The runner's. */
bool cgrade_wants_earlier_files(void);

static bool is_walking;

struct selection {
    const char *suite, *tcase, *with_tags, *without_tags; /* NULL for any */
};

void cgrade_check_reset(void)
{
    cgrade_check_forget_tests();
    is_walking = false;
}

void srunner_set_fork_status(SRunner *sr, enum fork_status fstat)
{
    sr->fork_status = fstat;
}

enum fork_status srunner_fork_status(SRunner *sr)
{
    const char *asked = getenv("CK_FORK");

    if (sr->fork_status != CK_FORK_GETENV)
        return sr->fork_status;
    return asked && strcmp(asked, "no") == 0 ? CK_NOFORK : CK_FORK;
}

static bool has_any_tag(const TCase *tcase, const char *tags)
{
    for (size_t len; (len = strcspn(tags += strspn(tags, " "), " ")); tags += len)
        for (const char *own = tcase->tags; *own; own += strcspn(own, " "), own += strspn(own, " "))
            if (strcspn(own, " ") == len && strncmp(own, tags, len) == 0)
                return true;
    return false;
}

static bool is_selected(const struct selection *selection, const Suite *suite, const TCase *tcase)
{
    return (!selection->suite || strcmp(selection->suite, suite->name) == 0) &&
           (!selection->tcase || strcmp(selection->tcase, tcase->name) == 0) &&
           (!selection->with_tags || has_any_tag(tcase, selection->with_tags)) &&
           (!selection->without_tags || !has_any_tag(tcase, selection->without_tags));
}

static void name_turn(const struct test *test, int iteration, char *name, size_t size)
{
    cgrade_check_name_test(test, name, size);
    if (test->start != 0 || test->end != 1)
        snprintf(name + strlen(name), size - strlen(name), "-%d", iteration);
}

static bool is_wanted(const struct test *test, int iteration)
{
    char name[4 * LONGEST_NAME];

    if (!strstr(cgrade_wanted_test, test->code->name))
        return false;
    name_turn(test, iteration, name, sizeof name);
    return strcmp(name, cgrade_wanted_test) == 0;
}

static void list_turn(const struct turn *turn)
{
    const struct test *test = turn->test;
    char name[4 * LONGEST_NAME];

    name_turn(test, turn->iteration, name, sizeof name);
    if (turn->shares_process && (test->signal_number || test->must_exit))
        cgrade_answer_refuse(
            "%s expects %s, which Check cannot test under CK_NOFORK; give it a runner that forks",
            name, test->must_exit ? "an exit" : "a signal");
    cgrade_answer_list(test->tcase->name, name);
    if (turn->ends_tcase && test->tcase->timeout > 0 && !turn->shares_process)
        cgrade_answer_timeout(test->tcase->timeout);
}

static void walk_tcase(SRunner *runner, const TCase *tcase, bool is_last)
{
    struct turn turn = {.shares_process = srunner_fork_status(runner) == CK_NOFORK};
    bool rehearses = cgrade_wanted_test && (turn.shares_process || cgrade_wants_earlier_files());
    enum { UNTRIED, READY, FAILED } fixture = UNTRIED;

    for (turn.test = tcase->first; turn.test; turn.test = turn.test->next) {
        for (turn.iteration = turn.test->start; turn.iteration < turn.test->end; turn.iteration++) {
            turn.ends_tcase = !turn.test->next && turn.iteration == turn.test->end - 1;
            turn.ends_run = turn.ends_tcase && is_last;
            runner->tests_run++;
            if (!cgrade_wanted_test)
                list_turn(&turn);
            else if (is_wanted(turn.test, turn.iteration))
                cgrade_check_run(&turn, fixture == READY);
            if (rehearses && fixture == UNTRIED)
                fixture = cgrade_check_rehearse_setup(&tcase->unchecked) ? READY : FAILED;
            if (rehearses && fixture == READY)
                cgrade_check_rehearse(&turn);
        }
    }
    /* Even a runner that forks has these in its own process, where later tests meet their work. */
    if (cgrade_wanted_test && fixture == UNTRIED)
        fixture = cgrade_check_rehearse_setup(&tcase->unchecked) ? READY : FAILED;
    if (fixture == READY)
        cgrade_check_rehearse_teardown(&tcase->unchecked);
}

static const char *or_variable(const char *given, const char *name)
{
    return given ? given : getenv(name);
}

void srunner_run_tagged(SRunner *sr, const char *sname, const char *tcname,
                        const char *include_tags, const char *exclude_tags,
                        enum print_output print_mode)
{
    struct selection selection = {
        or_variable(sname, "CK_RUN_SUITE"), or_variable(tcname, "CK_RUN_CASE"),
        or_variable(include_tags, "CK_INCLUDE_TAGS"), or_variable(exclude_tags, "CK_EXCLUDE_TAGS")};
    const TCase *previous = NULL;

    (void)print_mode;
    /* Or the student's code could add and run a test of the wanted name. */
    if (is_walking || !sr)
        return;
    is_walking = true;
    for (const struct member *suite = sr->suites; suite; suite = suite->next) {
        for (const struct member *it = ((Suite *)suite->item)->tcases; it; it = it->next) {
            if (!is_selected(&selection, suite->item, it->item))
                continue;
            if (previous)
                walk_tcase(sr, previous, false);
            previous = it->item;
        }
    }
    if (previous)
        walk_tcase(sr, previous, true);
    cgrade_finish_rehearsals();
    is_walking = false;
}

void srunner_run(SRunner *sr, const char *sname, const char *tcname, enum print_output print_mode)
{
    srunner_run_tagged(sr, sname, tcname, NULL, NULL, print_mode);
}

void srunner_run_all(SRunner *sr, enum print_output print_mode)
{
    srunner_run(sr, NULL, NULL, print_mode);
}

int srunner_ntests_run(SRunner *sr)
{
    return sr->tests_run;
}

/* The caller frees these two, as it would Check's. */
TestResult **srunner_results(SRunner *sr)
{
    TestResult **results = calloc((size_t)sr->tests_run + 1, sizeof(TestResult *));

    /* All say the same, so any address will do. */
    for (int i = 0; results && i < sr->tests_run; i++)
        results[i] = (TestResult *)sr;
    return results;
}

TestResult **srunner_failures(SRunner *sr)
{
    (void)sr;
    return calloc(1, sizeof(TestResult *));
}

#define ANSWER(type, name, value)                                                                  \
    type name(TestResult *tr)                                                                      \
    {                                                                                              \
        (void)tr;                                                                                  \
        return value;                                                                              \
    }

ANSWER(int, tr_rtype, CK_PASS)
ANSWER(enum ck_result_ctx, tr_ctx, CK_CTX_TEST)
ANSWER(const char *, tr_msg, "Passed")
ANSWER(const char *, tr_lfile, "tests")
ANSWER(const char *, tr_tcname, "tests")
