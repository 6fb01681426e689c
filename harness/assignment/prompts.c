#include "assignment/prompts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PROMPTS = 2000, LONG_LOOP = 200, LONGEST_REQUEST = 120 };

static struct bytes between(const char *start, const char *end)
{
    return (struct bytes){start, (size_t)(end - start)};
}

static const char *end_of(struct bytes text)
{
    return text.data + text.len;
}

static bool holds(struct bytes text, struct bytes part)
{
    return text.len >= part.len && memmem(text.data, text.len, part.data, part.len);
}

static bool has_any(struct bytes text, int (*is_kind)(int))
{
    for (size_t at = 0; at < text.len; at++)
        if (is_kind((unsigned char)text.data[at]))
            return true;
    return false;
}

static bool starts_request(struct bytes text)
{
    static const char *const openings[] = {
        "enter",     "please", "press",   "choose",   "select",  "give",    "input a",  "input an",
        "input the", "type a", "type an", "type the", "type in", "what is", "how many",
    };

    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        size_t len = strlen(openings[i]);

        if (text.len > len && strncasecmp(text.data, openings[i], len) == 0 &&
            !isalpha((unsigned char)text.data[len]))
            return true;
    }
    return false;
}

/* Whether a new sentence starts at `at`, which is not the start of the line. */
static bool starts_sentence(struct bytes line, size_t at)
{
    bool is_capital = isupper((unsigned char)line.data[at]);

    if (is_capital && starts_request(bytes_slice(line, at, SIZE_MAX)))
        return !bytes_end_with(bytes_slice(line, 0, at), "Please ");
    return is_capital && at >= 2 && line.data[at - 1] == ' ' &&
           (line.data[at - 2] == '.' || line.data[at - 2] == '!');
}

/* What was new on the line at one of the reads. */
static struct bytes left_before_read(const struct output *output, size_t read)
{
    size_t from = read ? output->prompt_ends[read - 1] : 0, to = output->prompt_ends[read];
    struct bytes text = bytes_slice(buf_bytes(&output->text), from, to > from ? to - from : 0);
    const char *newline = memrchr(text.data, '\n', text.len);

    return newline ? between(newline + 1, end_of(text)) : text;
}

static size_t read_count(const struct output *output)
{
    return output->prompt_count < MOST_PROMPTS ? output->prompt_count : MOST_PROMPTS;
}

static bool knows_nothing_yet(const struct input *input, size_t read)
{
    return read == 0 && !input->arguments.count && !input->files.count;
}

/* `is_opening`: no answer has been printed yet, so a few plain words may pass too. */
static bool looks_like_prompt(struct bytes text, const struct input *input, bool is_opening)
{
    text = bytes_trim(text);
    if (!text.len)
        return false;

    size_t digits = strspn(text.data, "-0123456789");
    bool starts_with_number = has_any(bytes_slice(text, 0, digits), isdigit) &&
                              (digits >= text.len || !isalpha((unsigned char)text.data[digits]));
    bool is_words = holds(text, bytes_of(" ")) && has_any(text, isalpha) && !has_any(text, isdigit);
    char last = text.data[text.len - 1];
    bool asks = (last && strchr(":?>=", last)) || starts_request(text);

    return !starts_with_number && (asks || (is_opening && is_words)) &&
           !holds(buf_bytes(&input->text), text);
}

/* The end of `left` that is a prompt, which may be empty. What stands before an earlier prompt, or
 * in a sentence of its own, is an answer: "Too low! Guess again: ". */
static struct bytes prompt_within(struct bytes left, struct bytes earlier,
                                  const struct input *input, bool is_opening)
{
    struct bytes ending = bytes_slice(left, left.len - earlier.len, SIZE_MAX);

    if (earlier.len && bytes_equal(ending, earlier) &&
        (left.len == earlier.len || has_any(earlier, isalpha)))
        return ending;
    for (size_t at = left.len; at-- > 1;) {
        if (starts_sentence(left, at)) {
            left = bytes_slice(left, at, SIZE_MAX);
            break;
        }
    }
    return looks_like_prompt(left, input, is_opening) ? left : between(end_of(left), end_of(left));
}

