#include "explain/slips/steps.h"

#include <stdlib.h>

#include "base/text.h"
#include "source/c_tokens.h"

enum { LONGEST_TEXT = 1 << 16 };

static const struct {
    const char *id;
    enum slip_trust trust;
    const char *summary;
} kinds[SLIP_KIND_COUNT] = {
    [SLIP_ON_STDERR] = {"answer-on-stderr", SLIP_OF_FORM, "The answer is printed to stderr."},
    [SLIP_NO_OUTPUT] = {"no-output", SLIP_PLAIN, "Nothing is printed."},
    [SLIP_PROMPT] = {"extra-prompt", SLIP_OF_FORM, "A prompt is printed that is not expected."},
    [SLIP_EXTRA_TEXT] = {"extra-text", SLIP_OF_FORM,
                         "The answer comes with text that is not expected."},
    [SLIP_DEBUGGING] = {"debugging-output", SLIP_OF_FORM,
                        "Other values are printed as well as the answer."},
    [SLIP_STRAY_BYTES] = {"stray-bytes", SLIP_PLAIN, "Bytes that are not text are printed."},
    [SLIP_EOF_PRINTED] = {"eof-printed", SLIP_OF_FORM, "EOF is printed as a character."},
    [SLIP_NUL_PRINTED] = {"nul-printed", SLIP_PLAIN, "A '\\0' is printed."},
    [SLIP_INVISIBLE] = {"invisible-character", SLIP_OF_FORM,
                        "A character is printed that cannot be seen."},
    [SLIP_LOOK_ALIKE] = {"look-alike", SLIP_OF_FORM,
                         "A character only looks like the expected one."},
    [SLIP_WORDING] = {"wording", SLIP_PLAIN, "A prompt or a label is worded differently."},
    [SLIP_MISSING_TEXT] = {"missing-text", SLIP_PLAIN,
                           "An expected word is in none of the strings."},
    [SLIP_FRACTION_LOST] = {"integer-division", SLIP_PLAIN, "A number has lost its fraction."},
    [SLIP_WRAPPED] = {"too-large-for-int", SLIP_PLAIN, "A number has been cut to fit an int."},
    [SLIP_ONE_MORE] = {"off-by-one", SLIP_MAY_BE_CHANCE, "A number is off by one."},
    [SLIP_ONE_LESS] = {"off-by-one", SLIP_MAY_BE_CHANCE, "A number is off by one."},
    [SLIP_SIGN] = {"wrong-sign", SLIP_PATTERN, "A number has the wrong sign."},
    [SLIP_ROUNDING] = {"rounding", SLIP_PATTERN, "A number differs in its last digits."},
    [SLIP_DECIMALS] = {"decimals", SLIP_OF_FORM, "A number has too many or too few decimals."},
    [SLIP_ZEROS] = {"leading-zeros", SLIP_OF_FORM, "The zeros in front of a number differ."},
    [SLIP_SPELLING] = {"spelling", SLIP_OF_FORM, "A word is misspelt."},
    [SLIP_CAPITALS] = {"capitals", SLIP_OF_FORM, "Capital letters differ."},
    [SLIP_PUNCTUATION] = {"punctuation", SLIP_OF_FORM, "Punctuation differs."},
    [SLIP_MISSING_LAST_LINE] = {"missing-last-line", SLIP_PATTERN, "The last line is missing."},
    [SLIP_MISSING_END] = {"missing-end", SLIP_PATTERN, "The output stops too soon."},
    [SLIP_MISSING_FIRST_LINE] = {"missing-first-line", SLIP_PATTERN, "The first line is missing."},
    [SLIP_MISSING_START] = {"missing-start", SLIP_MAY_BE_CHANCE,
                            "The start of the output is missing."},
    [SLIP_EXTRA_LAST_LINE] = {"extra-last-line", SLIP_PATTERN, "There is an extra last line."},
    [SLIP_EXTRA_END] = {"extra-end", SLIP_MAY_BE_CHANCE, "The output goes on past its end."},
    [SLIP_EXTRA_FIRST_LINE] = {"extra-first-line", SLIP_PATTERN, "There is an extra first line."},
    [SLIP_EXTRA_LINES] = {"extra-lines", SLIP_PATTERN,
                          "There are other lines among the right ones."},
    [SLIP_SHORT_LINES] = {"short-lines", SLIP_PATTERN, "Each line lacks its last item."},
    [SLIP_LONG_LINES] = {"long-lines", SLIP_PATTERN, "Each line has an item too many."},
    [SLIP_ORDER] = {"wrong-order", SLIP_PATTERN, "The right values come in the wrong order."},
    [SLIP_LOST_CHARACTER] = {"lost-character", SLIP_MAY_BE_CHANCE,
                             "One character of the input is dropped."},
    [SLIP_EXTRA_CHARACTER] = {"extra-character", SLIP_MAY_BE_CHANCE,
                              "One character is printed where it should not be."},
    [SLIP_MANY_LINES] = {"too-many-lines", SLIP_PATTERN,
                         "Several lines are printed in place of one."},
    [SLIP_LINE_BREAKS] = {"line-breaks", SLIP_OF_FORM, "Lines break in other places."},
    [SLIP_INDENT] = {"spacing", SLIP_OF_FORM, "Spaces or tabs differ within a line."},
    [SLIP_SPACING] = {"spacing", SLIP_OF_FORM, "Spaces or tabs differ within a line."},
    [SLIP_TRAILING_SPACE] = {"trailing-space", SLIP_OF_FORM,
                             "White space differs at the end of a line."},
    [SLIP_FINAL_NEWLINE] = {"final-newline", SLIP_OF_FORM,
                            "The final newline is missing, or extra."},
};

