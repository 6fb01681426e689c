/* Which finding comes first, and what else is known that explains it. */
#include "explain/parts.h"

#include <stdlib.h>

#include "source/signatures.h"

/* A memory fault can cause any symptom, so it leads unless most failures are proved to come from
 * something else. */
static int rank_of(const struct finding *finding, bool output_leads)
{
    static const int ranks[FINDING_KIND_COUNT] = {
        [FINDING_COMPILE_ERROR] = 0, [FINDING_OUT_OF_BOUNDS] = 2,
        [FINDING_UNINITIALISED] = 2, [FINDING_UNDEFINED_BEHAVIOUR] = 3,
        [FINDING_CRASH] = 4,         [FINDING_TIMEOUT] = 4,
        [FINDING_OUTPUT_LIMIT] = 4,  [FINDING_MEMORY_LIMIT] = 4,
        [FINDING_WRONG_OUTPUT] = 5,  [FINDING_LEAK] = 6,
        [FINDING_FUNCTION] = 7,      [FINDING_RULE] = 7,
        [FINDING_BLOCKED_CALL] = 1,  [FINDING_NOTE] = 8};

    return (finding->proved && !finding->public_form) ||
                   (output_leads && finding->kind == FINDING_WRONG_OUTPUT)
               ? 1
               : ranks[finding->kind];
}

static void move_up(struct finding *finding, struct finding *to)
{
    struct finding moved = *finding;

    memmove(to + 1, to, (size_t)(finding - to) * sizeof moved);
    *to = moved;
}

static void put_in_order(struct findings *findings, bool output_leads)
{
    for (size_t i = 1; i < findings->count; i++) {
        struct finding *next = &findings->items[i], *to = findings->items;

        while (to < next && rank_of(to, output_leads) <= rank_of(next, output_leads))
            to++;
        move_up(next, to);
    }
}

/* What is left unset by an empty input cannot be why the answer to another is wrong. */
static void lead_with_wider_failure(const struct evidence *evidence, struct findings *findings)
{
    const struct finding *lead = findings->items;
    struct finding *wrong = findings_find(findings, FINDING_WRONG_OUTPUT);

    if (wrong && !wrong->public_form && lead->kind == FINDING_UNINITIALISED && lead->input &&
        !lead->input[0] && evidence->examples.wrong_answer.test.input.text.len && !wrong->only_text)
        move_up(wrong, findings->items);
}

/* A warning about the very line that fails is the best advice there is, short of a proof. Either
 * way it need not be a note as well. */
static void take_in_warning(struct findings *findings)
{
    struct finding *lead = findings->items;

    for (size_t i = 1; i < findings->count && lead->kind != FINDING_NOTE && lead->place.line &&
                       !lead->public_form;
         i++) {
        struct finding *note = &findings->items[i];

        if (note->kind != FINDING_NOTE || !note->detail || !note->hint ||
            !place_same_line(&note->place, &lead->place) || lead->only_text)
            continue;
        if (!lead->proved &&
            !(lead->kind == FINDING_UNINITIALISED && strstr(note->detail, "uninitialized")))
            replace_printf(&lead->hint, "The compiler warns about this line: %s. %s", note->message,
                           note->hint);
        finding_release(note);
        memmove(note, note + 1, (--findings->count - i) * sizeof *note);
        return;
    }
}

/* Nothing else is worth trying while the course's code calls a function with the wrong types. */
static void advise_from_signature(const struct evidence *evidence, struct findings *findings)
{
    const struct assignment *assignment = evidence->assignment;
    const struct files *course[] = {&assignment->provided, &assignment->driver, &assignment->tests};
    struct signature_clash clash = {0};

    if (findings->count == 0 || findings->items->kind == FINDING_NOTE)
        return;
    for (size_t i = 0; i < COUNT_OF(course) && !clash.declaration; i++)
        clash = signatures_find_clash(evidence->files, course[i]);
    for (struct finding *lead = findings->items; lead && clash.declaration;
         lead = lead->public_form)
        replace_printf(&lead->hint,
                       "The course's %s declares `%s`, and your function at %s:%zu has other "
                       "types. Give it exactly those.",
                       clash.declared_in, clash.declaration, clash.defined.file,
                       clash.defined.line);
    free(clash.declaration);
}

void explain_lead(const struct evidence *evidence, bool output_leads, struct findings *findings)
{
    put_in_order(findings, output_leads);
    lead_with_wider_failure(evidence, findings);
    if (!evidence->results)
        return;
    take_in_warning(findings);
    advise_from_signature(evidence, findings);
}
