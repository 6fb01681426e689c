#include "assignment/cases/gather.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/cases/case_files.h"
#include "assignment/compare/same_text.h"
#include "assignment/settings/value.h"
#include "base/file.h"
#include "model/unit_case.h"

/* The exercise makes the answers, and an answer that was given must be one of them. */
static int answer_file_case(const struct assignment *assignment, struct test_case *test,
                            struct error *err)
{
    const struct text_rules tokens = {.comparison = COMPARE_TOKENS};
    struct buf given = test->expected.text;
    bool agrees = test->lacks_expected;

    if (assignment_tidy_input(assignment, test, err) < 0)
        return fail_input(err, "'%s' is not a valid input: %s", test->path, err->message);
    test->expected.text = (struct buf){0};
    assignment_work_out(assignment, test);
    agrees = agrees || same_under(&tokens, buf_bytes(&given), buf_bytes(&test->expected.text)) ||
             same_under(&tokens, buf_bytes(&given), buf_bytes(&test->other_answer));
    buf_release(&given);
    if (!agrees)
        return fail_input(err,
                          "the expected output for '%s' is not the right answer; delete that "
                          "output, and cgrade works it out",
                          test->path);
    return 0;
}

/* Empties a case that is only a copy of one that is made anyway. */
static int settle_file_case(const struct assignment *assignment, const struct suite *made,
                            struct test_case *test, struct error *err)
{
    bool has_answers = assignment_knows_answers(assignment);
    const struct test_case *twin =
        suite_find(made, has_answers ? path_base(test->name) : test->name);

    test->lacks_expected &= has_answers || assignment->solution;
    if (has_answers && answer_file_case(assignment, test, err) < 0)
        return -1;
    if (twin && has_answers &&
        bytes_equal(buf_bytes(&twin->input.text), buf_bytes(&test->input.text))) {
        test_case_release(test);
        return 0;
    }
    if (twin)
        return fail_input(err, "'%s' has the name of the generated case '%s'; rename it",
                          test->path, twin->name);
    /* A generator's cases, written out by `generate` or in a package, are still bulk. */
    test->named = fnmatch(RANDOM_GROUP "-[0-9][0-9][0-9]*", test->name, 0) != 0;
    return 0;
}

static int read_file_cases(const struct suite_plan *plan, const struct strlist *work,
                           struct assignment *assignment, const struct suite *made,
                           struct suite *files, struct error *err)
{
    struct case_search search = {
        .dir = plan->cases_folder ? plan->cases_folder : assignment->dir,
        .assignment = assignment,
        .plan = plan,
        .work = work,
        .inputs_suffice = assignment->solution || assignment_knows_answers(assignment) ||
                          assignment->checker.count,
        .has_other_cases = made->count || assignment->tests.count,
        .warnings = &assignment->warnings,
    };
    int result = case_files_read(&search, files, err);

    for (size_t i = 0; result == 0 && i < files->count; i++)
        result = settle_file_case(assignment, made, &files->cases[i], err);
    if (result == 0 && !files->count && !search.has_other_cases)
        return fail_input(err, "there are no cases below '%s': add NAME.in and NAME.out files",
                          search.dir);
    return result;
}

void gather_made_cases(const struct assignment *assignment, struct suite *made)
{
    assignment->exercise->generate(
        &(struct generate_request){assignment->seed, assignment->random_count}, made);
    for (size_t i = 0; i < made->count; i++)
        assignment_work_out(assignment, &made->cases[i]);
    for (size_t number = 1; assignment->generator && number <= assignment->random_count; number++) {
        char *name = xasprintf(RANDOM_GROUP "-%03zu", number);
        struct test_case *test = suite_add(made, name, RANDOM_GROUP, bytes_of(""));

        test->awaited_number = number;
        test->lacks_expected = true;
        free(name);
    }
}

static void take_cases(struct suite *suite, struct suite *from, bool named)
{
    for (size_t i = 0; i < from->count; i++) {
        if (from->cases[i].name && from->cases[i].named == named) {
            *APPEND(suite->cases, suite->count) = from->cases[i];
            from->cases[i] = (struct test_case){0};
        }
    }
}

static bool has_same_tests(const struct assignment *a, const struct assignment *b)
{
    return files_equal(&a->tests, &b->tests) && files_equal(&a->provided, &b->provided) &&
           strlist_equal(&a->flags, &b->flags) && strcmp(a->compiler, b->compiler) == 0;
}

static int list_tests(const struct assignment_overrides *overrides,
                      const struct assignment *assignment, struct suite *tests, struct error *err)
{
    const struct assignment *earlier = overrides->earlier;

    if (!earlier || !earlier->test_list.count || !has_same_tests(earlier, assignment))
        return overrides->list_tests ? overrides->list_tests(assignment, tests, err)
                                     : fail_grader(err, "this command cannot list unit tests");
    for (size_t i = 0; i < earlier->test_list.count; i++) {
        char *line = xstrdup(earlier->test_list.items[i]), *name = line,
             *tcase = strsep(&name, "\t");

        if (name)
            unit_case_add(tests, name, tcase);
        free(line);
    }
    return 0;
}

static int add_tests(const struct assignment_overrides *overrides, struct assignment *assignment,
                     struct error *err)
{
    struct suite tests = {0};
    int result = list_tests(overrides, assignment, &tests, err);

    for (size_t i = 0; result == 0 && i < tests.count; i++) {
        const struct test_case *twin = suite_find(&assignment->suite, tests.cases[i].name);

        strlist_take(&assignment->test_list,
                     xasprintf("%s\t%s", tests.cases[i].group, tests.cases[i].name));
        if (twin)
            result = fail_input(err, "'%s' has the name of the test '%s'; rename it",
                                twin->path ? twin->path : twin->name, twin->name);
    }
    if (result == 0 && tests.count == 0)
        result = fail_input(err, "'%s' runs no tests", assignment->tests.items[0].path);
    if (result == 0)
        take_cases(&assignment->suite, &tests, true);
    suite_release(&tests);
    return result;
}

int gather_cases(const struct suite_plan *plan, const struct assignment_overrides *overrides,
                 struct assignment *assignment, struct error *err)
{
    struct suite made = {0}, files = {0};

    gather_made_cases(assignment, &made);

    int result = assignment->dir
                     ? read_file_cases(plan, overrides->work, assignment, &made, &files, err)
                     : 0;
    for (int named = 1; named >= 0; named--) {
        take_cases(&assignment->suite, &made, named);
        take_cases(&assignment->suite, &files, named);
    }
    suite_release(&files);
    suite_release(&made);
    if (result == 0 && assignment->tests.count)
        result = add_tests(overrides, assignment, err);
    return result;
}
