#include "explain/causes/cause.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/boundary_words.h"
#include "explain/causes/code_causes.h"
#include "explain/causes/input_traits.h"
#include "explain/causes/pattern.h"
#include "explain/causes/route_words.h"
#include "explain/causes/stored_space.h"
#include "explain/causes/tally.h"
#include "explain/difference.h"

enum { LONGEST_QUOTE = 30 };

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

/* These slips have many causes, and their hints only guess at one. */
static bool route_knows_better(const struct route *route, enum slip_kind kind)
{
    if (route->earlier_if || route->held_back)
        return true;
    switch (kind) {
    case SLIP_ONE_MORE:
    case SLIP_ONE_LESS:
        return route->boundary.was_sought;
    case SLIP_SIGN:
        return route->trail.why.condition != NULL;
    case SLIP_STRAY_BYTES:
    case SLIP_ORDER:
        return route->array.count > 0;
    case SLIP_EXTRA_LAST_LINE:
        return route->array.count || route->choice.condition;
    case SLIP_MISSING_END:
    case SLIP_MISSING_LAST_LINE:
        return route->leaves_input;
    default:
        return kind == SLIP_EXTRA_END;
    }
}

static void add_route(const struct example *example, const struct tally *tally, bool is_slip,
                      struct cause *cause)
{
    enum route_detail detail = route_detail_for(tally, cause);
    struct buf route = {0};
    char *hint = route_describe(example, detail, &route);

    if (!hint)
        return;
    cause->route = buf_detach(&route);
    if (is_slip ? route_knows_better(&example->route, tally->slips.kinds[0])
                : detail != ROUTE_OF_READING)
        replace_string(&cause->hint, hint);
    else
        free(hint);
}

/* The branch may be the right one, and only its text wrong. */
static void doubt_the_text(const struct evidence *evidence, const struct example *example,
                           struct cause *cause)
{
    struct bytes text = bytes_trim(bytes_slice(buf_bytes(&example->outcome.output.text),
                                               example->printed.start, example->printed.len));

    if (!cause->route || cause->id || !example->route.choice.condition || text.len < 2 ||
        !text_is_letter(text.data[0]) || example->printed.scene.value_count ||
        !pattern_never_expects(evidence, text))
        return;

    char *quote = text_printable_line(text, LONGEST_QUOTE);
    replace_printf(&cause->hint,
                   "No case that you can see expects \"%s\". Decide whether this line "
                   "should print something else, or should not run on this input.",
                   quote);
    free(quote);
}

/* What can be said with no fault in the code to blame. */
static void from_symptoms(const struct evidence *evidence, const struct example *example,
                          const struct tally *tally, struct cause *cause)
{
    bool believable = tally_is_believable(evidence, tally);
    bool is_plain = believable && slips_trust(&tally->slips) >= SLIP_PLAIN;
    bool is_general = !assignment_explains_answers(evidence->assignment);
    bool is_slip = false;

    if (is_plain || !pattern_of_outputs(evidence, cause))
        is_slip = (believable || !tally->slips.complete) && cause_from_slips(tally, cause);
    if (!cause->clause && is_general)
        pattern_of_absence(evidence, example, cause);
    /* The route leads to the first wrong character, which is then only the first slip's. */
    if (is_slip && slip_trust_of(tally->slips.kinds[0]) == SLIP_OF_FORM)
        return;
    add_route(example, tally, is_slip, cause);
    doubt_the_text(evidence, example, cause);
    if (is_general)
        cause_add_input_trait(evidence, cause);
}

/* A character that is lost, or the white space of a drawing, hangs on a condition and not on a
 * format. */
