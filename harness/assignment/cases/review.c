#include "assignment/cases/review.h"

int review_limits(const struct assignment *assignment, struct error *err)
{
    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];
        size_t most = (size_t)assignment->limits.output_kb * 1024;

        if (test->expected.text.len > most || test->expected.errors.len > most)
            return fail_input(err,
                              "no program could pass the case '%s': its expected output is past "
                              "the limit of %u KB; raise output_kb under [limits]",
                              test->name, assignment->limits.output_kb);
    }
    return 0;
}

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
