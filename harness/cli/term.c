#include "cli/commands.h"

#include <stdint.h>

#include "grade/term/term.h"

static int run_term(const struct arguments *args, struct error *err)
{
    const char *out = argument(args, "out");

    if (!out)
        return fail_input(err,
                          "say where the sheet and the page go: cgrade term RESULTS... --out DIR");
    return term_write(&args->operands, out, err);
}

static const struct command_option options[] = {
    {"out", "DIR", "the folder for term.csv and term.html", 'o'},
    {0},
};

const struct command term_command = {
    .name = "term",
    .operands = "RESULTS... --out DIR",
    .summary = "Put a term's results side by side: students by assignments",
    .examples = "cgrade term results/lab1 results/lab2 results/lab3 --out term\n",
    .options = options,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_term,
};
