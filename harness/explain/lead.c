/* Which finding comes first, and what else is known that explains it. */
#include "explain/parts.h"

#include <stdlib.h>

#include "explain/causes/code_causes.h"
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

    return output_leads && finding->kind == FINDING_WRONG_OUTPUT ? 1 : ranks[finding->kind];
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

static bool has_diagnosis(const struct finding *finding, const char *id)
{
    return finding->diagnosis && !finding->public_form && strcmp(finding->diagnosis, id) == 0;
}

/* A read that failed leaves a variable unset, and a fault that follows is only its echo. */
static void lead_with_failed_read(const struct evidence *evidence, struct findings *findings)
{
    const struct finding *lead = findings->items;

    for (struct finding *it = findings->items; it < findings->items + findings->count; it++) {
        bool explains_unset = lead->kind == FINDING_UNINITIALISED &&
                              !has_diagnosis(lead, "short-read") &&
                              (has_diagnosis(it, "no-line-left") ||
                               (has_diagnosis(it, "format-mismatch") &&
                                bytes_find(explain_source_line(evidence, &it->place), "scanf")));
        bool explains_overrun = lead->kind == FINDING_OUT_OF_BOUNDS &&
                                it->kind == FINDING_UNINITIALISED &&
                                has_diagnosis(it, "short-read") && lead->case_name &&
                                it->case_name && strcmp(lead->case_name, it->case_name) == 0;

        if (explains_unset || explains_overrun) {
            move_up(it, findings->items);
            return;
        }
    }
}

/* What is left unset by an empty input cannot be why the answer to another is wrong. */
static void lead_with_wider_failure(const struct evidence *evidence, struct findings *findings)
{
    const struct finding *lead = findings->items;
    struct finding *wrong = findings_find(findings, FINDING_WRONG_OUTPUT);

    if (wrong && !wrong->public_form && lead->kind == FINDING_UNINITIALISED &&
        has_diagnosis(lead, "short-read") && lead->input && !lead->input[0] &&
        evidence->examples.wrong_answer.test.input.text.len && !wrong->only_text)
        move_up(wrong, findings->items);
}

/* The compiler's warning about the very line that crashes or hangs is the best advice there is. */
static void advise_from_warning(struct findings *findings, enum finding_kind kind)
{
    struct finding *ending = findings_find(findings, kind);

    for (size_t i = 0; ending && ending->place.line && i < findings->count; i++) {
        const struct finding *note = &findings->items[i];

        if (note->kind == FINDING_NOTE && note->detail && note->hint &&
            place_same_line(&note->place, &ending->place)) {
            replace_printf(&ending->hint, "The compiler warns about this line: %s. %s",
                           note->message, note->hint);
            return;
        }
    }
}

/* A warning that has become the cause of a finding need not be a note as well. */
static void drop_repeated_warning(struct findings *findings, const struct finding *wrong)
{
    for (size_t i = 0; wrong && !wrong->public_form && i < findings->count; i++) {
        struct finding *note = &findings->items[i];

        if (note != wrong && note->kind == FINDING_NOTE && note->place.line &&
            place_same_line(&note->place, &wrong->place) && strstr(wrong->message, note->message)) {
            finding_release(note);
            memmove(note, note + 1, (--findings->count - i) * sizeof *note);
            return;
        }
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
    lead_with_failed_read(evidence, findings);
    lead_with_wider_failure(evidence, findings);
    advise_from_warning(findings, FINDING_CRASH);
    advise_from_warning(findings, FINDING_TIMEOUT);
    drop_repeated_warning(findings, findings_find(findings, FINDING_WRONG_OUTPUT));
    drop_repeated_warning(findings, findings->count ? findings->items : NULL);
    if (evidence->results)
        advise_from_signature(evidence, findings);
}
