#include "audit/audit.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "reference/exercise.h"

enum { DEFAULT_MUTANTS = 500, MOST_MUTANTS = 5000, MOST_JOBS = 256 };

static int run(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    struct audit_request request = {
        .assignment = &assignment,
        .cases_dir = argument(args, "cases"),
        .with_examples = !argument(args, "no-examples"),
        .most_mutants = DEFAULT_MUTANTS,
        .judge = setup_judge_options(args),
    };

    if (setup_wants_json(args, &request.as_json, err) < 0 ||
        argument_count(args, "mutants", MOST_MUTANTS, &request.most_mutants, err) < 0 ||
        argument_count(args, "jobs", MOST_JOBS, &request.at_once, err) < 0)
        return -1;

    int status = setup_assignment(args, &assignment, err);
    if (status == 0) {
        request.kit = assignment.exercise == &built_in_exercise ? &built_in_kit : NULL;
        status = audit_run(&request, err);
    }
    assignment_release(&assignment);
    return status;
}

static const struct command_option options[] = {
    {"cases", "DIR", "audit these .in and .out files in place of the assignment's cases", 0},
    {"mutants", "N", "try at most N mutants, evenly spread (default: 500)", 0},
    {"no-examples", NULL, "try only the mutants", 0},
    {"format", "NAME", "text or json", 0},
    {"jobs", "N", "programs to judge at once (default: one for each CPU)", 'j'},
    {ISOLATE_OPTION},
    {"unconfined", NULL, "go on where files cannot be protected", 0},
    {0},
};

const struct command audit_command = {
    .name = "audit",
    .operands = "",
    .summary = "Find out whether the suite passes right programs and catches wrong ones",
    .examples = "cgrade audit\n"
                "cgrade audit --cases last-year/tests\n"
                "cgrade audit --assignment lab3 --format json\n",
    .options = options,
    .takes_assignment = true,
    .run = run,
};
