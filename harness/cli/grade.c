#include "cli/commands.h"

#include <stdint.h>

#include "cli/setup.h"
#include "grade/class_run.h"
#include "reference/exercise.h"

enum { MOST_JOBS = 256 };

static int read_gradebook_options(const struct arguments *args, struct gradebook_options *options,
                                  struct error *err)
{
    *options = (struct gradebook_options){
        .path = argument(args, "gradebook"),
        .column = argument(args, "column"),
        .id_column = argument(args, "id-column"),
        .name_column = argument(args, "name-column"),
        .max_column = argument(args, "max-column"),
    };
    if (!options->path &&
        (options->column || options->id_column || options->name_column || options->max_column))
        return fail_input(err, "the options that name columns need --gradebook FILE");
    return 0;
}

static int run_grade(const struct arguments *args, struct error *err)
{
    struct assignment assignment;
    struct class_request request = {
        .assignment = &assignment,
        .paths = &args->operands,
        .dir = argument(args, "out"),
        .deadline = argument(args, "deadline"),
        .adjustments = argument(args, "adjustments"),
        .judge = {.isolate = argument(args, "isolate") != NULL,
                  .allow_unconfined = argument(args, "unconfined") != NULL},
        .afresh = argument(args, "afresh") != NULL,
        .drop_absent = argument(args, "drop-absent") != NULL,
    };

    if (!request.dir)
        return fail_input(err, "say where the results go: cgrade grade PATH... --out DIR");
    if (argument_count(args, "jobs", MOST_JOBS, &request.jobs, err) < 0 ||
        read_gradebook_options(args, &request.gradebook, err) < 0)
        return -1;

    int result = setup_assignment(args, &assignment, err);
    if (result == 0) {
        request.gradebook.source_name = assignment.sources.items[0];
        if (assignment.exercise == &built_in_exercise)
            request.starter = embedded_find(built_in_kit.starter, assignment.sources.items[0]);
        result = class_run(&request, err);
    }
    assignment_release(&assignment);
    return result;
}

static const struct command_option options[] = {
    {"out", "DIR", "the results folder: new, empty, or an earlier run's", 'o'},
    {"jobs", "N", "how many to grade at once (default: one for each CPU)", 'j'},
    {"deadline", "TIME", "flag later submissions, and grade repositories as of then", 0},
    {"gradebook", "FILE", "a Canvas or Moodle export, to fill in and to use as the roster", 0},
    {"column", "HEADER", "the gradebook's column for the marks", 0},
    {"id-column", "HEADER", "its column of ids, if the headers are translated", 0},
    {"name-column", "HEADER", "its column of names, likewise", 0},
    {"max-column", "HEADER", "its column of maximum marks, likewise", 0},
    {"adjustments", "FILE", "id,points,reason rows (default: DIR/adjustments.csv)", 0},
    {"afresh", NULL, "grade again even what has not changed", 0},
    {"drop-absent", NULL, "forget students graded earlier who are not in these paths", 0},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command grade_command = {
    .name = "grade",
    .operands = "PATH... --out DIR",
    .summary = "Grade a class from files, folders or an LMS download",
    .examples = "cgrade grade submissions/ --out results\n"
                "cgrade grade submissions.zip --out results --gradebook export.csv\n"
                "cgrade grade repos/ --out results --deadline '2026-03-02 17:00'\n"
                "cgrade grade late/alee.c --out results\n",
    .options = options,
    .takes_assignment = true,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_grade,
};
