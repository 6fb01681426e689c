#include "source/edits/rules.h"

#include <stdlib.h>

#include "source/edits/proposer.h"

/* Past these, the rest of a file or the whole of a function is left alone. */
enum { MOST_CLAIMS = 20000, MOST_NODES_IN_FUNCTION = 4000 };

enum { MOST_PLACES = 8 };

static bool are_alike(const struct edit_claim *a, const struct edit_claim *b)
{
    return a->rule == b->rule && bytes_equal(a->edits->original, b->edits->original) &&
           strcmp(a->edits->replacement, b->edits->replacement) == 0;
}

static int by_place(const void *left, const void *right)
{
    const struct edit *a = ((const struct edit_claim *)left)->edits,
                      *b = ((const struct edit_claim *)right)->edits;

    if (a->original.data != b->original.data)
        return a->original.data < b->original.data ? -1 : 1;
    if (a->original.len != b->original.len)
        return a->original.len < b->original.len ? -1 : 1;
    return strcmp(a->replacement, b->replacement);
}

static int by_rank(const void *left, const void *right)
{
    const struct edit_claim *a = left, *b = right;

    if (a->rule->rank != b->rule->rank)
        return a->rule->rank < b->rule->rank ? -1 : 1;
    if (a->edit_count != b->edit_count)
        return a->edit_count < b->edit_count ? -1 : 1;
    /* Of two guesses, the later is nearer to the output, and so has less to undo. */
    if (a->rule->rank >= RANK_SMALL && a->line != b->line)
        return a->line > b->line ? -1 : 1;
    return by_place(a, b) ? by_place(a, b) : strcmp(a->rule->cause, b->rule->cause);
}

static void sort(struct claims *claims, int (*order)(const void *, const void *))
{
    if (claims->count)
        qsort(claims->items, claims->count, sizeof *claims->items, order);
}

/* The claim of all those edits from `first` on. */
static struct edit_claim joined(const struct claims *claims, const size_t *alike, size_t first,
                                size_t count)
{
    struct edit_claim all = claims->items[alike[first]];

    all.edits = NULL;
    all.edit_count = 0;
    for (size_t i = first; i < count; i++) {
        const struct edit *edit = claims->items[alike[i]].edits;

        *APPEND(all.edits, all.edit_count) =
            (struct edit){edit->original, xstrdup(edit->replacement)};
    }
    return all;
}

/* A habit is often wrong in several places, and mending one of them mends no case. Each place is
 * also tried with only those after it, so that the shortest claim which holds starts at one that
 * matters. */
static void spread(struct claims *claims)
{
    size_t count = claims->count;
    bool *is_taken = xcalloc(count + 1, sizeof *is_taken);

    for (size_t first = 0; first < count; first++) {
        size_t alike[MOST_PLACES + 1], found = 0;
        const char *done = NULL;

        if (is_taken[first] || !claims->items[first].rule->spreads)
            continue;
        for (size_t i = first; i < count; i++) {
            struct bytes original = claims->items[i].edits->original;

            if (!are_alike(&claims->items[first], &claims->items[i]))
                continue;
            is_taken[i] = true;
            if (found <= MOST_PLACES && (!done || original.data > done)) {
                alike[found++] = i;
                done = original.data + original.len;
            }
        }
        for (size_t from = 0; from + 1 < found && found <= MOST_PLACES; from++) {
            struct edit_claim all = joined(claims, alike, from, found);

            *APPEND(claims->items, claims->count) = all;
        }
    }
    free(is_taken);
}

static void propose_in(struct proposer *p, const struct c_node *first, size_t count)
{
    static void (*const proposers[])(struct proposer *, const struct c_node *) = {
        propose_operators, propose_values, propose_variables, propose_functions,
        propose_flow,      propose_loops,  propose_formats,   propose_text};
    struct c_tree part = *p->whole;
    size_t globals = p->variable_count;

    part.nodes += first - part.nodes;
    part.count = count;
    p->tree = &part;
    EACH_NODE (it, &part)
        if (it->kind == C_VARIABLE && !c_token_is(p->tokens, it->parent->at, "typedef"))
            *APPEND(p->variables, p->variable_count) = it; /* NOLINT(bugprone-sizeof-expression) */
    EACH_NODE (it, &part)
        for (size_t i = 0; i < COUNT_OF(proposers) && p->made.count < MOST_CLAIMS; i++)
            if (it->kind == C_FUNCTION || it->kind == C_VARIABLE || it->kind == C_BLOCK ||
                c_within(it, C_BLOCK))
                proposers[i](p, it);
    p->tree = p->whole;
    if (first->kind == C_FUNCTION)
        p->variable_count = globals;
}

static struct claims propose_all(const struct c_tree *tree, bool only_mutations)
{
    struct proposer proposer = {tree, &tree->tokens, .whole = tree,
                                .only_mutations = only_mutations};

    propose_macros(&proposer);
    for (size_t first = 0, end = 1; first < tree->count; first = end++) {
        while (end < tree->count && tree->nodes[end].parent)
            end++;
        if (end - first <= MOST_NODES_IN_FUNCTION)
            propose_in(&proposer, &tree->nodes[first], end - first);
    }
    free(proposer.variables);
    sort(&proposer.made, by_place);
    return proposer.made;
}

struct claims claims_of_behaviour(const struct c_tree *tree)
{
    struct claims claims = propose_all(tree, false);

    spread(&claims);
    sort(&claims, by_rank);
    return claims;
}

struct claims claims_of_mutation(const struct c_tree *tree)
{
    struct claims all = propose_all(tree, true), kept = {all.items, 0};

    for (size_t i = 0; i < all.count; i++) {
        if (!(kept.count && by_place(&kept.items[kept.count - 1], &all.items[i]) == 0))
            kept.items[kept.count++] = all.items[i];
        else
            claim_release(&all.items[i]);
    }
    return kept;
}
