#include "cli/commands.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/text.h"
#include "cli/class_setup.h"
#include "grade/records.h"
#include "grade/staff/repairs.h"
#include "grade/store/store.h"

/* Of a sheet, it is the part that the record's hint is for, or a copy of every part. */
static int start_repair(struct results *results, struct student *student, bool copy,
                        struct strlist *notes, struct error *err)
{
    struct graded graded;
    int result = records_build(results, student, &graded, err);
    bool has_parts = result == 0 && graded.parts && graded.files.count;

    if (result == 0 && !has_parts)
        result = repairs_start(results, student, &student->counted, copy, notes, err);
    for (size_t i = 0; result == 0 && has_parts && i < graded.assignment->part_count; i++)
        if (key_is_set(graded.parts[i].source) &&
            (copy || !graded.record.hint.place.line || i == graded.record.hinted_part))
            result = repairs_start(results, student, &graded.parts[i], copy, notes, err);
    graded_release(&graded);
    return result;
}

static int start_repairs(struct results *results, const struct arguments *args, bool copy,
                         struct error *err)
{
    int result = 0;

    for (size_t i = 1; result == 0 && i < args->operands.count; i++) {
        struct student *student = ledger_find_named(&results->ledger, args->operands.items[i], err);
        struct strlist notes = {0};

        result = student ? start_repair(results, student, copy, &notes, err) : -1;
        for (size_t n = 0; n < notes.count; n++) {
            char *shown = text_printable_line(bytes_of(notes.items[n]), SIZE_MAX);

            puts(shown);
            free(shown);
        }
        strlist_release(&notes);
    }
    fflush(stdout);
    return result;
}

static void say_next_step(const char *dir)
{
    struct buf word = {0};

    text_add_shell_word(&word, dir);
    printf("Once it is mended, run `cgrade grade --out %s`.\n", buf_string(&word));
    buf_release(&word);
}

static int run_repair(const struct arguments *args, struct error *err)
{
    const struct arguments no_paths = {.names = args->names, .values = args->values};
    bool copy = argument(args, "copy") != NULL;
    struct results results;
    int result = class_open(&results, args->operands.items[0], true, err);

    if (result == 0)
        result = start_repairs(&results, args, copy, err);
    if (result == 0 && copy)
        say_next_step(args->operands.items[0]);
    else if (result == 0)
        result = class_grade(&results, &no_paths, NULL, err);
    results_close(&results);
    return result;
}

static const struct command_option options[] = {
    {"copy", NULL, "only put their files in DIR/" REPAIRS_FOLDER ", to be mended by hand", 0},
    {"unconfined", NULL, "go on even where this machine cannot protect files", 0},
    {0},
};

const struct command repair_command = {
    .name = "repair",
    .operands = "DIR STUDENT...",
    .summary = "Accept the edit that `grade --hint` found, and update the marks",
    .examples = "cgrade repair results alee\n"
                "cgrade repair results 'Ana Lee' --copy\n",
    .options = options,
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .run = run_repair,
};
