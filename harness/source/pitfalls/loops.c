/* Loops whose turns undo one another, do not match their reading, or never end. */
#include "source/pitfalls/uses.h"

#include <ctype.h>
#include <stdlib.h>

#include "source/reading_habits.h"

/* The token of the variable that a `for` sets first, unless it declares it; or 0. */
static size_t borrowed_counter(const struct c_tokens *tokens, const struct c_statement *loop)
{
    size_t name = loop->span.first + 2;

    return c_token_is(tokens, loop->span.first, "for") && c_token_is(tokens, name + 1, "=") ? name
                                                                                            : 0;
}

static struct c_span step_of(const struct c_statement *loop)
{
    return (struct c_span){loop->condition.end, loop->body->span.first};
}

static void find_shared_counter(struct pitfall_search *search, const struct c_statement *inner)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *outer = c_statement_within(inner, C_LOOP);
    size_t name = borrowed_counter(tokens, inner);

    /* `for (i = i + 1; ...)` goes on from the outer loop on purpose. */
    if (name && outer && c_token_is(tokens, outer->span.first, "for") &&
        pitfall_mentions(tokens, outer->condition, name) &&
        pitfall_mentions(tokens, step_of(outer), name) &&
        !pitfall_mentions(tokens, (struct c_span){name + 1, inner->condition.first}, name) &&
        !c_span_has(tokens, outer->body->span, "break return"))
        pitfall_note(search, PITFALL_SHARED_COUNTER, outer->span.first, c_span_at(name), name);
}

/* How far `a[i + 1]` lies from `a[i]`; `counter` is the `i`. False for any other shape. */
static bool read_offset(const struct c_tokens *tokens, struct c_span span, size_t counter,
                        int *offset)
{
    size_t length = span.end - span.first, sign = span.first + 3;

    *offset = length == 4 ? 0 : c_token_is(tokens, sign, "+") ? 1 : -1;
    return (length == 4 || (length == 6 && c_token_is_one_of(tokens, sign, "+ -") &&
                            c_token_is(tokens, sign + 1, "1"))) &&
           c_token_is(tokens, span.first + 1, "[") &&
           c_tokens_alike(tokens, span.first + 2, counter);
}

static void find_smear(struct pitfall_search *search, const struct c_statement *loop)
{
    const struct c_tokens *tokens = search->tokens;
    struct c_span step = step_of(loop);
    size_t counter = step.first + 1 + c_token_is_one_of(tokens, step.first + 1, "++ --");
    int way = c_span_has(tokens, step, "++") - c_span_has(tokens, step, "--"), to, from;
    struct assigning parts;

    if (c_token_is(tokens, loop->span.first, "for") && way &&
        pitfall_assigning(tokens, c_statement_unbraced(loop->body), &parts) &&
        c_tokens_alike(tokens, parts.target.first, parts.value.first) &&
        read_offset(tokens, parts.target, counter, &to) &&
        read_offset(tokens, parts.value, counter, &from) && to - from == way)
        pitfall_note(search, PITFALL_SMEAR, parts.target.first, c_span_at(parts.target.first),
                     loop->span.first);
}

/* The token of the variable, if the arm holds a `flag = 1;` of its own; or 0. */
static size_t flag_set_in(const struct c_tokens *tokens, const struct c_statement *arm)
{
    for (const struct c_statement *it = arm->kind == C_BLOCK ? arm->body : arm; it;
         it = it == arm ? NULL : it->next)
        if (it->span.end == it->span.first + 4 && c_token_is(tokens, it->span.first + 1, "=") &&
            (c_token_is_one_of(tokens, it->span.first + 2, "0 1 true false") ||
             isupper((unsigned char)tokens->items[it->span.first + 2].text.data[0])))
            return it->span.first;
    return 0;
}

static void find_last_turn_decides(struct pitfall_search *search, const struct c_statement *choice)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = c_statement_within(choice, C_LOOP);
    size_t one = flag_set_in(tokens, choice->body), other = flag_set_in(tokens, choice->otherwise);

    if (!loop || !one || !other || !c_tokens_alike(tokens, one, other) ||
        c_span_has(tokens, loop->span, "break return goto exit"))
        return;
    if (!pitfall_mentions(tokens, (struct c_span){loop->span.first, one}, one) &&
        !pitfall_mentions(tokens, (struct c_span){one + 1, other}, one) &&
        !pitfall_mentions(tokens, (struct c_span){other + 1, loop->span.end}, one) &&
        pitfall_mentions(tokens, rest_after(loop), one))
        pitfall_note(search, PITFALL_LAST_TURN_DECIDES, other, c_span_at(one), loop->span.first);
}

