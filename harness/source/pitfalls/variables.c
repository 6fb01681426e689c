/* A variable that does not hold what it was meant to. Each is judged by all its mentions in its
 * function. */
#include "source/pitfalls/uses.h"

static bool is_set_to(const struct c_tokens *tokens, size_t at, const char *values)
{
    return at && c_token_is_one_of(tokens, at + 2, values) &&
           c_token_is_one_of(tokens, at + 3, "; ,");
}

static void find_zero_product(struct pitfall_search *search, const struct c_statement *it,
                              size_t name)
{
    struct uses uses = uses_of(search->tokens, c_statement_root(it)->span, name);

    if (uses.changes == uses.count[MULTIPLIES] + 1 && uses.first_set < name &&
        is_set_to(search->tokens, uses.first_set, "0 0.0"))
        pitfall_note(search, PITFALL_ZERO_PRODUCT, uses.first_set, c_span_at(name), name);
}

static void find_not_reset(struct pitfall_search *search, const struct c_statement *it, size_t name)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *inner = c_statement_within(it, C_LOOP);
    const struct c_statement *outer = inner ? c_statement_within(inner, C_LOOP) : NULL;

    if (!outer || pitfall_mentions(tokens, outer->condition, name))
        return;

    struct uses around = uses_of(tokens, outer->span, name);
    struct uses after = uses_of(tokens, (struct c_span){inner->span.end, outer->span.end}, name);
    /* One that is looked at after the outer loop as well is a grand total. */
    if (around.changes == 1 && after.count[READS] && around.all == after.all + 1 &&
        !pitfall_mentions(tokens, rest_after(outer), name))
        pitfall_note(search, PITFALL_NOT_RESET, name, c_span_at(name), outer->span.first);
}

static void find_used_up(struct pitfall_search *search, const struct c_statement *loop)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = loop->condition.first, length = loop->condition.end - name;
    struct c_span after = rest_after(loop);

    if (length != 1 && !(length == 3 && c_token_is_one_of(tokens, name + 1, "> !=") &&
                         c_token_is(tokens, name + 2, "0")))
        return;

    size_t next = pitfall_next_mention(tokens, after, name);
    if (next < after.end && use_at(tokens, next) == READS && loop->parent->kind == C_BLOCK &&
        c_span_holds(loop->parent->span, next) &&
        uses_of(tokens, loop->span, name).count[DIVIDES] &&
        !c_span_has(tokens, loop->span, "break goto"))
        pitfall_note(search, PITFALL_USED_UP, next, c_span_at(name), name);
}

static void find_overwritten(struct pitfall_search *search, const struct c_statement *it,
                             const struct assigning *parts)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *loop = it->parent->kind == C_BLOCK ? it->parent->parent : it->parent;
    size_t name = parts->target.first;

    if (!loop || loop->kind != C_LOOP || !c_span_is_pure(tokens, parts->value) ||
        tokens->items[parts->value.first].kind != C_WORD ||
        uses_of(tokens, loop->span, name).all > 1 ||
        c_span_has(tokens, loop->span, "break return continue"))
        return;

    size_t start = uses_of(tokens, c_statement_root(it)->span, name).first_set;
    /* The last value of a counter is a way to count. */
    if (start < name && is_set_to(tokens, start, "0 0.0 1") &&
        pitfall_mentions(tokens, rest_after(loop), name) &&
        !uses_of(tokens, loop->span, parts->value.first).count[ADDS])
        pitfall_note(search, PITFALL_OVERWRITTEN, name, c_span_at(name), name);
}

/* `it` is the `best = x` of `if (x > other) best = x`, in a loop. */
static void find_in_search_for_best(struct pitfall_search *search, const struct c_statement *it,
                                    const struct assigning *parts)
{
    const struct c_tokens *tokens = search->tokens;
    const struct c_statement *choice = c_statement_within(it, C_IF);
    const struct c_statement *loop = choice ? c_statement_within(choice, C_LOOP) : NULL;
    size_t name = parts->target.first;

    if (!loop || !c_span_holds(choice->body->span, name))
        return;

    size_t sign = c_span_find(tokens, choice->condition, "< <= > >=");
    struct c_span left = {choice->condition.first, sign}, right = {sign + 1, choice->condition.end};
    struct c_span other = c_spans_equal(tokens, left, parts->value) ? right : left;
    struct uses uses = uses_of(tokens, c_statement_root(it)->span, name);
    if (sign == right.end || other.end != other.first + 1 || uses.changes != 2 ||
        !c_spans_equal(tokens, other.first == left.first ? right : left, parts->value) ||
        !uses.first_set || uses.first_set > loop->span.first)
        return;
    if (c_spans_equal(tokens, other, c_span_at(name)) && is_set_to(tokens, uses.first_set, "0 0.0"))
        pitfall_note(search, PITFALL_BEST_FROM_ZERO, uses.first_set, c_span_at(name), name);
    if (tokens->items[other.first].kind == C_WORD &&
        c_spans_equal(tokens, other, c_span_at(uses.first_set + 2)) &&
        !uses_of(tokens, loop->span, other.first).changes)
        pitfall_note(search, PITFALL_STALE_BEST, sign, c_span_at(name), sign);
}

