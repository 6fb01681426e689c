#include "explain/cause.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/compiler_advice.h"
#include "explain/explain.h"
#include "explain/fault_causes.h"
#include "explain/pattern.h"
#include "explain/pitfall_causes.h"
#include "explain/route_words.h"
#include "explain/stored_space.h"
#include "source/reading_habits.h"

enum { MOST_NAMED = 3, MOST_BYTES_COMPARED = 256 << 10, COST_OF_A_CASE = 2 << 10 };

/* The example's slips, and the failing cases that they account for. */
struct tally {
    struct slips slips;
    size_t total, failing, covered;
    size_t skipped;  /* as too long, or too many, to look at */
    bool is_partial; /* more may be covered than were counted */
    char *other;     /* what else is wrong in the smallest visible case that is not covered */
    size_t other_size;
    const char *line_breaks_hint; /* if that case has such a slip */
};

struct slip_case cause_case_at(const struct evidence *evidence, size_t index)
{
    const struct test_case *test = &evidence->assignment->suite.cases[index];

    return (struct slip_case){buf_bytes(&test->input.text),
                              buf_bytes(&test->expected[evidence->reading].text),
                              buf_bytes(&evidence->results[index].output), bytes_of("")};
}

static bool is_believable(const struct evidence *evidence, const struct tally *tally)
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
    replace_string(&tally->other, xasprintf("In the case '%s', %s", name, what));
    tally->line_breaks_hint = slips->of[SLIP_LINE_BREAKS].hint;
    tally->other_size = test->input.text.len;
    free(name);
}

static struct tally take_tally(const struct evidence *evidence, const struct example *example,
                               enum match match, size_t failing)
{
    const struct assignment *assignment = evidence->assignment;
    struct slip_scene scene =
        slip_scene_of(assignment, evidence->reading, evidence->files, &example->outcome.output);
    struct buf expected = {0}, actual = {0};
    const struct print *print = example->printed.len ? &example->printed : &example->printed_before;
    size_t compared = 0;

    scene.printing_loop = print->loop;
    scene.prints_outside_loops = print->len && !print->loop.line;
    compare_texts_to_show(assignment, &example->test, evidence->reading, &example->outcome.output,
                          &expected, &actual);
    struct slip_case shown = {buf_bytes(&example->test.input.text), buf_bytes(&expected),
                              buf_bytes(&actual), buf_bytes(&example->outcome.errors)};
    /* Where the other cases read is not kept, so their prompts can only be guessed at. */
    struct tally tally = {.slips = slips_find(&scene, &shown),
                          .total = assignment->suite.count,
                          .failing = failing,
                          .covered = 1,
                          .is_partial = assignment->ignore_prompts};

    for (size_t i = 0; tally.slips.complete && i < assignment->suite.count; i++) {
        const struct case_result *result = &evidence->results[i];

        if (i == example->case_index || !case_matches(evidence, i, match) ||
            result->compared[evidence->reading].part != PART_TEXT)
            continue;
        /* Only the example's stderr is kept. */
        if (result->output.len < result->output_len || compared > MOST_BYTES_COMPARED ||
            tally.slips.of[SLIP_ON_STDERR].what) {
            tally.is_partial = true;
            tally.skipped++;
            continue;
        }
        struct slip_case seen = cause_case_at(evidence, i);
        struct slips slips = slips_find(&scene, &seen);

        compared += COST_OF_A_CASE + seen.expected.len + seen.actual.len;
        if (slips_cover(&tally.slips, &slips))
            tally.covered++;
        else if (!assignment->ignore_prompts)
            note_other(&tally, &assignment->suite.cases[i], &slips);
        slips_release(&slips);
    }
    /* If the last slip may be chance, those before it still stand. */
    if (tally.slips.count > 1 && tally.slips.complete && !is_believable(evidence, &tally)) {
        slips_release(&tally.slips);
        tally.slips = slips_find_sure(&scene, &shown);
    }
    if (!tally.slips.complete || !is_believable(evidence, &tally))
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
                            : ". The same happens in %s.",
                   tally->failing == 2 ? "both" : "each of them");
    else if (tally->covered > 1)
        buf_printf(clause,
                   is_whole ? ". That kind of slip is all that is wrong in %s%zu of the %zu."
                            : ". The same happens in %s%zu of the %zu.",
                   tally->is_partial ? "at least " : "", tally->covered, tally->failing);
    else if (!tally->is_partial && !tally->other)
        buf_add_string(clause, tally->failing == 2 ? ". The other case has other differences."
                                                   : ". The other cases have other differences.");
    if (tally->other)
        buf_printf(clause, "%s %s.", bytes_end_with(buf_bytes(clause), ".") ? "" : ".",
                   tally->other);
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
    const char *then =
        slips->complete ? NULL
                        : "Then work out the answer by hand, and follow your code on this input.";

    for (size_t i = slips->count; --i && slips->complete;)
        if (slip_trust_of(slips->kinds[i]) < SLIP_OF_FORM)
            then = slips->of[slips->kinds[i]].hint;
    return then && then != first ? xasprintf("%s %s", first, then) : xstrdup(first);
}

