#include "cli/setup.h"

#include "reference/exercise.h"

int setup_assignment(const struct arguments *args, struct assignment *assignment, struct error *err)
{
    struct assignment_overrides overrides = {
        .dir = argument(args, "assignment"),
        .seed = argument(args, "seed"),
        .reading = argument(args, "reading"),
        .comparison = argument(args, "compare"),
    };

    if (assignment_load(&overrides, &built_in_exercise, assignment, err) < 0)
        return -1;
    if (assignment->solution)
        return fail_input(err, "this build cannot run a `solution`");
    return 0;
}
