#include "source/edits/claims.h"

#include <stdlib.h>

#include "source/c_queries.h"

bool rule_is_guess(const struct claim_rule *rule)
{
    return bytes_start_with(bytes_of(rule->cause), "with");
}

void claim_release(struct edit_claim *claim)
{
    for (size_t i = 0; i < claim->edit_count; i++)
        free(claim->edits[i].replacement);
    free(claim->edits);
}

void claims_thin(struct claims *claims, size_t most)
{
    size_t kept = 0;

    for (size_t i = 0; i < claims->count; i++) {
        if (kept * claims->count < (i + 1) * most && kept < most)
            claims->items[kept++] = claims->items[i];
        else
            claim_release(&claims->items[i]);
    }
    claims->count = kept;
}

void claims_release(struct claims *claims)
{
    claims_thin(claims, 0);
    free(claims->items);
    *claims = (struct claims){0};
}

void claim_apply(const struct edit_claim *claim, struct bytes part, struct buf *out)
{
    const char *done = part.data, *end = part.data + part.len;

    for (const struct edit *it = claim->edits; it < claim->edits + claim->edit_count; it++) {
        if (it->original.data < done || it->original.data + it->original.len > end)
            continue;
        buf_add(out, (struct bytes){done, (size_t)(it->original.data - done)});
        buf_add_string(out, it->replacement);
        done = it->original.data + it->original.len;
    }
    buf_add(out, (struct bytes){done, (size_t)(end - done)});
}

char *claim_words(const struct edit_claim *claim, const struct c_tree *tree, const char *words)
{
    struct buf text = {0};

    for (; *words; words++) {
        const struct c_node *node = *words == '$' ? claim->subject : claim->second;

        if (!node || !strchr("$@#", *words)) {
            buf_add_char(&text, *words);
        } else if (*words == '#') {
            buf_printf(&text, "%zu", c_line(tree, node));
        } else {
            char *quote = c_span_quote(&tree->tokens, c_spelling(node));

            buf_add_string(&text, quote);
            free(quote);
        }
    }
    return buf_detach(&text);
}
