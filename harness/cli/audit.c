#include "audit/audit.h"

#include "assignment/parts.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "reference/exercise.h"
#include <stdio.h>

enum { DEFAULT_MUTANTS = 500, MOST_MUTANTS = 5000, MOST_JOBS = 256 };

/* A sheet's JSON holds the audit of each part. */
static int audit_parts(const struct assignment *whole, struct audit_request request,
                       struct error *err)
{
    json_t *parts = json_array();
    struct buf report = {0};
    int status = EXIT_FULL_MARKS;

    for (size_t i = 0; status >= 0 && (request.assignment = assignment_part(whole, i)); i++) {
        const struct assignment *part = request.assignment;

        request.kit = part->exercise == &built_in_exercise ? &built_in_kit : NULL;
        int own = audit_run(&request, &report, err);
        status = own < 0 ? parts_blame(part, err) : status | own;
        if (own >= 0 && part->part && request.as_json) {
            json_array_append_new(parts, json_loads(report.data, 0, NULL));
            json_set_string(json_array_get(parts, i), "name", part->part);
        } else if (own >= 0) {
            if (part->part)
                printf("%s== %s ==\n", i ? "\n" : "", part->part);
            fputs(report.data, stdout);
        }
        buf_release(&report);
    }

    json_t *json = json_pack("{si ss sb so}", "schema", AUDIT_SCHEMA, "assignment", whole->title,
                             "clean", status == EXIT_FULL_MARKS, "parts", parts);
    json_append(json, true, &report);
    if (status >= 0 && json_array_size(parts))
        puts(report.data);
    json_decref(json);
    buf_release(&report);
    return status;
}

static int run(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    struct audit_request request = {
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
    if (status == 0 && request.cases_dir && assignment.part_count > 1)
        status = fail_input(err, "--cases is for one program; say which with --part NAME");
    if (status == 0)
        status = audit_parts(&assignment, request, err);
    assignment_release(&assignment);
    return status;
}

static const struct command_option options[] = {
    {"cases", "DIR", "audit these .in and .out files in place of the assignment's cases", 0},
    {PART_OPTION},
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
