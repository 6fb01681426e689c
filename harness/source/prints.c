#include "source/prints.h"

#include "source/literals.h"

/* A format is known only as far as its first conversion. */
static bool starts_text(const struct c_tokens *tokens, size_t call, struct bytes text)
{
    struct buf literal = {0};

    literal_add_text(&literal, tokens->items[call + 2].text);
    if (c_token_is(tokens, call, "puts"))
        buf_add_char(&literal, '\n');
    if (c_token_is(tokens, call, "printf"))
        buf_set_len(&literal, strcspn(buf_string(&literal), "%"));

    bool starts = literal.len && bytes_start_with(text, buf_string(&literal));
    buf_release(&literal);
    return starts;
}

/* The print under `c == ' '` is there for spaces alone. */
static bool picks_one_character(const struct c_tokens *tokens, struct c_span condition)
{
    return c_token_is(tokens, condition.first + 1, "==") &&
           tokens->items[condition.first + 2].kind == C_CHARACTER;
}

struct guarded_print guarded_print_of(const struct c_tree *tree, const struct c_statement *it,
                                      struct bytes text)
{
    const struct c_tokens *tokens = &tree->tokens;
    const struct c_statement *arm = it->parent && it->parent->kind == C_BLOCK ? it->parent : it;
    const struct c_statement *guard = arm->parent;
    struct c_span before = {arm->span.first, it->span.first};
    size_t call = it->span.first, last = it->span.end - 3;

    if (it->kind != C_SIMPLE || !c_token_is_one_of(tokens, call, "printf puts putchar") ||
        last < call + 2 || !guard || (guard->kind != C_IF && guard->kind != C_LOOP) ||
        c_token_is(tokens, guard->span.first, "do") ||
        c_span_has(tokens, before, "break continue return goto exit"))
        return (struct guarded_print){0};

    struct guarded_print found = {guard, arm == guard->otherwise, NULL};
    enum c_token_kind first = tokens->items[call + 2].kind;
    bool prints_character = c_token_is(tokens, call, "putchar")
                                ? last == call + 2
                                : last == call + 4 && c_token_is(tokens, call + 2, "\"%c\"");
    if (prints_character && tokens->items[last].kind == C_WORD && c_span_is_pure(tokens, before) &&
        (found.is_after_else || !picks_one_character(tokens, guard->condition)))
        found.character = &tokens->items[last];
    else if ((first != C_STRING && first != C_CHARACTER) || !starts_text(tokens, call, text))
        found.guard = NULL;
    return found;
}
