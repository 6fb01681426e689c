/* Prompts and labels that are there, but in other words than the expected ones. */
#include "explain/slips/steps.h"

#include <ctype.h>

#include "base/text.h"

enum { MOST_ITEMS = 300 };

static const char copy_it[] = "Copy each word exactly as the expected output has it.";

static bool is_digit_at(struct bytes text, size_t at)
{
    return at < text.len && isdigit((unsigned char)text.data[at]);
}

struct item take_item(struct bytes *rest)
{
    struct bytes all = *rest;
    size_t start = 0;

    while (start < all.len && !text_is_letter(all.data[start]) && !is_digit_at(all, start))
        start++;
    struct item item = {.is_number = is_digit_at(all, start)};
    size_t end = start;
    while (!item.is_number && end < all.len && text_is_letter(all.data[end]))
        end++;
    while (item.is_number && is_digit_at(all, end))
        end++;
    if (item.is_number && is_digit_at(all, end + 1) && all.data[end] == '.')
        for (end++; is_digit_at(all, end); end++)
            item.decimals++;
    if (item.is_number && start && all.data[start - 1] == '-')
        start--;
    item.gap = bytes_slice(all, 0, start);
    item.text = bytes_slice(all, start, end - start);
    *rest = bytes_slice(all, end, SIZE_MAX);
    return item;
}

size_t cases_expecting(const struct slip_scene *scene, struct bytes word)
{
    size_t count = 0;

    for (size_t i = 0; i < scene->sample_count; i++)
        count += text_holds_word(sample_text(scene, i), word);
    return count;
}

/* A word is no part of the answer if every case expects it, or if none does and it was typed. */
static struct item take_answer(const struct slip_scene *scene, struct bytes *rest, bool printed,
                               size_t *budget)
{
    for (;;) {
        struct item item = take_item(rest);

        if (item.is_number || !item.text.len || *budget == 0)
            return item;
        --*budget;

        size_t cases = cases_expecting(scene, item.text);
        if (cases < scene->sample_count &&
            !(printed && cases == 0 && literals_hold(&scene->literals, item.text)))
            return item;
    }
}

static struct quotation rest_of_line(struct bytes text, const char *from)
{
    enum { LONGEST = 24 };
    struct bytes line = bytes_line(bytes_slice(text, (size_t)(from - text.data), SIZE_MAX), 1);
    struct bytes rest = line, word;

    while (bytes_next_word(&rest, &word) && rest.data - line.data < LONGEST)
        continue;
    return quoted(bytes_trim(bytes_slice(line, 0, line.len - rest.len)));
}

struct bytes phrase_from(struct bytes text, struct bytes word)
{
    struct bytes rest = bytes_slice(text, (size_t)(word.data - text.data) + word.len, SIZE_MAX);
    struct item next = take_item(&rest);

    return next.text.len && !next.is_number && bytes_equal(next.gap, bytes_of(" "))
               ? (struct bytes){word.data, word.len + 1 + next.text.len}
               : word;
}

bool slip_wording_find(struct mending *mending)
{
    const struct slip_scene *scene = mending->scene;
    struct bytes expected = buf_bytes(&mending->expected), actual = buf_bytes(&mending->actual);
    struct bytes wanted = expected, got = actual;
    size_t answers = 0, budget = MOST_ITEMS;

    if (scene->sample_count < 2)
        return false;
    while (wanted.len || got.len) {
        struct item answer = take_answer(scene, &wanted, false, &budget);

        if (!bytes_equal(answer.text, take_answer(scene, &got, true, &budget).text))
            return false;
        answers += answer.text.len > 0;
    }
    for (wanted = expected, got = actual; answers && (wanted.len || got.len);) {
        struct item should = take_item(&wanted), has = take_item(&got);

        if (text_equal_but_for_case(should.text, has.text))
            continue;
        /* "B grade" for "A grade" is a wrong answer, though a prompt has both letters. */
        struct bytes phrase = phrase_from(actual, has.text);
        if (phrase.len > has.text.len && cases_expecting(scene, phrase) > 0 &&
            cases_expecting(scene, phrase_from(expected, should.text)) < scene->sample_count)
            return false;
        slip_note(mending, SLIP_WORDING, copy_it,
                  "its wording differs, with %s where %s is expected",
                  rest_of_line(actual, has.text.data).text,
                  rest_of_line(expected, should.text.data).text);
        return should.text.len && has.text.len;
    }
    return false;
}

static struct item take_number(struct bytes *rest)
{
    struct item item;

    do
        item = take_item(rest);
    while (item.text.len && !item.is_number);
    return item;
}

static bool have_same_numbers(struct bytes expected, struct bytes actual)
{
    while (expected.len || actual.len)
        if (!bytes_equal(take_number(&expected).text, take_number(&actual).text))
            return false;
    return true;
}

static bool makes_words(const struct mending *mending)
{
    struct bytes rest = buf_bytes(&mending->actual);

    for (size_t count = 0; rest.len && count < MOST_ITEMS; count++) {
        struct item word = take_item(&rest);

        if (!word.is_number && word.text.len > 1 &&
            !literals_hold(&mending->scene->literals, word.text) &&
            !text_holds_word(mending->input, word.text))
            return true;
    }
    return false;
}

bool slip_wording_find_missing(struct mending *mending)
{
    const struct slip_scene *scene = mending->scene;
    struct bytes expected = buf_bytes(&mending->expected), actual = buf_bytes(&mending->actual);
    struct bytes rest = expected, missing = {0};

    if (scene->literals.count == 0 || !have_same_numbers(expected, actual) || makes_words(mending))
        return false;
    for (size_t count = 0; rest.len && count < MOST_ITEMS; count++) {
        struct item word = take_item(&rest);

        if (word.is_number || !word.text.len || text_holds_word(actual, word.text))
            continue;
        /* A word that the program could have printed is an answer that it got wrong, and one that
         * no other case expects may have been worked out from the input. */
        if (literals_hold(&scene->literals, word.text) || word.text.len < 2 ||
            text_holds_word(mending->input, word.text) || cases_expecting(scene, word.text) < 2)
            return false;
        missing = missing.len ? missing : word.text;
    }
    if (missing.len)
        slip_note(mending, SLIP_MISSING_TEXT, copy_it,
                  "line %zu should have the word %s, which is in none of your strings",
                  bytes_line_number(expected, missing.data), quoted(missing).text);
    return missing.len > 0;
}
