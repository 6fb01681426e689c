/* Text in an output that comes from one of the program's strings, and that nobody asked for. */
#include "explain/slips/steps.h"

#include <ctype.h>

#include "base/text.h"

/* A part of a printf format: fixed text, and then a conversion, or 0 at the end. */
struct piece {
    struct bytes text;
    char conversion;
};

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

static struct piece take_piece(struct bytes *format)
{
    const char *mark = memchr(format->data, '%', format->len);
    size_t len = mark ? (size_t)(mark - format->data) : format->len, end = len + 1;

    while (end < format->len && is_among(format->data[end], "-+#.*0123456789hlzL"))
        end++;
    struct piece piece = {*format, 0};
    if (end < format->len)
        piece = (struct piece){bytes_slice(*format, 0, len), format->data[end]};
    *format = bytes_slice(*format, end + 1, SIZE_MAX);
    return piece;
}

bool slip_text_is_within(struct bytes format, struct bytes text)
{
    while (format.len) {
        struct bytes fixed = bytes_trim(take_piece(&format).text);

        if (fixed.len && !text_holds_word(text, fixed))
            return false;
    }
    return true;
}

/* How much of `text` a conversion printed; `next` is the format that follows it. */
static size_t value_length(char conversion, struct bytes text, struct bytes next)
{
    size_t len = 0;

    if (conversion == 'c' || conversion == '%')
        return text.len > 0;
    if (conversion == 's') {
        while (len < text.len && text.data[len] != '\n' &&
               !(next.len && text.data[len] == next.data[0]))
            len++;
        return len;
    }
    while (len < text.len && is_among(text.data[len], " -"))
        len++;
    size_t start = len;
    while (len < text.len && (isdigit((unsigned char)text.data[len]) ||
                              (text.data[len] == '.' && is_among(conversion, "fg") &&
                               len + 1 < text.len && isdigit((unsigned char)text.data[len + 1]))))
        len++;
    return len > start ? len : 0;
}

/* How much of the start of `text` the format printed, or 0. `values` gets what would be printed
 * without the format's own words: its values, and what parts or ends them. */
static size_t match_format(struct bytes format, struct bytes text, struct buf *values)
{
    size_t at = 0;

    for (bool after_value = false; format.len; after_value = true) {
        struct piece piece = take_piece(&format);

        if (!bytes_equal(bytes_slice(text, at, piece.text.len), piece.text))
            return 0;
        at += piece.text.len;
        if (values && after_value && bytes_find(piece.text, "\n"))
            buf_add_char(values, '\n');
        else if (values && after_value && piece.conversion)
            buf_add_char(values, ' ');
        if (!piece.conversion)
            break;

        size_t len = value_length(piece.conversion, bytes_slice(text, at, SIZE_MAX), format);
        if (len == 0)
            return 0;
        if (values)
            buf_add(values, bytes_slice(text, at, len));
        at += len;
    }
    return at;
}

static const struct literal *longest_match(const struct slip_scene *scene, enum removal removal,
                                           struct bytes text, size_t *longest)
{
    const struct literal *found = NULL;

    *longest = 0;
    for (size_t i = 0; i < scene->literals.count; i++) {
        const struct literal *literal = &scene->literals.items[i];
        struct bytes format = buf_bytes(&literal->text);

        if (!scene->unasked[i] || (removal == REMOVE_PROMPTS && !literal->before_read) ||
            !format.len || (format.data[0] != '%' && format.data[0] != text.data[0]))
            continue;
        size_t len = match_format(format, text, NULL);
        if (len > *longest) {
            *longest = len;
            found = literal;
        }
    }
    return found;
}

static struct bytes first_words(struct bytes format)
{
    struct bytes words = {format.data, 0};

    while (format.len && !words.len)
        words = bytes_trim(take_piece(&format).text);
    return words;
}

static bool stands_once(const struct literals *literals, const struct literal *literal)
{
    for (const struct literal *it = literals->items; it < literals->items + literals->count; it++)
        if (it != literal && bytes_equal(buf_bytes(&it->text), buf_bytes(&literal->text)))
            return false;
    return true;
}

