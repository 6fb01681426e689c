#include "explain/causes/cause.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/code_causes.h"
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
    struct cause cause = {0};

    if (believable || !slips->complete)
        cause_from_slips(&tally, &cause);
    /* In a drawing, the white space is the answer, and a memory fault can move it. */
    if (is_drawing(buf_bytes(&example->test.expected.text)))
        cause.proved = 0;
    tally_release(&tally);
    return cause;
}