/* Moves `rest` past the prompt, keeping what stands before it. */
static void cut(struct bytes *rest, struct bytes prompt, struct buf *out)
{
    buf_add(out, between(rest->data, prompt.data));
    *rest = between(end_of(prompt), end_of(*rest));
    if (bytes_start_with(*rest, "\n") && (!out->len || out->data[out->len - 1] == '\n'))
        *rest = bytes_slice(*rest, 1, SIZE_MAX);
}

/* How much of the text's start is the prompt, with any numbers in place of its own; else 0. */
static size_t length_as_repeat(struct bytes prompt, struct bytes text)
{
    size_t at = 0;

    for (size_t i = 0; i < prompt.len; i++) {
        if (isdigit((unsigned char)prompt.data[i])) {
            while (at < text.len && isdigit((unsigned char)text.data[at]))
                at++;
        } else if (at == text.len || text.data[at++] != prompt.data[i]) {
            return 0;
        }
    }
    return at;
}

/* Only so many reads are watched. A loop that was prompting at the last of them goes on doing so.
 */
static void remove_repeats(struct bytes prompt, struct bytes text, struct buf *out)
{
    for (size_t at = 0; at < text.len;) {
        size_t len = at == 0 || isspace((unsigned char)text.data[at - 1])
                         ? length_as_repeat(prompt, bytes_slice(text, at, SIZE_MAX))
                         : 0;

        if (len)
            cut(&text, bytes_slice(text, at, len), out);
        at = len ? 0 : at + 1;
    }
    buf_add(out, text);
}

void prompts_remove_printed(const struct input *input, const struct output *output,
                            struct bytes kept, struct buf *out)
{
    struct bytes rest = buf_bytes(&output->text), earlier = bytes_of("");
    const char *opening_end = rest.data;
    size_t cut_count = 0;
    bool is_kept = false;

    for (size_t read = 0; read < read_count(output); read++) {
        struct bytes prompt = left_before_read(output, read);
        bool is_opening = read == 0 || !has_any(between(opening_end, prompt.data), isgraph);

        if (!knows_nothing_yet(input, read))
            prompt = prompt_within(prompt, earlier, input, is_opening);
        if (is_opening && (read == 0 || prompt.len))
            opening_end = end_of(prompt);
        if (!bytes_trim(prompt).len || prompt.data < rest.data)
            continue;
        if (!bytes_equal(prompt, earlier))
            is_kept = holds(kept, bytes_trim(prompt));
        earlier = prompt;
        if (!is_kept) {
            cut(&rest, prompt, out);
            cut_count++;
        }
    }
    if (cut_count >= LONG_LOOP && !is_kept)
        remove_repeats(earlier, rest, out);
    else
        buf_add(out, rest);
}

/* One that has no letter, such as "> ", counts only at the start of a line. */
static size_t longest_listed(const struct strlist *prompts, struct bytes text, bool starts_line)
{
    size_t longest = 0;

    for (size_t i = 0; i < prompts->count; i++) {
        if (*prompts->items[i] != *text.data || !bytes_start_with(text, prompts->items[i]))
            continue;

        struct bytes prompt = bytes_of(prompts->items[i]);
        bool cuts_word = prompt.len < text.len && isalpha((unsigned char)text.data[prompt.len]) &&
                         isalpha((unsigned char)text.data[prompt.len - 1]);
        if (prompt.len > longest && !cuts_word && (starts_line || has_any(prompt, isalpha)))
            longest = prompt.len;
    }
    /* A list that is full was filled by a counter. */
    if (!longest && prompts->count >= MOST_PROMPTS)
        return length_as_repeat(bytes_of(prompts->items[MOST_PROMPTS - 1]), text);
    return longest;
}

void prompts_remove_listed(const struct strlist *prompts, struct bytes text, struct buf *out)
{
    for (size_t at = 0; at < text.len;) {
        bool starts_line = at == 0 || text.data[at - 1] == '\n';
        size_t len = starts_line || !isalpha((unsigned char)text.data[at - 1])
                         ? longest_listed(prompts, bytes_slice(text, at, SIZE_MAX), starts_line)
                         : 0;

        if (len)
            cut(&text, bytes_slice(text, at, len), out);
        at = len ? 0 : at + 1;
    }
    buf_add(out, text);
}

