/* A fraction that is dropped, by the types that the variables are declared with. */
#include "source/pitfalls/search.h"

enum number_type { TYPE_UNKNOWN, TYPE_WHOLE, TYPE_REAL };

static enum number_type type_named_in(const struct c_tokens *tokens, struct c_span span)
{
    if (c_span_has(tokens, span, "float double"))
        return TYPE_REAL;
    return c_span_has(tokens, span, "int long short unsigned") ? TYPE_WHOLE : TYPE_UNKNOWN;
}

static enum number_type type_declared_at(const struct c_tokens *tokens, size_t name)
{
    size_t type = name;

    while (type && !c_token_is_type_word(tokens, type) && !c_token_is_one_of(tokens, type, "; { }"))
        type--;
    if (c_token_is_type_word(tokens, type) && !c_token_is(tokens, type + 1, ")"))
        return type_named_in(tokens, c_span_at(type));
    return TYPE_UNKNOWN;
}

/* A name is first mentioned where it is declared: in its function, or else as a global. */
static enum number_type type_of(const struct c_tokens *tokens, const struct c_statement *it,
                                size_t at)
{
    const struct c_token *token = &tokens->items[at];

    if (token->kind == C_NUMBER)
        return bytes_find(token->text, ".") ? TYPE_REAL : TYPE_WHOLE;
    if (token->kind != C_WORD || c_token_is(tokens, at + 1, "(") ||
        c_token_is_one_of(tokens, at - 1, ". ->"))
        return TYPE_UNKNOWN;

    size_t local = pitfall_next_mention(tokens, (struct c_span){it->function, at + 1}, at);
    size_t global = pitfall_next_mention(tokens, (struct c_span){0, at + 1}, at);
    if (c_token_is_type_word(tokens, local - 1) || c_token_is_one_of(tokens, local - 1, ", *") ||
        tokens->items[global].depth)
        return type_declared_at(tokens, local);
    return type_declared_at(tokens, global);
}

/* Real if any part is, and otherwise unknown if any part is. */
static enum number_type type_of_all(const struct c_tokens *tokens, const struct c_statement *it,
                                    struct c_span span)
{
    enum number_type all = TYPE_WHOLE;

    for (size_t at = span.first; at < span.end && all != TYPE_REAL; at++) {
        enum number_type type =
            tokens->items[at].kind == C_PUNCTUATION ? TYPE_WHOLE : type_of(tokens, it, at);

        all = type == TYPE_WHOLE ? all : type;
    }
    return all;
}

/* An index is meant to be whole. */
static bool divides(const struct c_tokens *tokens, struct c_span span)
{
    for (size_t at = span.first; at < span.end; at++) {
        if (c_token_is(tokens, at, "/"))
            return true;
        if (c_token_is(tokens, at, "["))
            at = statement_closing(tokens, at);
    }
    return false;
}

void pitfall_fractions(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t sign = c_span_find(tokens, it->span, "= += -= *=");
    struct c_span value = {sign + 1, it->span.end - 1}, target = {sign - 1, sign};

    if (it->kind != C_SIMPLE || sign == it->span.first || value.first >= value.end ||
        c_span_has(tokens, value, "= , ? < > == int long float double") ||
        !c_span_is_pure(tokens, value))
        return;

    enum number_type stored = type_of(tokens, it, target.first);
    enum number_type given = type_of_all(tokens, it, value);
    if (stored == TYPE_REAL && given == TYPE_WHOLE && divides(tokens, value))
        pitfall_note(search, PITFALL_WHOLE_QUOTIENT, sign, value, sign);
    if (stored == TYPE_WHOLE && given == TYPE_REAL)
        pitfall_note(search,
                     c_token_is(tokens, value.end - 2, "*") &&
                             c_token_is_one_of(tokens, value.end - 1, "100 100.0")
                         ? PITFALL_CUT_NOT_ROUNDED
                         : PITFALL_STORED_AS_WHOLE,
                     sign, target, sign);
}
