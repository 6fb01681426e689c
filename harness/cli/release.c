#include "cli/commands.h"

#include <stdint.h>
#include <stdlib.h>

#include "cli/class_setup.h"
#include "grade/holds.h"
#include "grade/records.h"

static int release_one(struct results *results, struct student *student, struct strlist *released,
                       struct error *err)
{
    struct graded graded;
    int result = records_build(results, student, &graded, err);

    if (result == 0 && graded.holds.count) {
        holds_release(student, &graded);
        strlist_add(released, student->id);
    }
    graded_release(&graded);
    return result;
}

/* What is released is what the last run showed, so a hold that the next one finds stays. */
static int release(struct results *results, const struct arguments *args, struct error *err)
{
    const struct arguments no_paths = {.names = args->names, .values = args->values};
    const struct ledger *ledger = &results->ledger;
    size_t count = argument(args, "all") ? ledger->count : args->operands.count - 1;
    struct strlist released = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < count; i++) {
        struct student *student = argument(args, "all")
                                      ? ledger->students[i]
                                      : ledger_find_named(ledger, args->operands.items[i + 1], err);

        result = student ? release_one(results, student, &released, err) : -1;
    }
    char *note = remark_listing("Released, until their work changes", &released);
    if (result == 0)
        result = class_grade(results, &no_paths,
                             released.count ? note : "None of those marks was held.", err);
    free(note);
    strlist_release(&released);
    return result;
}

static int run_release(const struct arguments *args, struct error *err)
{
    struct results results;

    if ((argument(args, "all") != NULL) == (args->operands.count > 1))
        return fail_input(err, "name the students, or give --all: cgrade release DIR STUDENT...");

    int result = class_open(&results, args->operands.items[0], true, err);
    if (result == 0)
        result = release(&results, args, err);
    results_close(&results);
    return result;
}

static const struct command_option options[] = {
    {"all", NULL, "release every mark that is held", 0},
    {"replace-grades", NULL, "let the upload replace grades that cgrade did not write", 0},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command release_command = {
    .name = "release",
    .operands = "DIR [STUDENT...]",
    .summary = "Let held marks go up, until those students' work changes",
    .examples = "cgrade release results alee 'Bo Wu'\n"
                "cgrade release results --all\n",
    .options = options,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_release,
};