static void find_changed_copy(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first;
    struct c_span parameters = {it->function + 1, c_statement_root(it)->span.first};
    size_t target = c_token_is(tokens, name + 1, ".") ? name + 2 : name;

    if (c_token_is_one_of(tokens, target + 1, "= += -= *= /= ++ --") &&
        c_token_is(tokens, it->function - 1, "void") &&
        pitfall_mentions(tokens, parameters, name) && !c_statement_within(it, C_LOOP) &&
        !pitfall_mentions(tokens, rest_after(it), name) &&
        !c_span_has(tokens, c_statement_root(it)->span, "printf putchar puts free"))
        pitfall_note(search, PITFALL_CHANGES_COPY, name, c_span_at(name), name);
}

static void find_shadowed(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first + 1;

    if (!it->parent->parent || !c_token_is(tokens, name + 1, "=") ||
        pitfall_mentions(tokens, (struct c_span){it->span.end, it->parent->span.end}, name))
        return;

    struct c_span before = {it->function, it->parent->span.first};
    size_t earlier = pitfall_next_mention(tokens, before, name);
    if (earlier < before.end && pitfall_mentions(tokens, rest_after(it), name))
        pitfall_note(search, PITFALL_SHADOWED, name, c_span_at(name), earlier);
}

static bool is_declared_bare(const struct c_tokens *tokens, const struct c_statement *it,
                             size_t name)
{
    struct c_span before = {it->span.first, name};

    return !c_token_is(tokens, name + 1, "=") && !c_span_has(tokens, before, "static ( {") &&
           (c_token_is_type_word(tokens, name - 1) || c_token_is(tokens, name - 1, ","));
}

static void find_changed_literal(struct pitfall_search *search, size_t name, size_t use)
{
    const struct c_tokens *tokens = search->tokens;

    if (c_token_is(tokens, name - 1, "*") && tokens->items[name + 2].kind == C_STRING &&
        c_token_is(tokens, use + 1, "[") &&
        c_token_is(tokens, statement_closing(tokens, use + 1) + 1, "="))
        pitfall_note(search, PITFALL_CHANGES_LITERAL, use, c_span_at(name), name);
}

/* `uses` starts at the first. */
static void find_used_before_read(struct pitfall_search *search, size_t name, struct c_span uses)
{
    const struct c_tokens *tokens = search->tokens;
    size_t use = uses.first, next = use;

    if (use_at(tokens, use) != READS || c_token_is(tokens, use + 1, ".") ||
        c_span_has(tokens, (struct c_span){name, use}, "for while do if switch scanf sizeof"))
        return;
    while (next < uses.end && use_at(tokens, next) == READS)
        next = pitfall_next_mention(tokens, (struct c_span){next + 1, uses.end}, name);
    if (next < uses.end && use_at(tokens, next) == LENDS &&
        c_tree_on_line(search->tree, tokens->items[next].line, "scanf"))
        pitfall_note(search, PITFALL_USED_BEFORE_READ, use, c_span_at(name), next);
}

static void find_in_declaration(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t end = rest_after(it).end;

    for (size_t name = it->span.first + 1; name < it->span.end; name++) {
        if (tokens->items[name].kind != C_WORD || !c_token_is_one_of(tokens, name + 1, ", ; ="))
            continue;

        size_t use = pitfall_next_mention(tokens, (struct c_span){name + 1, end}, name);
        if (use == end)
            continue;
        find_changed_literal(search, name, use);
        if (is_declared_bare(tokens, it, name))
            find_used_before_read(search, name, (struct c_span){use, end});
    }
}

static void find_lost_swap(struct pitfall_search *search, const struct c_statement *it,
                           const struct assigning *first)
{
    struct assigning second;

    if (pitfall_assigning(search->tokens, it->next, &second) &&
        c_spans_equal(search->tokens, first->target, second.value) &&
        c_spans_equal(search->tokens, first->value, second.target))
        pitfall_note(search, PITFALL_LOST_SWAP, second.target.first, first->target,
                     first->target.first);
}

void pitfall_variables(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    size_t name = it->span.first + c_token_is(tokens, it->span.first, "++");
    struct assigning parts;
    bool assigns = pitfall_assigning(tokens, it, &parts);

    if (it->kind == C_LOOP)
        find_used_up(search, it);
    if (assigns)
        find_lost_swap(search, it, &parts);
    if (it->kind != C_SIMPLE || tokens->items[name].kind != C_WORD)
        return;
    if (c_token_is_type_word(tokens, name)) {
        find_shadowed(search, it);
        find_in_declaration(search, it);
        return;
    }
    find_changed_copy(search, it);

    enum use use = use_at(tokens, name);
    if (use == MULTIPLIES)
        find_zero_product(search, it, name);
    if (use == ADDS || use == MULTIPLIES ||
        (use == SETS && is_set_to(tokens, name, "0 1 true false")))
        find_not_reset(search, it, name);
    if (use == SETS && assigns) {
        find_overwritten(search, it, &parts);
        find_in_search_for_best(search, it, &parts);
    }
}