static void trace_character(const struct example *example, struct cause *cause)
{
    static const char *const ids[] = {"spacing",        "line-breaks",   "trailing-space",
                                      "lost-character", "missing-start", "never-printed"};
    struct buf route = {0};
    bool is_wanted = false;

    for (size_t i = 0; i < COUNT_OF(ids) && cause->id; i++)
        is_wanted |= strcmp(cause->id, ids[i]) == 0;
    if (!is_wanted || cause->route)
        return;

    char *hint = route_describe_print(example, &route);
    if (hint) {
        cause->route = buf_detach(&route);
        replace_string(&cause->hint, hint);
    }
}

/* "12" for "1 2" is no slip of spacing if 12 is what a variable holds. */
static bool splits_a_value(const struct example *example)
{
    const struct scene *scene = &example->printed.scene;
    struct bytes output = buf_bytes(&example->outcome.output.text);
    struct bytes word = difference_word_at(output, example->wrong_at);
    const char *wrong = output.data + example->wrong_at;

    for (size_t i = 0; i < scene->value_count && word.data < wrong && wrong < word.data + word.len;
         i++)
        if (scene->values[i].text && bytes_equal(word, bytes_of(scene->values[i].text)))
            return true;
    return false;
}

/* A program that fails every case, and takes the input to have another shape, may be a right
 * answer to another exercise. */
static void doubt_the_exercise(const struct example *example, struct cause *cause)
{
    bool misreads = example->short_read.at_end || (example->route.leaves_input && cause->route);

    if (misreads && cause->hint && !strstr(cause->hint, "your program for"))
        append_printf(&cause->hint, " Check too that this is your program for this exercise.");
}

static bool is_drawing(struct bytes text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text_is_letter(text.data[i]) || isdigit((unsigned char)text.data[i]))
            return false;
    return bytes_trim(text).len > 0;
}

/* A slip of form proves that the answer was worked out rightly, so no fault in the code is blamed
 * beside one. Any other slip is a symptom, and a fault in the code is the better lead. */
struct cause cause_find(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t count)
{
    /* An exercise that finds its own answers knows better what a wrong one means. */
    bool has_slips = match == MATCH_ANSWER || !assignment_explains_answers(evidence->assignment);
    struct tally tally =
        has_slips ? tally_take(evidence, example, match, count) : (struct tally){0};
    const struct slips *slips = &tally.slips;

    if (slips->count && (slips->kinds[0] == SLIP_SPACING || slips->kinds[0] == SLIP_LINE_BREAKS) &&
        splits_a_value(example))
        tally_release(&tally);

    bool believable = tally_is_believable(evidence, &tally);
    const struct boundary *boundary = &example->route.boundary;
    struct cause cause = {0};
    /* A newline that is read by mistake often shows as one that is printed by mistake. */
    bool found =
        (slips->of[SLIP_LINE_BREAKS].what && match == MATCH_NONE &&
         cause_from_habit(evidence, example, &cause)) ||
        (believable && slips_trust(slips) == SLIP_OF_FORM && cause_from_slips(&tally, &cause));

    if (!found && match != MATCH_NONE) {
        if (believable || !slips->complete)
            cause_from_slips(&tally, &cause);
    } else if (!found && (boundary->mends_all || !cause_from_code(evidence, example, &cause))) {
        from_symptoms(evidence, example, &tally, &cause);
    } else if (!found && slips->of[SLIP_PROMPT].what) {
        append_printf(&cause.clause, ". Also, %s", slips->of[SLIP_PROMPT].what);
    }
    if (evidence->filling == FILLING_NONE)
        trace_character(example, &cause);
    if (count > 1 && count == evidence->assignment->suite.count && !found)
        doubt_the_exercise(example, &cause);
    /* What a run has shown outweighs what is only likely, unless it mends only some cases. */
    if (boundary->subject && (boundary->mends_all || !cause.place.line))
        cause_add_boundary(boundary, &cause);
    /* In a drawing, the white space is the answer, and a memory fault can move it. */
    if (is_drawing(buf_bytes(&example->test.expected.text)))
        cause.proved = 0;
    if (!cause.place.line)
        cause_blame_stored_space(evidence, example, &cause);
    tally_release(&tally);
    return cause;
}
