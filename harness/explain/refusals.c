/* Calls that we refused. They are named as our rule, and never as a mistake in the program. */
#include "explain/parts.h"

#include <stdlib.h>

static bool is_alike(const struct case_result *a, const struct case_result *b)
{
    return a->refusal.call == b->refusal.call && a->end == b->end;
}

/* Its example is the first case that students can see, if there is one. */
static void add_lost_cases(const struct evidence *evidence, const struct case_result *like,
                           struct findings *findings)
{
    const struct suite *suite = &evidence->assignment->suite;
    size_t count = 0, shown = 0;

    for (size_t i = 0; i < suite->count; i++)
        if (is_alike(&evidence->results[i], like) &&
            (count++ == 0 || (suite->cases[shown].hidden && !suite->cases[i].hidden)))
            shown = i;

    char *rule = blocked_call_describe(like->refusal.call);
    struct finding *finding = explain_add(
        findings, FINDING_BLOCKED_CALL,
        like->refusal.weight == REFUSED_FILE
            ? "Use a file name with no folder in front. If the exercise needs that file, tell your "
              "instructor."
            : "Do without the call, though it may work on your own machine. If the exercise needs "
              "it, tell your instructor.",
        "%s. So your program could not be judged %s", rule, on_cases(evidence, count).text);

    finding->count = count;
    finding->of_refusal = true;
    finding->place = evidence->results[shown].refused_at;
    explain_with_example(
        evidence, &(struct example){.case_index = shown, .test = suite->cases[shown]}, "", finding);
    free(rule);
}

static void add_note(const struct evidence *evidence, const struct case_result *result,
                     struct findings *findings)
{
    /* The advice on Windows' commands says it better. A warning would have the compiler's words. */
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *it = &findings->items[i];

        if (result->refusal.weight == REFUSED_DECORATION && it->kind == FINDING_NOTE && it->hint &&
            !it->detail && it->place.line && place_same_line(&it->place, &result->refused_at))
            return;
    }

    char *rule = result->refusal.call
                     ? blocked_call_describe(result->refusal.call)
                     : xasprintf("a block was larger than the memory limit of %u MB",
                                 evidence->assignment->limits.memory_mb);
    struct finding *note = findings_add(findings, FINDING_NOTE, rule);

    append_printf(&note->message, ". So the call did nothing");
    note->of_refusal = result->refusal.weight != REFUSED_DECORATION;
    note->place = result->refused_at;
}

static bool is_worth_telling(const struct case_result *result)
{
    if (result->refusal.weight == REFUSED_BLOCK)
        return result->end == END_EXITED && refusal_is_of_likely_block(&result->refusal);
    return result->refusal.weight != REFUSED_NOTHING;
}

void explain_refusals(const struct evidence *evidence, struct findings *findings)
{
    bool lost_cases[BLOCKED_CALL_COUNT] = {0}, is_noted[BLOCKED_CALL_COUNT][2] = {0};
    const struct case_result *end = evidence->results + evidence->assignment->suite.count;

    for (const struct case_result *it = evidence->results; it < end; it++) {
        if (it->end != END_BLOCKED || lost_cases[it->refusal.call])
            continue;
        lost_cases[it->refusal.call] = true;
        add_lost_cases(evidence, it, findings);
    }
    for (const struct case_result *it = evidence->results; it < end; it++) {
        bool *noted = &is_noted[it->refusal.call][it->refusal.weight == REFUSED_DECORATION];

        if (!is_worth_telling(it) || lost_cases[it->refusal.call] || *noted)
            continue;
        *noted = true;
        add_note(evidence, it, findings);
    }
}
