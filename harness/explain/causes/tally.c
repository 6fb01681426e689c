#include "explain/causes/tally.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/parts.h"

enum { MOST_NAMED = 3, MOST_BYTES_COMPARED = 256 << 10, COST_OF_A_CASE = 2 << 10 };

bool tally_is_believable(const struct evidence *evidence, const struct tally *tally)
{
    enum slip_trust trust = slips_trust(&tally->slips);

    if (!tally->slips.complete)
        return false;
    return trust >= SLIP_PLAIN || (tally->covered * 2 > tally->failing - tally->skipped &&
                                   (trust == SLIP_PATTERN || tally->covered > 1 ||
                                    evidence->assignment->suite.count == 1));
}

static void note_other(struct tally *tally, const struct test_case *test, const struct slips *slips)
{
    const char *what = slips->rest;

    for (size_t i = slips->count; slips->complete && i--;)
        if (!tally->slips.of[slips->kinds[i]].what)
            what = slips->of[slips->kinds[i]].what;
    if (!what || test->hidden || (tally->other && tally->other_size <= test->input.text.len))
        return;

    char *name = text_printable_line(bytes_of(test->name), SIZE_MAX);
    replace_printf(&tally->other, "In the case '%s', %s", name, what);
    tally->line_breaks_hint = slips->of[SLIP_LINE_BREAKS].hint;
    tally->other_size = test->input.text.len;
    free(name);
}

struct tally tally_take(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t failing)
{
    const struct assignment *assignment = evidence->assignment;
    struct slip_scene scene = slip_scene_of(assignment, evidence->files, &example->outcome.output);
    struct buf expected = {0}, actual = {0};
    size_t compared = 0;

    scene.print_before = example->printed_before.scene.place;
    compare_texts_to_show(assignment, &example->test, &example->outcome.output, &expected, &actual);
    struct slip_case shown = {buf_bytes(&example->test.input.text), buf_bytes(&expected),
                              buf_bytes(&actual), buf_bytes(&example->outcome.output.errors)};
    struct tally tally = {.slips = slips_find(&scene, &shown),
                          .total = assignment->suite.count,
                          .failing = failing,
                          .covered = 1};

    for (size_t i = 0; tally.slips.complete && i < assignment->suite.count; i++) {
        const struct case_result *result = &evidence->results[i];

        if (i == example->case_index || !case_matches(evidence, i, match) ||
            result->compared.part != PART_TEXT)
            continue;
        /* Only the example's stderr is kept. */
        if (result->output.len < result->output_len || compared > MOST_BYTES_COMPARED ||
            tally.slips.of[SLIP_ON_STDERR].what) {
            tally.skipped++;
            continue;
        }
        struct slip_case seen = cause_case_at(evidence, i);
        struct slips slips = slips_find(&scene, &seen);

        compared += COST_OF_A_CASE + seen.expected.len + seen.actual.len;
        if (slips_cover(&tally.slips, &slips))
            tally.covered++;
        else
            note_other(&tally, &assignment->suite.cases[i], &slips);
        slips_release(&slips);
    }
    /* If the last slip may be chance, those before it still stand. */
    if (tally.slips.count > 1 && tally.slips.complete && !tally_is_believable(evidence, &tally)) {
        slips_release(&tally.slips);
        tally.slips = slips_find_sure(&scene, &shown);
    }
    if (!tally_is_believable(evidence, &tally))
        replace_string(&tally.other, NULL);
    buf_release(&expected);
    buf_release(&actual);
    slip_scene_release(&scene);
    return tally;
}

static void add_reach(struct buf *clause, const struct tally *tally)
{
    bool is_whole = slips_trust(&tally->slips) == SLIP_OF_FORM;

    if (tally->slips.rest)
        buf_printf(clause, ". Apart from that, %s.", tally->slips.rest);
    else if (!tally->slips.complete)
        buf_add_string(clause, ". The rest differs too.");
    else if (tally->slips.count > MOST_NAMED)
        buf_add_string(clause, ". There are other differences too.");
    else if (tally->failing == 1)
        buf_add_string(clause, is_whole ? ". Nothing else differs." : "");
    else if (tally->covered == tally->failing)
        buf_printf(clause,
                   is_whole ? ". That kind of slip is all that is wrong in %s."
                            : ". The same kind of thing happens in %s.",
                   tally->failing == 2 ? "both" : "each of them");
    else if (tally->covered > 1)
        buf_printf(clause,
                   is_whole ? ". That kind of slip is all that is wrong in at least %zu of the %zu."
                            : ". The same kind of thing happens in at least %zu of the %zu.",
                   tally->covered, tally->failing);
    else if (!tally->skipped && !tally->other)
        buf_add_string(clause, tally->failing == 2 ? ". The other case has other differences."
                                                   : ". The other cases have other differences.");
}

/* A slip of form says how to mend it, so only a second mistake of another sort needs a step. */
static char *hint_of(const struct tally *tally)
{
    const struct slips *slips = &tally->slips;
    /* In an output of one line, a newline that each line lacks looks like the last one's. */
    const char *first = slips->kinds[0] == SLIP_FINAL_NEWLINE && tally->line_breaks_hint &&
                                strstr(slips->of[SLIP_FINAL_NEWLINE].what, "should end")
                            ? tally->line_breaks_hint
                            : slips->of[slips->kinds[0]].hint;
    /* If the spaces between the items are wrong too, it is not just the last that must go. */
    if (slips->kinds[0] == SLIP_TRAILING_SPACE && slips->of[SLIP_SPACING].what)
        first = "Print exactly the spaces or tabs (\\t) that are expected, and no others.";

    const char *then =
        slips->complete ? NULL
        : slips->rest_has_words
            ? "Then print the values alone, with no words around them, and check them."
            : "Then work out the answer by hand, and follow your code on this input.";

    for (size_t i = slips->count; --i && slips->complete;)
        if (slip_trust_of(slips->kinds[i]) < SLIP_OF_FORM)
            then = slips->of[slips->kinds[i]].hint;
    return first && then && then != first ? xasprintf("%s %s", first, then) : xstrdup(first);
}

bool cause_from_slips(const struct tally *tally, struct cause *cause)
{
    const struct slips *slips = &tally->slips;
    /* A memory fault does not make the same pattern on every case. */
    bool is_proof =
        slips_trust(slips) == SLIP_OF_FORM ||
        (slips_trust(slips) == SLIP_PATTERN && tally->covered == tally->total && tally->total > 2);
    struct buf clause = {0};

    if (slips->count == 0)
        return false;
    if (slips->complete && tally->covered == 1 && tally->failing > 1 && !tally->skipped)
        buf_add_string(&clause, "in the example, ");
    for (size_t i = 0; i < slips->count && i < MOST_NAMED; i++)
        buf_printf(&clause, "%s%s", i ? "; and " : "", slips->of[slips->kinds[i]].what);
    add_reach(&clause, tally);
    *cause = (struct cause){.id = slips->complete ? slip_id(slips->kinds[0]) : NULL,
                            .clause = buf_detach(&clause),
                            .other = xstrdup(tally->other),
                            .hint = hint_of(tally),
                            .place = slips->place,
                            .proved = slips->complete && is_proof ? tally->covered : 0};
    return true;
}

void tally_release(struct tally *tally)
{
    free(tally->other);
    slips_release(&tally->slips);
    *tally = (struct tally){0};
}
