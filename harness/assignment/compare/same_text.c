#include "assignment/compare/same_text.h"

#include <ctype.h>
#include <math.h>
#include <wctype.h>

#include "assignment/compare/pieces.h"
#include "base/formats/encoding.h"
#include "base/formats/utf8_locale.h"
#include "base/text.h"

static struct bytes after(struct bytes text, size_t len)
{
    return (struct bytes){text.data + len, text.len - len};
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
            struct number wanted = number_read(expected), got = number_read(actual);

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
    struct bytes line = *rest;

    bytes_next_line(rest, &line);
    return bytes_trim_end(line);
}

static bool same_pieces(const struct text_rules *rules, struct bytes expected, struct bytes actual,
                        struct difference *at)
{
    struct text_piece wanted = {0}, got = {0};

    while (expected.len || actual.len) {
        struct text_rules here = *rules;

        /* As in "v1.10", which is no measurement. */
        if (wanted.text.len && expected.len && !isspace((unsigned char)*expected.data) &&
            continues_word(wanted.text.data[wanted.text.len - 1]))
            here.tolerance = 0;
        piece_next(&expected, &wanted);
        piece_next(&actual, &got);
        if (!same_characters(&here, wanted.text, got.text, at))
            return false;
    }
    return true;
}

static bool same_parts(const struct text_rules *rules, struct bytes (*take)(struct bytes *),
                       struct bytes expected, struct bytes actual, struct difference *at)
{
    while (expected.len || actual.len)
        if (!same_characters(rules, take(&expected), take(&actual), at))
            return false;
    return true;
}

bool same_text(const struct text_rules *rules, struct bytes expected, struct bytes actual,
               struct difference *at)
{
    *at = (struct difference){expected.data, actual.data};
    if (rules->layout == LAYOUT_EXACT ||
        (!rules->any_spacing && rules->comparison == COMPARE_EXACT))
        return same_characters(rules, expected, actual, at);
    if (rules->layout == LAYOUT_LINES ||
        (!rules->any_spacing && rules->comparison == COMPARE_LINES))
        return same_parts(rules, take_line, expected, actual, at);
    return (rules->any_spacing ? same_pieces(rules, expected, actual, at)
                               : same_parts(rules, take_token, expected, actual, at)) &&
           same_layout(rules->layout, expected, actual, at);
}

bool same_under(const struct text_rules *rules, struct bytes expected, struct bytes actual)
{
    struct difference at;

    return same_text(rules, expected, actual, &at);
}