static bool from_slips(const struct tally *tally, struct cause *cause)
{
    const struct slips *slips = &tally->slips;
    /* A memory fault does not make the same pattern on every case. */
    bool is_proof =
        slips_trust(slips) == SLIP_OF_FORM ||
        (slips_trust(slips) == SLIP_PATTERN && tally->covered == tally->total && tally->total > 2);
    struct buf clause = {0};

    if (slips->count == 0)
        return false;
    for (size_t i = 0; i < slips->count && i < MOST_NAMED; i++)
        buf_printf(&clause, "%s%s", i ? "; and " : "", slips->of[slips->kinds[i]].what);
    add_reach(&clause, tally);
    *cause = (struct cause){.id = slips->complete ? slip_id(slips->kinds[0]) : NULL,
                            .clause = buf_detach(&clause),
                            .hint = hint_of(tally),
                            .place = slips->place,
                            .proved = slips->complete && is_proof ? tally->covered : 0};
    return true;
}

static bool from_short_read(const struct example *example, struct cause *cause)
{
    const struct short_read *read = &example->short_read;
    struct bytes rest = bytes_slice(buf_bytes(&example->test.input.text), read->offset, SIZE_MAX);
    struct bytes next = rest;

    if (!read->place.line)
        return false;
    bytes_next_line(&rest, &next);
    char *stop = text_printable_line(next, 20);
    *cause = (struct cause){
        .id = "short-read",
        .clause = read->at_end
                      ? xasprintf("this scanf asks for %u value%s and reads %u, because the input "
                                  "has run out",
                                  read->wanted, plural(read->wanted), read->got)
                      : xasprintf("this scanf asks for %u value%s and reads %u: its format does "
                                  "not fit the input at \"%s\"",
                                  read->wanted, plural(read->wanted), read->got, stop),
        .hint = xstrdup(explain_short_read_hint(example)),
        .place = read->place};
    free(stop);
    return true;
}

static bool from_reads_past_end(const struct example *example, struct cause *cause)
{
    bool ends_line = bytes_end_with(buf_bytes(&example->test.input.text), "\n");

    if (example->reads_past_end.line)
        *cause = (struct cause){
            .id = "ignores-eof",
            .clause = xasprintf("this goes on reading after the input has ended%s",
                                ends_line ? "" : ", and this input has no final newline"),
            .hint = xstrdup("Also stop the loop at the end of the input: when getchar gives EOF, "
                            "or scanf reads less than it asks for."),
            .place = example->reads_past_end};
    return example->reads_past_end.line > 0;
}

static bool from_no_line_left(const struct example *example, struct cause *cause)
{
    if (example->no_line_left.line)
        *cause = (struct cause){
            .id = "no-line-left",
            .clause =
                xstrdup("this reads a line when the input has none left, and so gets nothing"),
            .hint = xstrdup("Look at how the input shown is split into lines. Values that share a "
                            "line have only spaces between them."),
            .place = example->no_line_left};
    return example->no_line_left.line > 0;
}

static bool from_warning(const struct evidence *evidence, struct cause *cause)
{
    struct compiler_output output = explain_compiler_output(evidence, &evidence->program->messages);
    struct findings suspects = {0};
    const char *id = compiler_suspect(&output, &suspects);

    if (id)
        *cause = (struct cause){
            .id = id,
            .clause = xasprintf("the likely cause is that %s", suspects.items->message),
            .hint = xstrdup(suspects.items->hint),
            .place = suspects.items->place};
    findings_release(&suspects);
    return id != NULL;
}

static bool from_habit(const struct evidence *evidence, const struct example *example,
                       struct cause *cause)
{
    struct bytes input = bytes_trim_end(buf_bytes(&example->test.input.text));

    for (size_t i = 0; i < evidence->files->count && !cause->id && bytes_find(input, "\n"); i++) {
        const struct file *file = &evidence->files->items[i];
        struct unread_newline found = reading_leaves_newline(buf_bytes(&file->contents));

        if (!found.read_line)
            continue;
        *cause = (struct cause){
            .id = found.flush_line ? "stdin-flush" : "unread-newline",
            .clause =
                found.flush_line
                    ? xasprintf("%s(stdin) does not skip the rest of a line here, so the read on "
                                "line %zu most likely gets what the last one left",
                                found.flush_name, found.read_line)
                    : xasprintf("the scanf on line %zu leaves the newline unread, and this read "
                                "most likely gets it",
                                found.scanf_line),
            .hint = xstrdup(found.by_scanf ? "Start the format with a space, as in \" %c\": that "
                                             "skips the newline."
                                           : "Before this read, skip the rest of the line: call "
                                             "getchar until it gives '\\n' or EOF."),
            .place =
                place_at(file->path, found.flush_line ? found.flush_line : found.read_line, 0)};
    }
    return cause->id != NULL;
}

