/* Statements that run more often than was meant, or less. */
#include "source/pitfalls/search.h"

static bool is_one_of(const struct c_tokens *tokens, const struct c_statement *it,
                      const char *words)
{
    return it && c_token_is_one_of(tokens, it->span.first, words);
}

static bool always_leaves(const struct c_tokens *tokens, const struct c_statement *it)
{
    if (it->kind == C_IF)
        return it->otherwise && always_leaves(tokens, it->body) &&
               always_leaves(tokens, it->otherwise);
    for (const struct c_statement *inner = it->body; it->kind == C_BLOCK && inner;
         inner = inner->next)
        if (always_leaves(tokens, inner))
            return true;
    return is_one_of(tokens, it, "return break");
}

/* The body reads first, and goes on without looking at how that went. */
static bool trusts_feof(const struct c_tokens *tokens, const struct c_statement *loop)
{
    const struct c_statement *read = loop->body->body;

    while (read && c_token_is_type_word(tokens, read->span.first))
        read = read->next;
    return c_token_is(tokens, loop->condition.first + 1, "feof") && loop->body->kind == C_BLOCK &&
           read && read->next && read->kind == C_SIMPLE &&
           c_span_has(tokens, read->span, "scanf fscanf fgets fread fgetc getc getchar") &&
           !c_span_has(tokens, loop->body->span, "feof EOF") &&
           !(read->next->kind == C_IF && c_span_has(tokens, read->next->span, "break continue"));
}

/* Does it hand back a parameter that it has changed? Then that is its only way to tell of it. */
static bool returns_changed_parameter(const struct c_tokens *tokens,
                                      const struct c_statement *function)
{
    struct c_span parameters = {function->function + 1, function->span.first};
    size_t result = function->span.end - 3;
    bool is_changed = false;

    if (!c_token_is(tokens, result - 1, "return") || !pitfall_mentions(tokens, parameters, result))
        return false;
    for (size_t at = function->span.first; at < result; at++)
        is_changed |= bytes_equal(tokens->items[at].text, tokens->items[result].text) &&
                      c_token_is_one_of(tokens, at - 1, "; { } ) else") &&
                      c_token_is(tokens, at + 1, "=");
    /* One that prints or fills an array may be called for that alone. */
    return is_changed && !c_span_has(tokens, function->span, "printf putchar puts [");
}

static void find_dropped_result(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first;

    if (!c_token_is(tokens, name + 1, "(") ||
        statement_closing(tokens, name + 1) + 2 != it->span.end)
        return;

    const struct c_statement *function = c_tree_function(search->tree, tokens->items[name].text);
    if (function && returns_changed_parameter(tokens, function))
        pitfall_note(search, PITFALL_RESULT_DROPPED, name, c_span_at(name), name);
}

static void find_dangling_else(struct pitfall_search *search, const struct c_statement *outer)
{
    const struct c_token *tokens = search->tokens->items;
    const struct c_statement *inner = outer->body;

    if (outer->otherwise || inner->kind != C_IF || !inner->otherwise)
        return;

    size_t word = inner->otherwise->span.first - 1, column = tokens[word].column;
    if (column == tokens[outer->span.first].column && column != tokens[inner->span.first].column)
        pitfall_note(search, PITFALL_DANGLING_ELSE, word, c_span_at(word), inner->span.first);
}

/* Cases that add up may be meant to run on, but seldom those that each print or store a value. */
static void find_fall_through(struct pitfall_search *search, const struct c_statement *label)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *last = label;

    while (last->next && last->next->kind != C_LABEL && !always_leaves(tokens, last))
        last = last->next;
    if (last->kind == C_SIMPLE && last->next && is_one_of(tokens, last->next, "case default") &&
        !is_one_of(tokens, last, "break return continue goto exit") &&
        c_span_has(tokens, last->span, "printf puts ="))
        pitfall_note(search, PITFALL_FALLS_THROUGH, last->next->span.first, label->span,
                     label->span.first);
}

void pitfall_flow(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    struct c_span keyword = {it->span.first, it->span.first + 1};

    if (it->kind == C_SIMPLE)
        find_dropped_result(search, it);
    if (it->kind == C_IF)
        find_dangling_else(search, it);
    if (is_one_of(tokens, it, "case"))
        find_fall_through(search, it);
    if (is_one_of(tokens, it, "return break continue") && it->next && it->next->kind != C_LABEL &&
        !is_one_of(tokens, it->next, "; return break continue"))
        pitfall_note(search, PITFALL_UNREACHABLE, it->next->span.first, keyword, keyword.first);
    /* A `while` that does so is often only an `if` by another name. */
    if (it->kind == C_LOOP && always_leaves(tokens, it->body) &&
        (is_one_of(tokens, it, "for") || c_span_has(tokens, it->body->span, "++ --")) &&
        !c_span_has(tokens, it->body->span, "continue goto"))
        pitfall_note(search, PITFALL_ONE_TURN, keyword.first, keyword, keyword.first);
    if (is_one_of(tokens, it, "while") && trusts_feof(tokens, it))
        pitfall_note(search, PITFALL_FEOF_LOOP, keyword.first, it->condition, keyword.first);
}
