#include "reference/game/tokens.h"

#include <ctype.h>
#include <limits.h>

#include "base/text.h"

static bool is_digit_at(struct bytes text, size_t at)
{
    return at < text.len && isdigit((unsigned char)text.data[at]);
}

static bool is_letter_at(struct bytes text, size_t at)
{
    return at < text.len && isalpha((unsigned char)text.data[at]);
}

static struct token number_at(struct bytes rest)
{
    bool negative = rest.data[0] == '-';
    size_t len = negative;
    long long value = 0;

    for (; is_digit_at(rest, len); len++)
        if (value <= INT_MAX)
            value = value * 10 + (rest.data[len] - '0');

    bool whole = true;
    if (is_digit_at(rest, len + 1) && rest.data[len] == '.')
        while (is_digit_at(rest, ++len))
            whole &= rest.data[len] == '0';

    if (value > INT_MAX || !whole)
        value = INT_MIN;
    else if (negative)
        value = -value;
    return (struct token){TOKEN_NUMBER, (int)value, {rest.data, len}};
}

static struct token word_at(struct bytes rest)
{
    size_t len = 0;

    while (is_letter_at(rest, len))
        len++;
    return (struct token){.kind = TOKEN_WORD, .text = {rest.data, len}};
}

/* False for a byte that is only spacing or decoration. */
static bool token_at(struct bytes rest, struct token *token)
{
    char first = rest.data[0];

    *token = (struct token){.text = {rest.data, 1}};
    if (is_digit_at(rest, first == '-'))
        *token = number_at(rest);
    else if (is_letter_at(rest, 0))
        *token = word_at(rest);
    else if (first == ':' || first == '=' || first == '?')
        token->kind = TOKEN_LABEL_END;
    else if (first == '.' || first == '!')
        token->kind = TOKEN_SENTENCE_END;
    else if (first == '\n')
        token->kind = TOKEN_LINE_END;
    else
        return false;
    return true;
}

struct tokens tokens_of(struct bytes output)
{
    struct tokens tokens = {0};

    for (size_t at = 0; at < output.len;) {
        struct token token;

        if (token_at((struct bytes){output.data + at, output.len - at}, &token))
            *APPEND(tokens.items, tokens.count) = token;
        at += token.text.len;
    }
    APPEND(tokens.items, tokens.count)->kind = TOKEN_LINE_END;
    return tokens;
}

bool token_is(const struct token *token, const char *word)
{
    return token->kind == TOKEN_WORD && text_equal_but_for_case(token->text, bytes_of(word));
}

bool token_is_one_of(const struct token *token, const char *const *words)
{
    for (; *words; words++)
        if (token_is(token, *words))
            return true;
    return false;
}

static struct bytes after(struct bytes text, size_t count)
{
    return bytes_slice(text, count, text.len);
}

bool token_resembles(const struct token *token, const char *word)
{
    if (token->kind != TOKEN_WORD)
        return false;

    size_t same = 0;
    while (same < token->text.len && tolower((unsigned char)token->text.data[same]) == word[same])
        same++;

    struct bytes got = after(token->text, same), wanted = bytes_of(word + same);
    bool swapped = got.len >= 2 && wanted.len >= 2 &&
                   tolower((unsigned char)got.data[0]) == wanted.data[1] &&
                   tolower((unsigned char)got.data[1]) == wanted.data[0];

    return text_equal_but_for_case(after(got, 1), after(wanted, 1)) ||
           text_equal_but_for_case(after(got, 1), wanted) ||
           text_equal_but_for_case(got, after(wanted, 1)) ||
           (swapped && text_equal_but_for_case(after(got, 2), after(wanted, 2)));
}
