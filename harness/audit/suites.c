#include "audit/suites.h"

#include <stdlib.h>

#include "assignment/case_files.h"

static char group_name[] = "cases";

static struct suite *start(const struct assignment *assignment, struct audit_suite *suite)
{
    suite->group = (struct group){.name = group_name, .points = assignment_max_score(assignment)};
    suite->assignment = *assignment;
    suite->assignment.groups = &suite->group;
    suite->assignment.group_count = 1;
    suite->assignment.suite = (struct suite){0};
    return &suite->assignment.suite;
}

/* The exercise's hooks take only inputs that it has tidied. */
static int tidy(const struct exercise *exercise, struct test_case *test, struct error *err)
{
    struct buf raw = test->input.text;

    test->input.text = (struct buf){0};
    int result = exercise->tidy_input(buf_bytes(&raw), &test->input.text, err);
    buf_release(&raw);
    return result < 0 ? fail_input(err, "'%s' is not a valid input: %s", test->path, err->message)
                      : 0;
}

int audit_suite_from_files(const struct assignment *assignment, const char *dir,
                           struct audit_suite *suite, struct error *err)
{
    struct suite *cases = start(assignment, suite);

    if (case_files_read(&(struct case_search){.dir = dir}, cases, err) < 0)
        return -1;
    if (cases->count == 0)
        return fail_input(err, "there are no cases below '%s': add NAME.in and NAME.out files",
                          dir);
    for (struct test_case *test = cases->cases; test < cases->cases + cases->count; test++) {
        if (assignment->exercise->tidy_input && tidy(assignment->exercise, test, err) < 0)
            return -1;
        replace_string(&test->group, xstrdup(group_name));
        test->named = true;
        /* The file's answer is the only one that this suite accepts. */
        for (size_t reading = 1; reading < assignment_reading_count(assignment); reading++)
            buf_add(&test->expected[reading].text, buf_bytes(&test->expected[0].text));
    }
    return 0;
}

static struct test_case *add_like(struct suite *cases, const char *prefix,
                                  const struct test_case *model)
{
    char *name = xasprintf("%s%s", prefix, model->name);
    struct test_case *test = suite_add(cases, name, group_name, buf_bytes(&model->input.text));

    free(name);
    test->named = model->named;
    return test;
}

void audit_suite_further(const struct assignment *assignment, const struct exercise_kit *kit,
                         bool with_own_cases, struct audit_suite *suite)
{
    const struct suite *own = &assignment->suite;
    struct suite *cases = start(assignment, suite), exhaustive = {0};
    size_t readings = assignment_reading_count(assignment);

    for (size_t i = 0; with_own_cases && i < own->count; i++) {
        struct test_case *test = add_like(cases, "", &own->cases[i]);

        for (size_t reading = 0; reading < readings; reading++)
            buf_add(&test->expected[reading].text,
                    buf_bytes(&own->cases[i].expected[reading].text));
    }
    if (kit && kit->generate_exhaustive)
        kit->generate_exhaustive(&exhaustive);
    for (size_t i = 0; i < exhaustive.count; i++) {
        struct test_case *test = add_like(cases, "further/", &exhaustive.cases[i]);

        for (size_t reading = 0; reading < readings; reading++)
            assignment->exercise->expected_output(buf_bytes(&test->input.text), reading,
                                                  &test->expected[reading].text);
    }
    suite_release(&exhaustive);
}

void audit_suite_release(struct audit_suite *suite)
{
    suite_release(&suite->assignment.suite);
}
