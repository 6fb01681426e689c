#include "judge/refusals.h"

#include <stdlib.h>

#include "base/text.h"
#include "compile/flags.h"

static void put_down_to(enum case_end end, struct case_result *result)
{
    struct case_result kept = {.end = end, .cpu_us = result->cpu_us, .refusal = result->refusal};

    case_result_release(result);
    *result = kept;
}

void refusal_settle(struct case_result *result, bool is_right_on_success)
{
    bool is_right = case_has_answer(result);

    switch (result->refusal.weight) {
    case REFUSED_NOTHING:
    case REFUSED_DECORATION:
    case REFUSED_GOING_ON:
        break;
    case REFUSED_BLOCK:
        /* Where NULL was to be expected, a wrong way of saying so is the program's own. */
        if (result->end == END_CRASHED ||
            (!is_right && refusal_is_of_likely_block(&result->refusal)))
            put_down_to(END_MEMORY_LIMIT, result);
        break;
    case REFUSED_FILE:
    case REFUSED_EFFECT:
        if (!is_right || (result->refusal.weight == REFUSED_EFFECT && !is_right_on_success))
            put_down_to(END_BLOCKED, result);
        break;
    }
}

static bool is_courses_call(const struct program *program, const struct case_result *result)
{
    const struct assignment *assignment = program->build->assignment;
    bool has_code =
        assignment->provided.count || assignment->driver.count || assignment->tests.count;

    /* An optimised call may leave no frame. Only the plain program knows its own imports. */
    return has_code && !blocked_call_may_be_homework(result->refusal.call) &&
           !result->refused_at.line && program->kind == PROGRAM_PLAIN &&
           !(flags_optimise(&assignment->flags) &&
             strlist_has(&program->own_imports, blocked_call_symbol(result->refusal.call)));
}

int refusal_locate(const struct program *program, struct debug_info *info,
                   struct case_result *result, struct error *err)
{
    const struct refusal *refusal = &result->refusal;

    if (refusal->weight == REFUSED_NOTHING)
        return 0;
    if (!info->files)
        debug_info_open(program, info);
    for (size_t i = 0; i < MOST_CALLERS && refusal->callers[i] && !result->refused_at.line; i++)
        result->refused_at = debug_place_at(info, refusal->callers[i]);
    if (result->end != END_BLOCKED || !is_courses_call(program, result))
        return 0;

    const struct function *caller = debug_function_at(info, refusal->callers[0]);
    char *why = blocked_call_describe(refusal->call);
    char *name = text_printable(bytes_of(caller ? caller->name : "?"));
    (void)fail_input(
        err, "in the assignment's own function `%.60s`, %s; the course must change that call", name,
        why);
    free(name);
    free(why);
    return -1;
}
