#include "explain/causes/cause.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/fault_causes.h"
#include "explain/causes/pattern.h"
#include "explain/causes/tally.h"
#include "explain/difference.h"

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

static bool is_drawing(struct bytes text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text_is_letter(text.data[i]) || isdigit((unsigned char)text.data[i]))
            return false;
    return bytes_trim(text).len > 0;
}

/* A slip of form shows that the answer was worked out rightly, so nothing else is sought beside
 * one. */
struct cause cause_find(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t count)
{
    /* An exercise that finds its own answers knows better what a wrong one means. */
    bool has_slips = match == MATCH_ANSWER || !assignment_explains_answers(evidence->assignment);
    struct tally tally =
        has_slips ? tally_take(evidence, example, match, count) : (struct tally){0};
    const struct slips *slips = &tally.slips;
    struct cause cause = {0};

    if (slips->count && (slips->kinds[0] == SLIP_SPACING || slips->kinds[0] == SLIP_LINE_BREAKS) &&
        splits_a_value(example))
        tally_release(&tally);

    bool believable = tally_is_believable(evidence, &tally);
    bool is_plain = believable && slips_trust(slips) >= SLIP_PLAIN;
    bool is_of_form = believable && slips_trust(slips) == SLIP_OF_FORM;
    bool is_told = match == MATCH_NONE && !is_of_form &&
                   (cause_from_reading(example, &cause) ||
                    (!is_plain && pattern_of_outputs(evidence, &cause)));

    if (!is_told && (believable || !slips->complete) && cause_from_slips(&tally, &cause)) {
        /* In a drawing, the white space is the answer, and a memory fault can move it. */
        bool is_drawn = is_drawing(buf_bytes(&example->test.expected.text));

        cause.is_whole = is_of_form && !is_drawn;
        cause.proved = is_drawn ? 0 : cause.proved;
    }
    if (!cause.clause && match == MATCH_NONE && has_slips)
        pattern_of_absence(evidence, example, &cause);
    tally_release(&tally);
    return cause;
}
