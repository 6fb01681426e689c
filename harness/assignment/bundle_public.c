#include <string.h>

#include "assignment/bundle_index.h"
#include "model/unit_case.h"

/* The tests are one file, which would give the hidden ones away. */
static bool hides_a_test(const struct suite *suite)
{
    for (size_t i = 0; i < suite->count; i++)
        if (suite->cases[i].hidden && is_unit_case(&suite->cases[i]))
            return true;
    return false;
}

static bool has_group(const struct suite *suite, const char *group)
{
    for (size_t i = 0; i < suite->count; i++)
        if (strcmp(suite->cases[i].group, group) == 0)
            return true;
    return false;
}

/* A prompt that only hidden cases have could tell something of them. */
static bool is_in_an_output(const struct suite *suite, const char *prompt)
{
    for (size_t i = 0; i < suite->count; i++)
        if (bytes_find(buf_bytes(&suite->cases[i].expected.text), prompt))
            return true;
    return false;
}

/* Where only hidden cases earn points, the visible ones stand in for them. */
static void ensure_points(struct assignment *shown, tenths left)
{
    if (assignment_case_points(shown) > 0)
        return;
    for (size_t i = 0; i < shown->group_count; i++) {
        shown->groups[i].points = left / (tenths)(shown->group_count - i);
        left -= shown->groups[i].points;
    }
}

void bundle_public_part(const struct assignment *assignment, struct assignment *shown)
{
    bool without_tests = hides_a_test(&assignment->suite);

    *shown = *assignment;
    shown->suite = (struct suite){0};
    shown->groups = NULL;
    shown->group_count = 0;
    if (without_tests)
        shown->tests = (struct files){0};
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (!(without_tests && is_unit_case(test)) &&
            (assignment_case_is_public(assignment, test) ||
             (!test->hidden && bundle_can_make_again(assignment, test))))
            *APPEND(shown->suite.cases, shown->suite.count) = *test;
    }
    for (size_t i = 0; i < assignment->group_count; i++)
        if (has_group(&shown->suite, assignment->groups[i].name))
            *APPEND(shown->groups, shown->group_count) = assignment->groups[i];
    shown->prompts = (struct strlist){0};
    for (size_t i = 0; i < assignment->prompts.count; i++)
        if (is_in_an_output(&shown->suite, assignment->prompts.items[i]))
            strlist_add(&shown->prompts, assignment->prompts.items[i]);
    ensure_points(shown, assignment_case_points(assignment));
}

bool bundle_can_make_again(const struct assignment *assignment, const struct test_case *test)
{
    return assignment_knows_answers(assignment) && !test->path && !is_unit_case(test);
}
