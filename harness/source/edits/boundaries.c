#include "source/edits/boundaries.h"

#include <stdlib.h>

#include "source/c_tree.h"

static void add(struct boundaries *found, const struct c_tokens *tokens, size_t at,
                const char *replacement, struct boundary boundary)
{
    size_t count = found->edits.count;

    boundary.place.line = tokens->items[at].line;
    *APPEND(found->items, count) = boundary;
    mutants_add_each(&found->edits, "boundary", &tokens->items[at], tokens->items[at].text,
                     replacement);
}

static void add_comparison(struct boundaries *found, const struct c_tree *tree,
                           const struct c_statement *it, size_t at)
{
    const struct c_tokens *tokens = &tree->tokens;
    struct c_span whole = {statement_operand_bound(tokens, at, false) + 1,
                           statement_operand_bound(tokens, at, true)};
    bool is_strict = c_token_is_one_of(tokens, at, "< >");
    char other[] = {tokens->items[at].text.data[0], is_strict ? '=' : '\0', '\0'};

    if (whole.first == 1 || !whole.end)
        whole = c_span_at(at);
    add(found, tokens, at, other,
        (struct boundary){.kind = it->kind == C_LOOP ? BOUNDARY_OF_LOOP : BOUNDARY_OF_CHOICE,
                          .subject = c_span_quote(tokens, whole),
                          .falls_short = is_strict});
}

static bool is_counter(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    for (; (span.first = statement_find_bytes(tokens, span, tokens->items[name].text)) < span.end;
         span.first++) {
        size_t at = span.first;
        bool from_itself = c_token_is(tokens, at + 1, "=") && at + 2 < span.end &&
                           c_tokens_alike(tokens, at, at + 2);
        size_t sign = at + (from_itself ? 3 : 1);

        if (statement_use_of(tokens, c_span_at(at)) == C_STEPPED ||
            (c_token_is_one_of(tokens, sign, from_itself ? "+ -" : "+= -=") &&
             c_token_is(tokens, sign + 1, "1")))
            return true;
    }
    return false;
}

/* `at` is the number in `i = 1;`. */
static void add_start(struct boundaries *found, const struct c_tree *tree,
                      const struct c_statement *it, size_t at)
{
    const struct c_tokens *tokens = &tree->tokens;
    static const char *const numbers[] = {"0", "1", "2"};

    if (!c_token_is(tokens, at - 1, "=") || !c_token_is_one_of(tokens, at + 1, "; ,") ||
        tokens->items[at - 2].kind != C_WORD ||
        !is_counter(tokens, c_statement_root(it)->span, at - 2))
        return;
    for (int value = 0, now = tokens->items[at].text.data[0] - '0'; value < 3; value++)
        if (abs(value - now) == 1)
            add(found, tokens, at, numbers[value],
                (struct boundary){.kind = BOUNDARY_OF_START,
                                  .subject = c_span_quote(tokens, c_span_at(at - 2)),
                                  .falls_short = value > now});
}

/* Its tokens, less those of the statements in it. */
static struct c_span own_tokens(const struct c_tokens *tokens, const struct c_statement *it)
{
    if (it->kind == C_SIMPLE)
        return it->span;
    if (it->kind == C_LOOP && c_token_is(tokens, it->span.first, "for"))
        return (struct c_span){it->span.first, it->body->span.first};
    return it->kind == C_IF || it->kind == C_LOOP ? it->condition : (struct c_span){0};
}

struct boundaries boundaries_find(struct bytes source)
{
    struct c_tree tree = c_tree_of(source);
    struct boundaries found = {0};

    for (int starts = 0; starts < 2; starts++) {
        for (const struct c_statement *it = tree.items; it < tree.items + tree.count; it++) {
            struct c_span own = own_tokens(&tree.tokens, it);

            for (size_t at = own.first; at < own.end; at++)
                if (c_token_is_one_of(&tree.tokens, at, starts ? "0 1 2" : "< <= > >="))
                    (starts ? add_start : add_comparison)(&found, &tree, it, at);
        }
    }
    c_tree_release(&tree);
    return found;
}

void boundaries_release(struct boundaries *boundaries)
{
    for (size_t i = 0; i < boundaries->edits.count; i++)
        free(boundaries->items[i].subject);
    free(boundaries->items);
    mutants_release(&boundaries->edits);
}
