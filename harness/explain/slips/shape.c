/* Outputs that are right but for parts that are missing, extra or out of order. White space at the
 * ends of lines is overlooked here: it can wait until the rest is mended. */
#include "explain/slips/steps.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

struct parts {
    struct bytes *items;
    size_t count;
};

static struct parts split(struct bytes rest, bool (*next)(struct bytes *, struct bytes *))
{
    struct parts parts = {0};

    for (struct bytes part; next(&rest, &part);)
        *APPEND(parts.items, parts.count) = bytes_trim_end(part);
    return parts;
}

static bool starts_with(struct bytes text, struct bytes start)
{
    return start.len < text.len && bytes_equal(bytes_slice(text, 0, start.len), start);
}

static bool ends_with(struct bytes text, struct bytes end)
{
    return end.len < text.len && bytes_equal(bytes_slice(text, text.len - end.len, SIZE_MAX), end);
}

static void note_end(struct mending *mending, bool is_short, struct bytes rest)
{
    bool is_line = rest.data[0] == '\n' && !bytes_find(bytes_trim(rest), "\n");
    struct quotation text = quoted(bytes_trim(rest));

    if (is_short && is_line)
        slip_note(mending, SLIP_MISSING_LAST_LINE, NULL, "the last line, %s, is missing",
                  text.text);
    else if (is_short)
        slip_note(mending, SLIP_MISSING_END, NULL, "it stops too soon, before %s", text.text);
    else if (is_line)
        slip_note(mending, SLIP_EXTRA_LAST_LINE, NULL, "it has an extra last line, %s", text.text);
    else
        slip_note(mending, SLIP_EXTRA_END, NULL, "it should have ended, but goes on with %s",
                  text.text);
}

/* One text is the start or the end of the other. */
static bool find_at_ends(struct mending *mending, struct bytes expected, struct bytes actual)
{
    bool is_short = actual.len < expected.len;
    struct bytes longer = is_short ? expected : actual, shorter = is_short ? actual : expected;
    struct bytes start = bytes_slice(longer, 0, longer.len - shorter.len);
    bool is_line = bytes_end_with(start, "\n") && !bytes_find(bytes_trim(start), "\n");
    /* "valid" is not "invalid" with its start lost. */
    bool cuts_word = start.len > 1 && text_is_letter(start.data[start.len - 1]) && shorter.len &&
                     text_is_letter(shorter.data[0]);

    if (shorter.len && starts_with(longer, shorter))
        note_end(mending, is_short, bytes_slice(longer, shorter.len, SIZE_MAX));
    else if (!shorter.len || !ends_with(longer, shorter) || (!is_short && !is_line) || cuts_word)
        return false;
    else if (!is_short)
        slip_note(mending, SLIP_EXTRA_FIRST_LINE, NULL, "it has an extra first line, %s",
                  quoted(bytes_trim(start)).text);
    else if (is_line)
        slip_note(mending, SLIP_MISSING_FIRST_LINE, NULL, "the first line, %s, is missing",
                  quoted(bytes_trim(start)).text);
    else
        slip_note(mending, SLIP_MISSING_START, NULL, "%s is missing from its start",
                  quoted(start).text);
    return true;
}

static bool find_extra_lines(struct mending *mending, const struct parts *wanted,
                             const struct parts *got)
{
    const struct bytes *extra = NULL;
    size_t found = 0;

    for (size_t i = 0; i < got->count; i++) {
        if (found < wanted->count && bytes_equal(wanted->items[found], got->items[i]))
            found++;
        else if (!extra)
            extra = &got->items[i];
    }
    /* One number can turn up among many by chance. */
    if (found < wanted->count || !extra || found == 0 ||
        (found == 1 && !bytes_equal(wanted->items[0], got->items[got->count - 1])))
        return false;
    slip_note(mending, SLIP_EXTRA_LINES, NULL,
              "the expected lines are there, but so are others, such as %s", quoted(*extra).text);
    return true;
}

/* Whether `longer` is `shorter` and then one word, or one character. */
static bool has_one_more(struct bytes longer, struct bytes shorter)
{
    struct bytes rest = bytes_slice(longer, shorter.len, SIZE_MAX), word;

    return starts_with(longer, shorter) &&
           (rest.len == 1 || (isspace((unsigned char)rest.data[0]) &&
                              bytes_next_word(&rest, &word) && rest.len == 0));
}

static bool each_has_one_more(const struct parts *longer, const struct parts *shorter)
{
    for (size_t i = 0; longer->count == shorter->count && i < longer->count; i++)
        if (!has_one_more(longer->items[i], shorter->items[i]))
            return false;
    return longer->count == shorter->count && longer->count > 1;
}

static bool find_in_each_line(struct mending *mending, const struct parts *wanted,
                              const struct parts *got)
{
    if (each_has_one_more(wanted, got))
        slip_note(mending, SLIP_SHORT_LINES, NULL, "each line lacks its last item");
    else if (each_has_one_more(got, wanted))
        slip_note(mending, SLIP_LONG_LINES, NULL, "each line has one item too many");
    else
        return false;
    return true;
}