static bool from_code(const struct evidence *evidence, const struct example *example,
                      struct cause *cause)
{
    return from_short_read(example, cause) || from_reads_past_end(example, cause) ||
           from_no_line_left(example, cause) || from_warning(evidence, cause) ||
           from_habit(evidence, example, cause) || cause_from_pitfall(evidence, example, cause) ||
           cause_from_idle_loop(example, cause);
}

/* A line too many is wrong whatever its values, and other text is wrong whatever led to it. */
static enum route_detail route_detail_of_slip(enum slip_kind kind)
{
    if (kind >= SLIP_FRACTION_LOST && kind <= SLIP_ROUNDING)
        return ROUTE_OF_VALUES;
    return kind == SLIP_NO_OUTPUT || kind == SLIP_ORDER || kind == SLIP_EXTRA_LAST_LINE ||
                   kind == SLIP_EXTRA_END || kind == SLIP_EXTRA_CHARACTER
               ? ROUTE_OF_CHOICES
               : ROUTE_OF_READING;
}

static enum route_detail route_detail_for(const struct tally *tally, const struct cause *cause)
{
    if (!cause->id || strcmp(cause->id, "constant-output") == 0 ||
        strcmp(cause->id, "opposite-answer") == 0)
        return ROUTE_OF_VALUES;
    return tally->slips.count && strcmp(cause->id, slip_id(tally->slips.kinds[0])) == 0
               ? route_detail_of_slip(tally->slips.kinds[0])
               : ROUTE_OF_READING;
}

/* What can be said with no fault in the code to blame. */
static void from_symptoms(const struct evidence *evidence, const struct example *example,
                          const struct tally *tally, struct cause *cause)
{
    bool believable = is_believable(evidence, tally);
    bool is_plain = believable && slips_trust(&tally->slips) >= SLIP_PLAIN;
    bool is_slip = false;
    struct buf route = {0};

    if (is_plain || !pattern_of_outputs(evidence, cause))
        is_slip = (believable || !tally->slips.complete) && from_slips(tally, cause);
    if (!cause->clause && !evidence->assignment->exercise->find_answer &&
        !pattern_of_absence(evidence, example, cause))
        pattern_of_inputs(evidence, cause);
    /* The route leads to the first wrong character, which is then only the first slip's. */
    if (is_slip && (tally->other || slip_trust_of(tally->slips.kinds[0]) == SLIP_OF_FORM))
        return;

    char *hint = route_describe(example, route_detail_for(tally, cause), &route);
    if (!hint)
        return;
    cause->route = buf_detach(&route);
    if (is_slip || (cause->id && route_detail_for(tally, cause) == ROUTE_OF_READING))
        free(hint);
    else
        replace_string(&cause->hint, hint);
}

/* A slip of form proves that the answer was worked out rightly, so no fault in the code is blamed
 * beside one. Any other slip is a symptom, and a fault in the code is the better lead. */
struct cause cause_find(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t count)
{
    /* An exercise that finds its own answers knows better what a wrong one means. */
    bool has_slips = match == MATCH_ANSWER || !evidence->assignment->exercise->find_answer;
    struct tally tally =
        has_slips ? take_tally(evidence, example, match, count) : (struct tally){0};
    const struct slips *slips = &tally.slips;
    bool believable = is_believable(evidence, &tally);
    struct cause cause = {0};
    /* A newline that is read by mistake often shows as one that is printed by mistake. */
    bool found = (slips->of[SLIP_LINE_BREAKS].what && match == MATCH_NONE &&
                  from_habit(evidence, example, &cause)) ||
                 (believable && slips_trust(slips) == SLIP_OF_FORM && from_slips(&tally, &cause));

    if (!found && match != MATCH_NONE) {
        if (believable || !slips->complete)
            from_slips(&tally, &cause);
    } else if (!found && !from_code(evidence, example, &cause)) {
        from_symptoms(evidence, example, &tally, &cause);
    } else if (!found && slips->of[SLIP_PROMPT].what) {
        replace_string(&cause.clause,
                       xasprintf("%s. Also, %s", cause.clause, slips->of[SLIP_PROMPT].what));
    }
    if (!cause.place.line)
        cause_blame_stored_space(evidence, example, &cause);
    free(tally.other);
    slips_release(&tally.slips);
    return cause;
}

void cause_release(struct cause *cause)
{
    free(cause->clause);
    free(cause->route);
    free(cause->hint);
    *cause = (struct cause){0};
}
