#include "assignment/cases/review.h"

static bool generator_ignores_seed(const struct assignment *assignment)
{
    const struct test_case *first = NULL;
    size_t count = 0;

    for (size_t i = 0; assignment->generator && i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->named || test->path)
            continue;
        first = first ? first : test;
        if (!bytes_equal(buf_bytes(&first->input.text), buf_bytes(&test->input.text)))
            return false;
        count++;
    }
    return count > 1;
}

void review_complete_suite(struct assignment *assignment)
{
    if (generator_ignores_seed(assignment))
        strlist_add(&assignment->warnings, "the generator printed the same input for every seed; "
                                           "it gets the seed as its last argument");
}
