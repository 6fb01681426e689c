#include "assignment/same_text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

#include "base/encoding.h"
#include "base/text.h"
#include "base/utf8_locale.h"

enum { LONGEST_NUMBER = 400 }; /* "%f" of the largest double has 316 characters */

static struct bytes after(struct bytes text, size_t len)
{
    return (struct bytes){text.data + len, text.len - len};
}

static size_t skip_digits(struct bytes text, size_t at)
{
    while (at < text.len && isdigit((unsigned char)text.data[at]))
        at++;
    return at;
}

static size_t skip_sign(struct bytes text, size_t at)
{
    return at + (at < text.len && (text.data[at] == '-' || text.data[at] == '+'));
}

struct number {
    size_t len; /* 0 if the text does not start with a number */
    bool whole;
    double value;
};

static struct number read_number(struct bytes text)
{
    char copy[LONGEST_NUMBER + 1];

    text = bytes_slice(text, 0, sizeof copy);
    size_t start = skip_sign(text, 0), whole_end = skip_digits(text, start), end = whole_end;
    if (end < text.len && text.data[end] == '.' && skip_digits(text, end + 1) > end + 1)
        end = skip_digits(text, end + 1);
    if (end == start)
        return (struct number){0};
    if (end < text.len && tolower((unsigned char)text.data[end]) == 'e') {
        size_t digits = skip_sign(text, end + 1);

        if (skip_digits(text, digits) > digits)
            end = skip_digits(text, digits);
    }
    if (end > LONGEST_NUMBER)
        return (struct number){0};
    memcpy(copy, text.data, end);
    copy[end] = '\0';
    return (struct number){end, end == whole_end, strtod(copy, NULL)};
}

/* Two whole numbers are counts, not measurements, so the tolerance leaves them alone. */
static bool numbers_are_close(struct number expected, struct number actual, double tolerance)
{
    const double rounding = 1 + 1e-9; /* so that 3.15 is within 0.01 of 3.14, as on paper */

    return expected.len && actual.len && !(expected.whole && actual.whole) &&
           isfinite(expected.value) &&
           fabs(expected.value - actual.value) <=
               tolerance * rounding * fmax(1, fabs(expected.value));
}

/* A byte that is no part of UTF-8 is a character of its own. */
static struct bytes first_character(struct bytes text)
{
    uint32_t code_point;
    size_t len = (unsigned char)*text.data < 0x80 ? 1 : utf8_decode(text, &code_point);

    return (struct bytes){text.data, len ? len : 1};
}

/* 0 if the character equals nothing but its own bytes. */
static uint32_t meaning_of(const struct text_rules *rules, struct bytes character)
{
    uint32_t code_point = 0;

    if (!utf8_decode(character, &code_point)) {
        struct buf decoded = {0};

        if (rules->any_encoding)
            encoding_decode_from(CHARSET_WINDOWS_1252, character, &decoded);
        if (!decoded.len || !utf8_decode(buf_bytes(&decoded), &code_point))
            code_point = 0;
        buf_release(&decoded);
    }
    if (rules->any_case) {
        locale_t outer = utf8_locale_enter();

        code_point = towlower(code_point);
        utf8_locale_leave(outer);
    }
    return code_point;
}

static bool same_character(const struct text_rules *rules, struct bytes a, struct bytes b)
{
    if (a.len == 1 && b.len == 1 ? *a.data == *b.data : bytes_equal(a, b))
        return true;

    uint32_t meaning = meaning_of(rules, a);
    return meaning && meaning == meaning_of(rules, b);
}

static bool continues_word(char c)
{
    return isalnum((unsigned char)c) || c == '.';
}

/* White space and all. */
static bool same_characters(const struct text_rules *rules, struct bytes expected,
                            struct bytes actual, struct difference *at)
{
    bool within_word = false;

    while (expected.len && actual.len) {
        if (rules->tolerance > 0 && !within_word) {
            struct number wanted = read_number(expected), got = read_number(actual);

            if (numbers_are_close(wanted, got, rules->tolerance)) {
                expected = after(expected, wanted.len);
                actual = after(actual, got.len);
                within_word = true;
                continue;
            }
        }
        struct bytes wanted = first_character(expected), got = first_character(actual);
        if (!same_character(rules, wanted, got))
            break;
        within_word = continues_word(*expected.data);
        expected = after(expected, wanted.len);
        actual = after(actual, got.len);
    }
    *at = (struct difference){expected.data, actual.data};
    return expected.len == 0 && actual.len == 0;
}

