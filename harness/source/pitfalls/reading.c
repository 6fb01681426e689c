/* What was read, taken for something else or lost. */
#include "source/pitfalls/uses.h"

#include "source/reading_habits.h"

static void find_digit_code(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    struct c_span function = c_statement_root(it)->span;
    size_t added = it->span.end - 2;
    struct uses uses = uses_of(tokens, function, added);

    if (c_token_is_one_of(tokens, added - 1, "+ +=") && uses.first_set &&
        c_token_is(tokens, uses.first_set + 2, "getchar") && uses.changes == uses.count[SETS] &&
        !c_span_has(tokens, function, "- -= 48"))
        pitfall_note(search, PITFALL_DIGIT_CODE, added, c_span_at(added), added);
}

static void find_number_running_on(struct pitfall_search *search, const struct c_statement *it,
                                   size_t name)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = c_statement_within(it, C_LOOP);
    const struct c_statement *end = search->tree->items + search->tree->count;

    if (!loop || !c_token_is(tokens, c_span_find(tokens, it->span, "*") + 1, "10") ||
        !c_span_has(tokens, it->span, "'0'") || uses_of(tokens, loop->span, name).changes != 1)
        return;
    for (const struct c_statement *use = loop; use < end && use->span.first < loop->span.end; use++)
        if (use != it && use->kind == C_SIMPLE &&
            (use->parent != it->parent || it->parent->kind == C_IF) &&
            pitfall_mentions(tokens, use->span, name) &&
            !c_span_has(tokens, use->parent->span, "break return exit"))
            pitfall_note(search, PITFALL_NUMBER_RUNS_ON, name, c_span_at(name), use->span.first);
}

/* `at` may be the `c` of `c - '0'`. */
static void find_newline_as_digit(struct pitfall_search *search, const struct c_statement *it,
                                  size_t at)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = c_statement_within(it, C_LOOP);

    if (loop && c_token_is(tokens, at + 1, "-") && c_token_is(tokens, at + 2, "'0'") &&
        !c_statement_within(it, C_SWITCH) && c_span_has(tokens, loop->condition, "EOF") &&
        !c_span_has(tokens, loop->span, "'9' 57 '\\n' isdigit isspace < <= > >=") &&
        reading_keeps_character_in(tokens, at))
        pitfall_note(search, PITFALL_NEWLINE_AS_DIGIT, at, (struct c_span){at, at + 3}, at);
}

/* A count of values read is only ever tested. */
static void find_scanf_as_value(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = c_span_find(tokens, it->span, "scanf") - 2;
    struct c_span after = rest_after(it), all = c_statement_root(it)->span;

    if (name + 2 == it->span.end || !c_token_is(tokens, name + 1, "=") ||
        !uses_of(tokens, after, name).count[READS])
        return;
    for (; (all.first = pitfall_next_mention(tokens, all, name)) < all.end; all.first++)
        if (c_token_is_one_of(tokens, all.first - 1, "! ( && ||") ||
            c_token_is_one_of(tokens, all.first - 2, "void EOF") ||
            c_token_is_one_of(tokens, all.first + 1, "== !="))
            return;
    pitfall_note(search, PITFALL_SCANF_AS_VALUE, name, c_span_at(name), name);
}

/* A later read may well be there only to skip a newline. */
static void find_first_read_lost(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first, next = pitfall_next_mention(tokens, rest_after(it), name);

    if (c_token_is(tokens, name + 2, "getchar") && c_token_is(tokens, it->function, "main") &&
        !it->parent->parent && c_token_is(tokens, next + 2, "getchar") &&
        c_token_is(tokens, next + 1, "=") &&
        !c_span_has(tokens, (struct c_span){it->parent->span.first, name}, "("))
        pitfall_note(search, PITFALL_FIRST_READ_LOST, name, c_span_at(name), next);
}

void pitfall_reading(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first;

    if (it->kind != C_SIMPLE || tokens->items[name].kind != C_WORD)
        return;
    find_scanf_as_value(search, it);
    for (size_t at = name; at < it->span.end; at++)
        find_newline_as_digit(search, it, at);
    if (c_token_is_type_word(tokens, name))
        return;

    enum use use = use_at(tokens, name);
    if (use == ADDS)
        find_digit_code(search, it);
    if (use == ADDS || use == SETS)
        find_number_running_on(search, it, name);
    if (use == SETS)
        find_first_read_lost(search, it);
}