void prompts_respace(const struct output *output, const char *space, struct buf *out)
{
    struct bytes rest = buf_bytes(&output->text);

    for (size_t read = 0; read < read_count(output); read++) {
        struct bytes left = left_before_read(output, read), prompt = bytes_trim_end(left);
        unsigned char last = prompt.len ? (unsigned char)prompt.data[prompt.len - 1] : ' ';

        /* The others could be part of a number. */
        if (!ispunct(last) || strchr("-+.,", last) || left.data < rest.data)
            continue;
        buf_add(out, between(rest.data, end_of(prompt)));
        buf_add_string(out, space);
        rest = between(end_of(left), end_of(rest));
    }
    buf_add(out, rest);
}

static void add_prompt(struct strlist *prompts, struct bytes prompt)
{
    char *text = xstrndup(prompt.data, prompt.len);

    if (prompts->count < MOST_PROMPTS && strlen(text) == prompt.len && bytes_trim(prompt).len &&
        !strlist_has(prompts, text))
        strlist_add(prompts, text);
    free(text);
}

/* With the one space that may follow; 0 if it does not end as a prompt does. */
static size_t request_length(struct bytes line)
{
    size_t len = 0;

    line = bytes_slice(line, 0, LONGEST_REQUEST);
    while (len < line.len && line.data[len] != ':' && line.data[len] != '?')
        len++;
    if (len == line.len) {
        const char *arrow = memchr(line.data, '>', line.len);

        if (!arrow)
            return 0;
        len = (size_t)(arrow - line.data);
    }
    return len + 1 + (len + 1 < line.len && line.data[len + 1] == ' ');
}

void prompts_find_requests(struct bytes text, struct strlist *prompts)
{
    struct bytes line;

    while (bytes_next_line(&text, &line)) {
        for (size_t at = 0; at < line.len;) {
            struct bytes rest = bytes_slice(line, at, SIZE_MAX);
            size_t len = (at == 0 || starts_sentence(line, at)) && starts_request(rest)
                             ? request_length(rest)
                             : 0;

            if (len) {
                add_prompt(prompts, bytes_slice(rest, 0, len));
                line = bytes_slice(rest, len, SIZE_MAX);
            }
            at = len ? 0 : at + 1;
        }
    }
}

/* As "Number 3: " follows "Number 2: ". */
static bool counts_on(struct bytes before, struct bytes prompt)
{
    size_t at = 0;
    char *end;

    while (at < before.len && !isdigit((unsigned char)before.data[at]))
        at++;
    if (at == before.len)
        return false;

    unsigned long number = strtoul(before.data + at, &end, 10);
    char *next = xasprintf("%.*s%lu%.*s", (int)at, before.data, number + 1,
                           end < end_of(before) ? (int)(end_of(before) - end) : 0, end);
    bool follows = bytes_equal(bytes_of(next), prompt);
    free(next);
    return follows;
}

/* Whether every case that gets as far as this read has left the same prompt before it. With only
 * one such case, nothing shows that a number or a sentence in it is not an answer. */
static bool learn_fixed(const struct suite *printed, size_t read, struct strlist *prompts)
{
    const struct test_case *first = NULL;
    size_t count = 0;

    for (size_t i = 0; i < printed->count; i++) {
        const struct test_case *test = &printed->cases[i];

        if (read >= read_count(test->expected))
            continue;
        first = first ? first : test;
        if (!bytes_equal(left_before_read(first->expected, read),
                         left_before_read(test->expected, read)))
            return false;
        count++;
    }
    if (!first)
        return false;

    struct bytes prompt = left_before_read(first->expected, read);
    if (!knows_nothing_yet(&first->input, read) && prompt.len) {
        struct bytes before = read ? left_before_read(first->expected, read - 1) : bytes_of("");

        prompt = prompt_within(prompt, before, &first->input, false);
        if (!prompt.len || (count == 1 && has_any(prompt, isdigit) && !counts_on(before, prompt)))
            return false;
    }
    add_prompt(prompts, prompt);
    return true;
}

void prompts_learn(const struct suite *printed, struct strlist *prompts)
{
    for (size_t read = 0; learn_fixed(printed, read, prompts);)
        read++;
    for (size_t i = 0; i < printed->count; i++)
        for (size_t read = 0; read < read_count(printed->cases[i].expected); read++)
            prompts_find_requests(left_before_read(printed->cases[i].expected, read), prompts);
}
