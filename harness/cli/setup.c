#include "cli/setup.h"

#include <stdio.h>

#include "judge/solution.h"
#include "reference/exercise.h"

static bool generator_ignores_seed(const struct assignment *assignment)
{
    const struct test_case *first = NULL;
    size_t count = 0;

    for (size_t i = 0; assignment->generator && i < assignment->suite.count; i++) {
        const struct test_case *test = &assignment->suite.cases[i];

        if (test->path)
            continue;
        first = first ? first : test;
        if (!bytes_equal(buf_bytes(&first->input.text), buf_bytes(&test->input.text)))
            return false;
        count++;
    }
    return count > 1;
}

int setup_assignment(const struct arguments *args, struct assignment *assignment, struct error *err)
{
    struct assignment_overrides overrides = {
        .dir = argument(args, "assignment"),
        .seed = argument(args, "seed"),
        .reading = argument(args, "reading"),
        .comparison = argument(args, "compare"),
    };

    if (assignment_load(&overrides, &built_in_exercise, assignment, err) < 0 ||
        solution_complete(assignment, err) < 0)
        return -1;
    if (generator_ignores_seed(assignment))
        fputs("cgrade: warning: the generator printed the same input for every seed; it gets the "
              "seed as its last argument\n",
              stderr);
    return 0;
}