static void note_removal(struct mending *mending, const struct literal *literal,
                         enum removal removal, struct bytes printed)
{
    bool has_values = bytes_find(buf_bytes(&literal->text), "%") != NULL;

    if (literal->before_read && mending->scene->assignment->ignore_prompts &&
        !bytes_end_with(printed, "\n"))
        return;
    if (!mending->slips.place.line && stands_once(&mending->scene->literals, literal))
        mending->slips.place = literal->place;
    if (literal->before_read && mending->slips.of[SLIP_PROMPT].what)
        return;
    if (literal->before_read)
        slip_note(
            mending, SLIP_PROMPT,
            mending->scene->assignment->ignore_prompts
                ? "Reword the prompt, or delete it: a prompt is let off only if it cannot be taken "
                  "for an answer."
                : "Delete the prompt: all that your program prints is compared with the expected "
                  "output. If that has prompts, copy their words.",
            "it has a prompt that is not expected, %s", quoted(bytes_trim(printed)).text);
    else if (removal == REMOVE_WITH_VALUES && has_values)
        slip_note(mending, SLIP_DEBUGGING,
                  "Delete this printf. To keep it for debugging, use fprintf(stderr, ...), which "
                  "is not marked.",
                  "it has %s, which is no part of the answer", quoted(bytes_trim(printed)).text);
    else
        slip_note(mending, SLIP_EXTRA_TEXT,
                  "Take out that text, and print only what the statement asks for.",
                  "it has the text %s, which is not expected",
                  quoted(first_words(buf_bytes(&literal->text))).text);
}

/* The expected prompt, if `printed` is that with one word changed, and all before it is right. */
static struct bytes mend_prompt(struct mending *mending, struct bytes before, struct bytes printed)
{
    struct bytes expected = buf_bytes(&mending->expected), wanted = {0}, got = {0};
    struct bytes start = bytes_slice(expected, before.len, SIZE_MAX), rest = start, own = printed;
    size_t same = 0, others = 0;

    for (struct bytes word, should = {0}; bytes_next_word(&own, &word);) {
        bool is_same = bytes_next_word(&rest, &should) && bytes_equal(word, should);

        same += is_same;
        others += !is_same;
        wanted = is_same ? wanted : should;
        got = is_same ? got : word;
    }
    if (others != 1 || same < 2 || !rest.len ||
        !bytes_equal(before, bytes_slice(expected, 0, before.len)))
        return bytes_of("");
    slip_note(mending, SLIP_SPELLING, "Correct the prompt, letter for letter.",
              "its prompt has %s where %s is expected", quoted(got).text, quoted(wanted).text);
    return bytes_slice(start, 0, start.len - rest.len + printed.len - bytes_trim_end(printed).len);
}

void slip_text_remove(struct mending *mending, enum removal removal)
{
    struct bytes rest = buf_bytes(&mending->actual);
    struct buf kept = {0};

    if (removal == REMOVE_NOTHING)
        return;
    while (rest.len) {
        size_t len;
        struct bytes prompt;
        const struct literal *literal = longest_match(mending->scene, removal, rest, &len);

        /* A hidden case may expect what no visible one does. */
        if (literal &&
            slip_text_is_within(buf_bytes(&literal->text), buf_bytes(&mending->expected))) {
            buf_add(&kept, bytes_slice(rest, 0, len));
        } else if (literal && literal->before_read &&
                   (prompt = mend_prompt(mending, buf_bytes(&kept), bytes_slice(rest, 0, len)))
                       .len) {
            buf_add(&kept, prompt);
        } else if (literal) {
            note_removal(mending, literal, removal, bytes_slice(rest, 0, len));
            if (removal == REMOVE_LABELS && !literal->before_read)
                match_format(buf_bytes(&literal->text), rest, &kept);
        } else {
            buf_add_char(&kept, rest.data[0]);
            len = 1;
        }
        rest = bytes_slice(rest, len, SIZE_MAX);
    }
    buf_release(&mending->actual);
    mending->actual = kept;
}
