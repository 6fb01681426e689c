#include "source/pitfalls/uses.h"

enum use use_at(const struct c_tokens *tokens, size_t at)
{
    enum c_use use = statement_use_of(tokens, c_span_at(at));
    bool from_itself =
        use == C_ASSIGNED && at + 3 < tokens->count && c_tokens_alike(tokens, at, at + 2);
    size_t sign = from_itself ? at + 3 : at + 1;

    if (use == C_ADDRESSED)
        return LENDS;
    if (use == C_STEPPED || c_token_is_one_of(tokens, sign, from_itself ? "+ -" : "+= -="))
        return ADDS;
    if (c_token_is(tokens, sign, from_itself ? "*" : "*=")) {
        struct c_span rest = {sign, tokens->count};

        rest.end = c_span_find(tokens, rest, ";");
        return from_itself && c_span_has(tokens, rest, "+ -") ? ADDS : MULTIPLIES;
    }
    if (c_token_is(tokens, sign, from_itself ? "/" : "/="))
        return DIVIDES;
    if (use == C_ASSIGNED || c_token_is_one_of(tokens, at + 1, "%= &= |= ^= <<= >>="))
        return SETS;
    return c_token_is_type_word(tokens, at - 1) ? DECLARES : READS;
}

struct uses uses_of(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    struct uses uses = {0};

    for (; (span.first = pitfall_next_mention(tokens, span, name)) < span.end; span.first++) {
        enum use use = use_at(tokens, span.first);

        if (use == SETS && !uses.first_set)
            uses.first_set = span.first;
        uses.count[use]++;
        uses.all++;
        uses.changes += use != READS && use != DECLARES;
        /* The second `n` of `n = n + 1` is part of the same use. */
        if (use >= ADDS && use <= DIVIDES && c_token_is(tokens, span.first + 1, "="))
            span.first += 2;
    }
    return uses;
}

struct c_span rest_after(const struct c_statement *it)
{
    return (struct c_span){it->span.end, c_statement_root(it)->span.end};
}