/* `while (getchar() != '\n')` with an empty body is how the rest of a line is skipped. */
static void find_read_twice(struct pitfall_search *search, const struct c_statement *loop)
{
    const struct c_tokens *tokens = search->tokens;
    size_t again = c_span_find(tokens, loop->body->span, "getchar");

    if (c_token_is(tokens, loop->condition.first, "getchar") && again < loop->body->span.end)
        pitfall_note(search, PITFALL_READ_TWICE, loop->condition.first, c_span_at(again), again);
}

/* Adding a 0 that ends the input does no harm. */
static void find_end_mark_used(struct pitfall_search *search, const struct c_statement *loop)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *read = loop->body->kind == C_BLOCK ? loop->body->body : NULL;
    size_t name = loop->condition.first;

    if (!c_token_is(tokens, name + 1, "!=") || c_span_has(tokens, loop->condition, "&& ||") ||
        tokens->items[name].kind != C_WORD)
        return;
    while (read && read->kind == C_SIMPLE && !pitfall_mentions(tokens, read->span, name))
        read = read->next;
    if (!read || read->kind != C_SIMPLE || !c_span_has(tokens, read->span, READ_CALLS))
        return;

    struct c_span rest = {read->span.end, loop->body->span.end};
    size_t use = pitfall_next_mention(tokens, rest, name);
    bool is_tested = false;
    for (const struct c_statement *it = read->next; it; it = it->next)
        is_tested |= it->kind != C_SIMPLE && it->kind != C_LOOP &&
                     pitfall_mentions(tokens, it->condition, name);
    if (use < rest.end && !is_tested && !c_span_has(tokens, rest, READ_CALLS " [") &&
        (!c_token_is(tokens, name + 2, "0") || c_span_has(tokens, rest, "++ printf *=")))
        pitfall_note(search, PITFALL_END_MARK_USED, use, loop->condition, name);
}

static void find_skipped_step(struct pitfall_search *search, const struct c_statement *skip)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = c_statement_within(skip, C_LOOP);

    if (!loop || !c_token_is(tokens, loop->span.first, "while") || skip->parent == loop->body ||
        !c_span_is_pure(tokens, loop->condition))
        return;

    struct c_span before = {loop->body->span.first, skip->span.first};
    size_t variable = 0, step = 0;
    bool has_changed = false;
    for (size_t at = loop->condition.first; at < loop->condition.end; at++) {
        char *name = c_tokens_text(tokens, at, at);

        has_changed |= tokens->items[at].kind == C_WORD && statement_changes(tokens, before, name);
        for (const struct c_statement *it = loop->body->body; it; it = it->next) {
            if (tokens->items[at].kind == C_WORD && it->kind == C_SIMPLE && it > skip &&
                statement_changes(tokens, it->span, name)) {
                variable = at;
                step = it->span.first;
            }
        }
        free(name);
    }
    if (step && !has_changed)
        pitfall_note(search, PITFALL_SKIPPED_STEP, loop->span.first, c_span_at(variable), step);
}

/* `for (...; i >= 0; i++)`, with no other way out. */
static void find_wrong_way(struct pitfall_search *search, const struct c_statement *loop)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = loop->condition.first;
    struct c_span step = step_of(loop);
    bool must_fall = c_token_is_one_of(tokens, name + 1, "> >=");

    if ((must_fall || c_token_is_one_of(tokens, name + 1, "< <=")) && step.end == step.first + 4 &&
        !c_span_has(tokens, loop->condition, "&& ||") && pitfall_mentions(tokens, step, name) &&
        c_span_has(tokens, step, must_fall ? "++" : "--") &&
        !c_span_has(tokens, loop->body->span, "break return goto exit"))
        pitfall_note(search, PITFALL_WRONG_WAY, loop->span.first, c_span_at(name), name);
}

void pitfall_loops(struct pitfall_search *search, const struct c_statement *it)
{
    if (it->kind == C_IF && it->otherwise)
        find_last_turn_decides(search, it);
    if (c_token_is(search->tokens, it->span.first, "continue"))
        find_skipped_step(search, it);
    if (it->kind != C_LOOP)
        return;
    if (c_token_is(search->tokens, it->span.first, "for"))
        find_wrong_way(search, it);
    find_shared_counter(search, it);
    find_smear(search, it);
    find_read_twice(search, it);
    find_end_mark_used(search, it);
}