const char *slip_id(enum slip_kind kind)
{
    return kinds[kind].id;
}

const char *slip_summary(const char *id)
{
    for (int kind = 0; kind < SLIP_KIND_COUNT; kind++)
        if (strcmp(kinds[kind].id, id) == 0)
            return kinds[kind].summary;
    return NULL;
}

static bool is_unasked(const struct slip_scene *scene, struct bytes format)
{
    for (size_t i = 0; i < scene->sample_count; i++)
        if (slip_text_is_within(format, sample_text(scene, i)))
            return false;
    return true;
}

static bool ends_a_prompt(const struct output *output, const char *text)
{
    for (size_t i = 0; *text && !bytes_end_with(bytes_of(text), "\n") && i < output->read_count;
         i++)
        if (bytes_end_with(bytes_slice(buf_bytes(&output->text), 0, output->reads[i].printed),
                           text))
            return true;
    return false;
}

struct slip_scene slip_scene_of(const struct assignment *assignment, const struct files *files,
                                const struct output *example)
{
    struct slip_scene scene = {.assignment = assignment, .literals = literals_of(files)};
    const struct suite *suite = &assignment->suite;

    for (size_t i = 0, bytes = 0;
         i < suite->count && !suite->cases[i].hidden && bytes < SAMPLE_BYTES; i++) {
        bytes += sample_text(&scene, i).len;
        scene.sample_count++;
    }
    scene.unasked = xcalloc(scene.literals.count + 1, sizeof *scene.unasked);
    for (size_t i = 0; i < scene.literals.count; i++) {
        struct literal *literal = &scene.literals.items[i];

        scene.unasked[i] = is_unasked(&scene, buf_bytes(&literal->text));
        literal->before_read |= ends_a_prompt(example, buf_string(&literal->text));
    }
    scene.can_print = assignment->provided.count || assignment->driver.count;
    for (size_t i = 0; i < files->count; i++) {
        struct c_tokens tokens = c_tokenise(buf_bytes(&files->items[i].contents));

        for (size_t at = 0; at < tokens.count; at++) {
            struct bytes text = tokens.items[at].text;

            scene.reads_characters |= c_token_is_one_of(&tokens, at, "getchar getc fgetc");
            scene.can_print |= bytes_find(text, "print") || bytes_find(text, "write") ||
                               bytes_start_with(text, "put") || bytes_start_with(text, "fput");
        }
        free(tokens.items);
    }
    return scene;
}

void slip_scene_release(struct slip_scene *scene)
{
    literals_release(&scene->literals);
    free(scene->unasked);
}

static bool same_but_for_space(const struct mending *mending)
{
    return bytes_equal_but_for_space(buf_bytes(&mending->expected), buf_bytes(&mending->actual));
}

static bool find_form(struct mending *mending)
{
    return (same_but_for_space(mending) || slip_words_mend(mending)) && slip_spacing_note(mending);
}

static bool find_only_prompts(struct mending *mending)
{
    if (!mending->slips.of[SLIP_PROMPT].what || bytes_trim(buf_bytes(&mending->actual)).len)
        return false;
    slip_note(mending, SLIP_NO_OUTPUT, NULL, "no answer is printed");
    mending->slips.of[SLIP_PROMPT].hint =
        "Find why no printf of the answer is reached (what main returns "
        "is not output). Then see to the prompt.";
    return true;
}

static bool attempt(const struct slip_scene *scene, const struct slip_case *seen,
                    enum removal removal, bool (*finish)(struct mending *), struct slips *slips)
{
    struct mending mending = {.scene = scene, .input = seen->input};

    buf_add(&mending.expected, seen->expected);
    buf_add(&mending.actual, seen->actual);
    slip_text_remove(&mending, removal);
    /* If there was none of it, an earlier attempt was the same. */
    bool is_new =
        removal == REMOVE_NOTHING || mending.actual.len < seen->actual.len || finish != find_form;
    slip_characters_mend(&mending);

    bool found = is_new && finish(&mending);
    if (found)
        *slips = mending.slips;
    else
        slips_release(&mending.slips);
    buf_release(&mending.expected);
    buf_release(&mending.actual);
    return found;
}

static bool has_only_unasked_words(const struct slip_scene *scene)
{
    size_t count = 0;

    for (size_t i = 0; i < scene->literals.count; i++) {
        const struct literal *literal = &scene->literals.items[i];

        if (!text_is_letter(buf_string(&literal->text)[0]) || literal->before_read)
            continue;
        if (!scene->unasked[i])
            return false;
        count++;
    }
    return count > 1 && scene->sample_count > 2;
}

