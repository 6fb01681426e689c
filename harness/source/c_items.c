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

bool c_next_item(const struct c_tokens *tokens, size_t *next, struct c_item *item)
{
    *item = (struct c_item){.first = *next};
    for (size_t at = *next; at < tokens->count; at++) {
        if (tokens->items[at].depth > 0)
            continue;
        if (tokens->items[at].kind == C_WORD && c_token_is(tokens, at + 1, "(")) {
            size_t close = c_tokens_closing(tokens, at + 1);

            if (close && c_token_is(tokens, close + 1, "{")) {
                item->name = at;
                item->body = close + 1;
            }
            /* With one that is never closed, each later one would be searched to the end too. */
            if (!close)
                return false;
            at = close;
        }
        if (c_token_is(tokens, at, item->body ? "}" : ";")) {
            item->last = at;
            *next = at + 1;
            return true;
        }
    }
    return false;
}