static struct bytes skip_space(struct bytes text)
{
    while (text.len && isspace((unsigned char)*text.data))
        text = after(text, 1);
    return text;
}

/* ':' and '>' are tokens of their own, so that a prompt needs no space after it. */
static struct bytes take_token(struct bytes *rest)
{
    struct bytes text = skip_space(*rest);
    size_t len = 0;

    while (len < text.len && !isspace((unsigned char)text.data[len]) && text.data[len] != ':' &&
           text.data[len] != '>')
        len++;
    len += len == 0 && text.len;
    *rest = after(text, len);
    return (struct bytes){text.data, len};
}

/* Without the white space at its end. */
static struct bytes take_line(struct bytes *rest)
{
    const char *end = memchr(rest->data, '\n', rest->len);
    struct bytes line = {rest->data, end ? (size_t)(end - rest->data) : rest->len};

    *rest = after(*rest, line.len + (end != NULL));
    return bytes_trim_end(line);
}

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

/* A number, a word, or one other character. */
static struct bytes take_piece(struct bytes *rest)
{
    struct bytes text = skip_space(*rest);
    size_t len = read_number(text).len;

    if (len == 0)
        len = skip_digits(text, 0);
    if (len == 0)
        while (len < text.len && is_letter(text.data[len]))
            len++;
    len += len == 0 && text.len;
    *rest = after(text, len);
    return (struct bytes){text.data, len};
}

/* Straight after a digit, a sign is an operator: "5-3" is "5 - 3", and "5 -3" is neither. */
static struct bytes take_piece_after(struct bytes *rest, struct bytes last)
{
    struct bytes sign = bytes_slice(*rest, 0, 1);

    if (!last.len || !isdigit((unsigned char)last.data[last.len - 1]) || !skip_sign(sign, 0))
        return take_piece(rest);
    *rest = after(*rest, 1);
    return sign;
}

static bool same_pieces(const struct text_rules *rules, struct bytes expected, struct bytes actual,
                        struct difference *at)
{
    struct bytes wanted = {0}, got = {0};

    while (expected.len || actual.len) {
        struct text_rules here = *rules;

        /* As in "v1.10", which is no measurement. */
        if (wanted.len && expected.len && !isspace((unsigned char)*expected.data) &&
            continues_word(wanted.data[wanted.len - 1]))
            here.tolerance = 0;
        wanted = take_piece_after(&expected, wanted);
        got = take_piece_after(&actual, got);
        if (!same_characters(&here, wanted, got, at))
            return false;
    }
    return true;
}

bool same_text(const struct text_rules *rules, struct bytes expected, struct bytes actual,
               struct difference *at)
{
    *at = (struct difference){expected.data, actual.data};
    if (rules->any_spacing)
        return same_pieces(rules, expected, actual, at);
    if (rules->comparison == COMPARE_EXACT)
        return same_characters(rules, expected, actual, at);

    struct bytes (*take)(struct bytes *) =
        rules->comparison == COMPARE_TOKENS ? take_token : take_line;
    while (expected.len || actual.len)
        if (!same_characters(rules, take(&expected), take(&actual), at))
            return false;
    return true;
}

/* Of marks such as '#' and '*' alone. A rule under a heading, "-----", is no drawing. */
static bool is_drawn(struct bytes line)
{
    bool has_mark = false;

    for (size_t at = 0; at < line.len; at++) {
        if (isalnum((unsigned char)line.data[at]))
            return false;
        has_mark |= ispunct((unsigned char)line.data[at]) && !strchr("-=_", line.data[at]);
    }
    return has_mark;
}

bool text_is_drawing(struct bytes text)
{
    struct bytes line;
    bool after_drawn = false;

    while (bytes_next_line(&text, &line)) {
        if (is_drawn(line) && after_drawn)
            return true;
        after_drawn = is_drawn(line);
    }
    return false;
}