static const char *hint_for_silence(const struct slip_scene *scene)
{
    if (!scene->can_print)
        return "Print the answer with printf: nothing in your program prints, and what main "
               "returns is not output.";
    if (has_only_unasked_words(scene))
        return "No case that you can see expects any of the texts that you print. Check that this "
               "is your program for this exercise, and what the statement asks for.";
    return NULL;
}

static bool find_misplaced(const struct slip_scene *scene, const struct slip_case *seen,
                           struct slips *slips)
{
    struct mending mending = {0};

    buf_add(&mending.actual, seen->actual);
    buf_add(&mending.actual, seen->errors);
    if (bytes_trim(seen->errors).len &&
        (bytes_equal_but_for_space(seen->expected, seen->errors) ||
         bytes_equal_but_for_space(seen->expected, buf_bytes(&mending.actual))))
        slip_note(&mending, SLIP_ON_STDERR,
                  "Print the answer with printf or puts. A terminal shows both streams, so they "
                  "look alike there.",
                  "the answer went to stderr, and only stdout is marked");
    else if (seen->actual.len == 0 && bytes_trim(seen->expected).len)
        slip_note(&mending, SLIP_NO_OUTPUT, hint_for_silence(scene),
                  "your program printed nothing");
    buf_release(&mending.actual);
    *slips = mending.slips;
    return slips->count > 0;
}

static bool is_ascii(struct bytes text)
{
    for (size_t i = 0; i < text.len; i++)
        if (text.data[i] & 0x80)
            return false;
    return true;
}

/* The same letter in two encodings is accepted, and would pass here for a misspelling. */
static bool may_differ_in_encoding(const struct slip_case *seen)
{
    return !is_ascii(seen->expected) && !is_ascii(seen->actual) &&
           utf8_is_valid(seen->expected) != utf8_is_valid(seen->actual);
}

struct slips slips_find_sure(const struct slip_scene *scene, const struct slip_case *seen)
{
    struct slips slips = {0};

    attempt(scene, seen, REMOVE_PROMPTS, slip_rest_note, &slips);
    return slips;
}

struct slips slips_find(const struct slip_scene *scene, const struct slip_case *seen)
{
    /* The less that has to be assumed, the earlier it comes. */
    static const struct {
        enum removal removal;
        bool (*finish)(struct mending *);
    } attempts[] = {
        {REMOVE_NOTHING, find_form},
        {REMOVE_PROMPTS, find_form},
        {REMOVE_LABELS, find_form},
        {REMOVE_WITH_VALUES, find_form},
        {REMOVE_PROMPTS, find_only_prompts},
        {REMOVE_NOTHING, slip_wording_find},
        {REMOVE_NOTHING, slip_wording_find_missing},
        {REMOVE_PROMPTS, slip_shape_find},
    };
    struct slips slips = {0};

    if (seen->expected.len > LONGEST_TEXT || seen->actual.len > LONGEST_TEXT ||
        may_differ_in_encoding(seen))
        return slips;
    bool found = find_misplaced(scene, seen, &slips);
    for (size_t i = 0; !found && i < COUNT_OF(attempts); i++)
        found = attempt(scene, seen, attempts[i].removal, attempts[i].finish, &slips);
    if (!found)
        return slips_find_sure(scene, seen);
    slips.complete = slips.count > 0;
    return slips;
}

/* An end that is missing is a whole line in one case, and half a line in the next. */
static int family_of(int kind)
{
    return kind == SLIP_MISSING_END     ? SLIP_MISSING_LAST_LINE
           : kind == SLIP_MISSING_START ? SLIP_MISSING_FIRST_LINE
           : kind == SLIP_EXTRA_END     ? SLIP_EXTRA_LAST_LINE
                                        : kind;
}

bool slips_cover(const struct slips *named, const struct slips *other)
{
    bool is_named[SLIP_KIND_COUNT] = {0};

    for (int kind = 0; kind < SLIP_KIND_COUNT; kind++)
        is_named[family_of(kind)] |= named->of[kind].what != NULL;
    /* Some of those lines may happen to be right. */
    for (int kind = SLIP_EXTRA_LAST_LINE; kind <= SLIP_EXTRA_LINES; kind++)
        is_named[kind] |= is_named[SLIP_MANY_LINES];
    for (int kind = 0; kind < SLIP_KIND_COUNT; kind++)
        if (other->of[kind].what && !is_named[family_of(kind)])
            return false;
    return other->complete;
}

enum slip_trust slip_trust_of(enum slip_kind kind)
{
    return kinds[kind].trust;
}

enum slip_trust slips_trust(const struct slips *slips)
{
    enum slip_trust least = SLIP_OF_FORM;

    for (size_t i = 0; i < slips->count; i++)
        if (kinds[slips->kinds[i]].trust < least)
            least = kinds[slips->kinds[i]].trust;
    return least;
}

void slips_release(struct slips *slips)
{
    for (int kind = 0; kind < SLIP_KIND_COUNT; kind++)
        free(slips->of[kind].what);
    free(slips->rest);
    *slips = (struct slips){0};
}
