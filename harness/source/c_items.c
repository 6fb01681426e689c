#include "source/c_items.h"

struct c_tokens c_tokenise_code(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    size_t kept = 0;

    for (size_t i = 0; i < tokens.count; i++)
        if (!tokens.items[i].in_directive)
            tokens.items[kept++] = tokens.items[i];
    tokens.count = kept;
    return tokens;
}

size_t c_other_parenthesis(const struct c_tokens *tokens, size_t index)
{
    bool forwards = c_token_is(tokens, index, "(");
    long open = 0;

    /* Going backwards, the index wraps round past the first token. */
    for (size_t at = index; at < tokens->count; at = forwards ? at + 1 : at - 1) {
        open += c_token_is(tokens, at, "(") - c_token_is(tokens, at, ")");
        if (open == 0)
            return at;
    }
    return tokens->count;
}

bool c_next_item(const struct c_tokens *tokens, size_t *next, struct c_item *item)
{
    *item = (struct c_item){.first = *next};
    for (size_t at = *next; at < tokens->count; at++) {
        if (tokens->items[at].depth > 0)
            continue;
        if (c_token_is(tokens, at, "{") && at > item->first && c_token_is(tokens, at - 1, ")")) {
            size_t parameters = c_other_parenthesis(tokens, at - 1);

            if (parameters > item->first && parameters < at &&
                tokens->items[parameters - 1].kind == C_WORD) {
                item->body = at;
                item->name = parameters - 1;
            }
        }
        if (c_token_is(tokens, at, item->body ? "}" : ";")) {
            item->last = at;
            *next = at + 1;
            return true;
        }
    }
    return false;
}
