#include "cli/commands.h"

#include <stdint.h>

#include "cli/class_setup.h"
#include "reference/exercise.h"

static int run_grade(const struct arguments *args, struct error *err)
{
    const char *dir = argument(args, "out");
    struct results results;

    if (!dir)
        return fail_input(err, "say where the results go: cgrade grade PATH... --out DIR");

    int result = results_open(&results, dir, &built_in_exercise, true, err);
    if (result == 0)
        result = class_grade(&results, args, NULL, err);
    results_close(&results);
    return result;
}

static const struct command_option options[] = {
    {"out", "DIR", "the results folder: new, empty, or an earlier run's", 'o'},
    {"jobs", "N", "how many to grade at once (default: one for each CPU)", 'j'},
    {"deadline", "TIME", "when the work was due, in place of the assignment's", 0},
    {"gradebook", "FILE", "an export from the LMS, to fill in and to use as the roster", 0},
    {"column", "HEADER", "the gradebook's column for the marks", 0},
    {"id-column", "HEADER", "its column of ids, if the headers are translated", 0},
    {"name-column", "HEADER", "its column of names, likewise", 0},
    {"max-column", "HEADER", "its column of maximum marks, likewise", 0},
    {"groups", "FILE", "who is in which Canvas group: its export, or id,group rows", 0},
    {"replace-grades", NULL, "let the upload replace grades that cgrade did not write", 0},
    {"student-depth", "N", "the students are N levels below each path (0: each path is one)", 0},
    {"adjustments", "FILE", "id,points,reason rows (default: DIR/adjustments.csv); repeatable", 0},
    {"hint", NULL, "look for one small edit that mends each failing program", 0},
    {"forget", "OPTION", "drop an option that DIR remembers, such as deadline", 0},
    {"afresh", NULL, "grade again even what has not changed", 0},
    {"drop-absent", NULL, "forget students graded earlier who are not in these paths", 0},
    {ISOLATE_OPTION},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command grade_command = {
    .name = "grade",
    .operands = "[PATH...] --out DIR",
    .summary = "Grade a class from files, folders or an LMS download",
    .examples = "cgrade grade submissions/ --out results\n"
                "cgrade grade submissions.zip --out results --gradebook export.csv\n"
                "cgrade grade repos/ --out results --deadline '2026-03-02 17:00'\n"
                "cgrade grade late/alee.c --out results    # add one, with the same settings\n"
                "cgrade grade --out results                # apply new hand marks and the like\n",
    .options = options,
    .takes_assignment = true,
    .remembers_assignment = true,
    .max_operands = SIZE_MAX,
    .run = run_grade,
};
