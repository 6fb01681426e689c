#include "source/prints.h"

#include <stdlib.h>

#include "source/literals.h"
#include "source/reading_habits.h"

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

bool print_is_all_that_its_loop_does(const struct c_statement *print)
{
    const struct c_statement *it = print->parent->kind == C_BLOCK ? print->parent->body : NULL;

    while (it && it->kind == C_SIMPLE)
        it = it->next;
    return !it;
}

size_t print_only_argument(const struct c_tokens *tokens, const struct c_statement *print)
{
    size_t at = print->span.first + 2, end;

    if (c_token_is(tokens, print->span.first, "printf") && c_token_is(tokens, at + 1, ","))
        at += 2;
    for (end = at + 1; c_token_is(tokens, end, "[");)
        end = statement_closing(tokens, end) + 1;
    return end + 2 == print->span.end && tokens->items[at].kind == C_WORD ? at : 0;
}

const struct c_statement *print_guard(const struct c_statement *print)
{
    const struct c_statement *it = print->parent;

    while (it && it->kind == C_BLOCK)
        it = it->parent;
    return it && it->kind == C_IF ? it : NULL;
}

static bool is_worked_out(const struct c_tree *tree, const struct c_statement *function,
                          size_t name)
{
    const struct c_tokens *tokens = &tree->tokens;
    char *text = c_tokens_text(tokens, name, name);
    bool found = false;

    for (const struct c_statement *it = function; it < tree->items + tree->count && !found; it++)
        found = it->kind == C_SIMPLE && it->function == function->function &&
                !c_token_is_type_word(tokens, it->span.first) &&
                !c_span_has(tokens, it->span, READ_CALLS) &&
                statement_changes(tokens, it->span, text);
    free(text);
    return found;
}

size_t print_tested_variable(const struct c_tree *tree, const struct c_statement *print)
{
    const struct c_statement *guard = print_guard(print);
    struct c_span tested = {print->span.first, c_span_find(&tree->tokens, print->span, "?")};
    size_t found = 0;

    if (tested.end == print->span.end)
        tested = guard ? guard->condition : (struct c_span){0};
    for (size_t at = tested.first; at < tested.end; at++) {
        if (tree->tokens.items[at].kind != C_WORD ||
            !is_worked_out(tree, c_statement_root(print), at))
            continue;
        if (found && !c_tokens_alike(&tree->tokens, found, at))
            return 0;
        found = at;
    }
    return found;
}

bool prints_lack_else(const struct c_statement *first, const struct c_statement *second)
{
    const struct c_statement *one = print_guard(first), *other = print_guard(second);

    return one && other && !one->otherwise && one->parent == other->parent && one < other &&
           !c_statement_within(one, C_LOOP);
}
