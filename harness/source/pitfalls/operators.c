/* An operator that does something else than it seems to. */
#include "source/pitfalls/search.h"

#include <math.h>
#include <stdlib.h>

/* 0 for any other token. */
static long whole_number(const struct c_token *token)
{
    char *digits = xstrndup(token->text.data, token->text.len), *rest;
    long value = token->kind == C_NUMBER ? strtol(digits, &rest, 10) : 0;

    value = value && !*rest ? value : 0;
    free(digits);
    return value;
}

/* In `x * 5 / 9`, it is not the 5 that is divided. */
static bool drops_fraction(const struct c_tokens *tokens, size_t at)
{
    long top = whole_number(&tokens->items[at - 1]), bottom = whole_number(&tokens->items[at + 1]);

    return top && bottom && top % bottom && top < 10 &&
           c_token_is_one_of(tokens, at - 2, "= ( , + - return *=");
}

/* Halves, quarters and the like are exact. */
static bool is_inexact_fraction(const struct c_token *token)
{
    char *digits = xstrndup(token->text.data, token->text.len);
    double scaled = token->kind == C_NUMBER ? strtod(digits, NULL) * 1024 : 0;

    free(digits);
    return scaled != floor(scaled);
}

static bool is_joined(const struct c_token *left)
{
    return left->text.data + left->text.len == left[1].text.data;
}

static bool works_with_bits(const struct c_tokens *tokens)
{
    return c_span_has(tokens, (struct c_span){0, tokens->count}, "<< >> | ~ ^= |= &= <<= >>=");
}

void pitfall_operators(struct pitfall_search *search, size_t at)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_token *token = &tokens->items[at];
    struct c_span around = {at - 1, at + 2}, pair = {at, at + 2};
    const struct pitfall *found = search->found.of;

    if (c_token_is(tokens, at, "=") && c_token_is_one_of(tokens, at + 1, "+ -") &&
        is_joined(token) && !is_joined(token + 1) && token[2].kind == C_WORD)
        pitfall_note(search, PITFALL_EQUALS_PLUS, at, pair, at);
    if (c_token_is(tokens, at, "/") && drops_fraction(tokens, at))
        pitfall_note(search, PITFALL_WHOLE_DIVISION, at, around, at);
    if (c_token_is_one_of(tokens, at, "== !=") && is_inexact_fraction(token + 1))
        pitfall_note(search, PITFALL_EXACT_FRACTION, at, pair, at);
    if (c_token_is(tokens, at, "^") && c_token_is_one_of(tokens, at + 1, "2 3") &&
        !found[PITFALL_CARET].line && !works_with_bits(tokens))
        pitfall_note(search, PITFALL_CARET, at, pair, at);
    if (c_token_is(tokens, at, "&") && c_token_is(tokens, at + 1, "10") &&
        !found[PITFALL_AMPERSAND].line && !works_with_bits(tokens))
        pitfall_note(search, PITFALL_AMPERSAND, at, pair, at);
}