static int compare_bytes(const void *left, const void *right)
{
    const struct bytes *a = left, *b = right;

    return a->len != b->len ? (a->len < b->len ? -1 : 1) : memcmp(a->data, b->data, a->len);
}

/* It sorts both lists. */
static bool find_order(struct mending *mending, struct parts *wanted, struct parts *got,
                       const char *name)
{
    size_t count = wanted->count;
    bool same = true, reversed = true;

    if (count != got->count || count < 2)
        return false;
    for (size_t i = 0; i < count; i++) {
        same &= bytes_equal(wanted->items[i], got->items[i]);
        reversed &= bytes_equal(wanted->items[i], got->items[count - 1 - i]);
    }
    qsort(wanted->items, count, sizeof *wanted->items, compare_bytes);
    qsort(got->items, count, sizeof *got->items, compare_bytes);
    for (size_t i = 0; i < count; i++)
        if (same || !bytes_equal(wanted->items[i], got->items[i]))
            return false;
    slip_note(mending, SLIP_ORDER, NULL, "it has the right %s in %s order", name,
              reversed ? "reverse" : "the wrong");
    return true;
}

/* The one character that `longer` has more of, if that is the only difference; else NULL. */
static const char *only_addition(struct bytes longer, struct bytes shorter)
{
    const char *added = NULL;
    size_t found = 0;

    for (size_t i = 0; i < longer.len; i++) {
        if (found < shorter.len && longer.data[i] == shorter.data[found])
            found++;
        else if (added && *added != longer.data[i])
            return NULL;
        else
            added = &longer.data[i];
    }
    return found == shorter.len ? added : NULL;
}

/* Only for a program that copies characters: in a number that was worked out, it means nothing. */
static bool find_one_character(struct mending *mending, struct bytes expected, struct bytes actual)
{
    bool is_lost = actual.len < expected.len;
    const char *c = is_lost ? only_addition(expected, actual) : only_addition(actual, expected);

    if (!c || !mending->scene->reads_characters || isspace((unsigned char)*c) ||
        !memchr(mending->input.data, *c, mending->input.len))
        return false;
    slip_note(mending, is_lost ? SLIP_LOST_CHARACTER : SLIP_EXTRA_CHARACTER, NULL,
              is_lost ? "it leaves out a %s that should be there" : "it has a %s too many",
              quoted((struct bytes){c, 1}).text);
    return true;
}

/* "1000" for "10:00". Other marks may be a sign, a point or part of a drawing. */
static bool find_lost_separator(struct mending *mending, struct bytes expected, struct bytes actual)
{
    const char *c = actual.len < expected.len ? only_addition(expected, actual) : NULL;

    if (!c || !*c || !strchr(":;/", *c) || memchr(mending->input.data, *c, mending->input.len))
        return false;
    slip_note(mending, SLIP_PUNCTUATION, "Print that mark too, on every path that leads here.",
              "line %zu lacks a %s", bytes_line_number(expected, c),
              quoted((struct bytes){c, 1}).text);
    if (mending->slips.count == 1)
        mending->slips.place = mending->scene->print_before;
    return true;
}

static bool find_many_lines(struct mending *mending, const struct parts *wanted,
                            const struct parts *got)
{
    if (wanted->count != 1 || got->count < 2)
        return false;
    slip_note(mending, SLIP_MANY_LINES, NULL, "it has %zu lines, where one is expected",
              got->count);
    return true;
}

static struct buf joined(const struct parts *lines)
{
    struct buf text = {0};

    for (size_t i = 0; i < lines->count; i++) {
        buf_add_string(&text, i ? "\n" : "");
        buf_add(&text, lines->items[i]);
    }
    return text;
}

bool slip_shape_find(struct mending *mending)
{
    struct bytes expected = bytes_trim_end(buf_bytes(&mending->expected));
    struct bytes actual = bytes_trim_end(buf_bytes(&mending->actual));
    struct parts wanted = split(expected, bytes_next_line), got = split(actual, bytes_next_line);
    struct parts wanted_words = split(expected, bytes_next_word);
    struct parts got_words = split(actual, bytes_next_word);
    struct buf wanted_text = joined(&wanted), got_text = joined(&got);
    /* In a drawing, the same marks in other places are not a matter of order. */
    bool has_values = strpbrk(buf_string(&wanted_text), "0123456789aeiouAEIOU") != NULL;
    bool found = find_at_ends(mending, buf_bytes(&wanted_text), buf_bytes(&got_text)) ||
                 find_extra_lines(mending, &wanted, &got) ||
                 find_in_each_line(mending, &wanted, &got) ||
                 find_order(mending, &wanted, &got, "lines") ||
                 (has_values && find_order(mending, &wanted_words, &got_words, "values")) ||
                 find_lost_separator(mending, buf_bytes(&wanted_text), buf_bytes(&got_text)) ||
                 find_one_character(mending, buf_bytes(&wanted_text), buf_bytes(&got_text)) ||
                 find_many_lines(mending, &wanted, &got);

    free(wanted.items);
    free(got.items);
    free(wanted_words.items);
    free(got_words.items);
    buf_release(&wanted_text);
    buf_release(&got_text);
    return found;
}
