#include "source/pitfalls/search.h"

void pitfall_note(struct pitfall_search *search, enum pitfall_kind kind, size_t at,
                  struct c_span subject, size_t other)
{
    const struct c_tokens *tokens = search->tokens;

    if (!search->found.of[kind].line)
        search->found.of[kind] = (struct pitfall){tokens->items[at].line, tokens->items[other].line,
                                                  c_span_quote(tokens, subject)};
}

size_t pitfall_next_mention(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    return statement_find_bytes(tokens, span, tokens->items[name].text);
}

bool pitfall_mentions(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    return pitfall_next_mention(tokens, span, name) < span.end;
}

bool pitfall_assigning(const struct c_tokens *tokens, const struct c_statement *it,
                       struct assigning *parts)
{
    if (!it || it->kind != C_SIMPLE)
        return false;

    size_t sign = c_span_find(tokens, it->span, "=");
    *parts = (struct assigning){{it->span.first, sign}, {sign + 1, it->span.end - 1}};
    /* Two words in a row start a declaration. */
    return sign < it->span.end && !c_token_is_type_word(tokens, it->span.first) &&
           (c_token_is(tokens, it->span.first, "*") ||
            tokens->items[it->span.first + 1].kind != C_WORD) &&
           c_span_is_pure(tokens, parts->target);
}
