#include "audit/suites.h"

#include "assignment/cases/case_files.h"

static char group_name[] = "cases";

static struct suite *start(const struct assignment *assignment, struct audit_suite *suite)
{
    suite->group = (struct group){.name = group_name, .points = assignment_max_score(assignment)};
    suite->assignment = *assignment;
    suite->assignment.groups = &suite->group;
    suite->assignment.group_count = 1;
    suite->assignment.hand_group_count = 0;
    suite->assignment.suite = (struct suite){0};
    return &suite->assignment.suite;
}

int audit_suite_from_files(const struct assignment *assignment, const char *dir,
                           struct audit_suite *suite, struct error *err)
{
    struct suite *cases = start(assignment, suite);

    if (case_files_read(
            &(struct case_search){dir, &(struct assignment){0}, .plan = &(struct suite_plan){0}},
            cases, err) < 0)
        return -1;
    if (cases->count == 0)
        return fail_input(err, "there are no cases below '%s': add NAME.in and NAME.out files",
                          dir);
    for (struct test_case *test = cases->cases; test < cases->cases + cases->count; test++) {
        if (assignment_tidy_input(assignment, test, err) < 0)
            return fail_input(err, "'%s' is not a valid input: %s", test->path, err->message);
        replace_string(&test->group, xstrdup(group_name));
        test->named = true;
        /* The file's answer is the only one that this suite accepts. */
        buf_add(&test->other_answer, buf_bytes(&test->expected.text));
    }
    return 0;
}

static struct test_case *add_copy(struct suite *cases, const char *prefix,
                                  const struct test_case *model)
{
    struct test_case *test = APPEND(cases->cases, cases->count);

    *test = test_case_copy(model);
    replace_printf(&test->name, "%s%s", prefix, model->name);
    replace_string(&test->group, xstrdup(group_name));
    test->hidden = false;
    return test;
}

void audit_suite_further(const struct assignment *assignment, const struct exercise_kit *kit,
                         bool with_own_cases, struct audit_suite *suite)
{
    struct suite *cases = start(assignment, suite), exhaustive = {0};

    for (size_t i = 0; with_own_cases && i < assignment->suite.count; i++)
        add_copy(cases, "", &assignment->suite.cases[i]);
    if (kit && kit->generate_exhaustive)
        kit->generate_exhaustive(&exhaustive);
    for (size_t i = 0; i < exhaustive.count; i++)
        assignment_work_out(assignment, add_copy(cases, "further/", &exhaustive.cases[i]));
    suite_release(&exhaustive);
}
