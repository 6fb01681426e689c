#include "cli/setup.h"

#include <stdio.h>
#include <stdlib.h>

#include "assignment/cases/generator.h"
#include "assignment/compare/decoys.h"
#include "assignment/compare/shown.h"
#include "assignment/load.h"
#include "assignment/parts.h"
#include "base/text.h"
#include "examine/solution.h"
#include "examine/unit_tests.h"
#include "reference/exercise.h"

int setup_load(const struct arguments *args, const struct assignment *earlier,
               struct assignment *assignment, struct error *err)
{
    struct assignment_overrides overrides = {
        .dir = argument(args, "assignment"),
        .seed = argument(args, "seed"),
        .reading = argument(args, "reading"),
        .comparison = argument(args, "compare"),
        .work = &args->operands,
        .list_tests = unit_tests_list,
        .earlier = earlier,
    };

    return assignment_load(&overrides, &built_in_exercise, assignment, err);
}

int setup_prove(struct assignment *assignment, struct error *err)
{
    const struct strlist *warnings = &assignment->warnings;

    if (assignment->is_bundle)
        return 0;
    if (shown_settle(assignment, err) < 0 || decoys_try(assignment, err) < 0)
        return -1;
    generator_review(assignment);
    for (size_t i = 0; i < warnings->count; i++) {
        char *text = text_printable_line(bytes_of(warnings->items[i]), SIZE_MAX);
        if (assignment->part)
            replace_printf(&text, "in the part '%s': %s", assignment->part, text);
        fprintf(stderr, "cgrade: warning: %s\n", text);
        free(text);
    }
    return 0;
}

int setup_complete(struct assignment *assignment, struct error *err)
{
    struct assignment *part;

    for (size_t i = 0; (part = assignment_part(assignment, i)); i++)
        if (solution_complete(part, err) < 0 || setup_prove(part, err) < 0)
            return parts_blame(part, err);
    return 0;
}

int setup_assignment(const struct arguments *args, struct assignment *assignment, struct error *err)
{
    const char *part = argument(args, "part");

    if (setup_load(args, NULL, assignment, err) < 0 ||
        (part && parts_keep_one(assignment, part, err) < 0))
        return -1;
    return setup_complete(assignment, err);
}

struct judge_options setup_judge_options(const struct arguments *args)
{
    return (struct judge_options){.isolate = argument(args, "isolate"),
                                  .allow_unconfined = argument(args, "unconfined"),
                                  .hint = argument(args, "hint")};
}

int setup_wants_json(const struct arguments *args, bool *as_json, struct error *err)
{
    const char *format = argument(args, "format");

    *as_json = format && strcmp(format, "json") == 0;
    if (format && !*as_json && strcmp(format, "text") != 0)
        return fail_input(err, "--format takes text or json, not '%s'", format);
    return 0;
}

bool setup_is_run_by_starter(void)
{
    return getenv("CGRADE_STARTER") != NULL;
}
