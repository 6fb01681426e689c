/* Loops that change an array or a string in place. */
#include "source/pitfalls/search.h"

#include <stdlib.h>

/* Is `span` just `name[index` and then `rest`, whose tokens have spaces between them? */
static bool is_element(const struct c_tokens *tokens, struct c_span span, const char *rest)
{
    struct bytes words = bytes_of(rest);
    size_t at = span.first + 3;

    for (struct bytes word; at < span.end && bytes_next_word(&words, &word); at++)
        if (!bytes_equal(tokens->items[at].text, word))
            return false;
    return at == span.end && !bytes_trim(words).len && c_token_is(tokens, span.first + 1, "[");
}

/* Is there a store in the array, other than the one at `name`? */
static bool is_stored_elsewhere(const struct c_tokens *tokens, struct c_span span, size_t name)
{
    for (; (span.first = pitfall_next_mention(tokens, span, name)) < span.end; span.first++)
        if (span.first != name && c_token_is(tokens, span.first + 1, "[") &&
            c_token_is(tokens, statement_closing(tokens, span.first + 1) + 1, "="))
            return true;
    return false;
}

/* `s[kept] = s[i]`, in a loop that stops before the '\0' and so never copies it. */
static void find_unended(struct pitfall_search *search, const struct c_statement *it,
                         const struct c_statement *loop, const struct assigning *parts)
{
    const struct c_tokens *tokens = search->tokens;
    struct c_span condition = loop->condition, onwards = {loop->span.first, 0};
    size_t name = parts->target.first, kept = name + 2;
    size_t source = pitfall_next_mention(tokens, parts->value, name);

    onwards.end = c_statement_root(it)->span.end;
    if ((is_element(tokens, parts->target, "]") || is_element(tokens, parts->target, "++ ]")) &&
        is_element(tokens, (struct c_span){source, source + 4}, "]") &&
        !c_tokens_alike(tokens, kept, source + 2) &&
        (is_element(tokens, condition, "] != '\\0'") || is_element(tokens, condition, "]")) &&
        c_tokens_alike(tokens, condition.first, name) &&
        !is_stored_elsewhere(tokens, onwards, name) &&
        !pitfall_mentions(tokens, (struct c_span){loop->span.end, onwards.end}, kept))
        pitfall_note(search, PITFALL_UNENDED_STRING, name, c_span_at(name), name);
}

/* `a[j] = a[j + 1]` closes the gap at the index of an outer `for`, which then steps on. */
static void find_skipped(struct pitfall_search *search, const struct c_statement *shift,
                         const struct assigning *parts)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *choice = c_statement_within(shift, C_IF);
    const struct c_statement *outer = c_statement_within(shift, C_LOOP);

    if (!choice || choice->otherwise || !outer || !c_span_holds(outer->span, choice->span.first) ||
        !c_token_is(tokens, outer->span.first, "for") || !is_element(tokens, parts->target, "]") ||
        !is_element(tokens, parts->value, "+ 1 ]"))
        return;

    size_t index = outer->span.first + 2 + c_token_is_type_word(tokens, outer->span.first + 2);
    char *name = c_tokens_text(tokens, index, index);
    if (pitfall_mentions(tokens, choice->condition, index) &&
        c_span_has(tokens, (struct c_span){outer->condition.end, outer->body->span.first}, "++") &&
        !statement_changes(tokens, outer->body->span, name) &&
        !c_span_has(tokens, outer->body->span, "break return goto") &&
        !c_statement_within(outer, C_LOOP))
        pitfall_note(search, PITFALL_SKIPS_NEXT, outer->span.first, c_span_at(index),
                     parts->target.first);
    free(name);
}

static bool shifts_case(const struct c_tokens *tokens, struct c_span span)
{
    return c_token_is(tokens, span.first + 1, "[") && c_span_has(tokens, span, "= += -=") &&
           c_span_has(tokens, span, "'a'") && c_span_has(tokens, span, "'A'") &&
           !c_span_has(tokens, span, "?");
}

void pitfall_arrays(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = c_statement_within(it, C_LOOP);
    struct assigning parts;

    if (!loop || it->kind != C_SIMPLE)
        return;
    if (shifts_case(tokens, it->span) && !c_span_has(tokens, loop->span, "if switch") &&
        !c_span_has(tokens, loop->condition, "'a' 'A' islower isupper"))
        pitfall_note(search, PITFALL_CASE_OF_ALL, it->span.first, it->span, it->span.first);

    size_t sign = c_span_find(tokens, it->span, "=");
    parts = (struct assigning){{it->span.first, sign}, {sign + 1, it->span.end - 1}};
    if (sign + 1 < it->span.end &&
        pitfall_next_mention(tokens, parts.value, it->span.first) + 4 <= parts.value.end) {
        find_unended(search, it, loop, &parts);
        if (c_tokens_alike(tokens, it->span.first, sign + 1))
            find_skipped(search, loop, &parts);
    }
}
