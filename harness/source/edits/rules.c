#include "source/edits/rules.h"

#include <stdlib.h>

#include "source/edits/proposer.h"

/* Past this many, the rest of a long file is left alone. */
enum { MOST_CLAIMS = 50000 };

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
    return by_place(a, b) ? by_place(a, b) : strcmp(a->rule->cause, b->rule->cause);
}

static void sort(struct claims *claims, int (*order)(const void *, const void *))
{
    if (claims->count)
        qsort(claims->items, claims->count, sizeof *claims->items, order);
}

/* A habit is often wrong in several places, and mending one of them mends no case. */
static void spread(struct claims *claims)
{
    size_t count = claims->count;
    bool *is_taken = xcalloc(count + 1, sizeof *is_taken);

    for (size_t first = 0; first < count; first++) {
        struct edit_claim all = claims->items[first];

        if (is_taken[first] || !all.rule->spreads)
            continue;
        all.edits = NULL;
        all.edit_count = 0;
        for (size_t i = first; i < count; i++) {
            const struct edit *edit = claims->items[i].edits,
                              *last = all.edits ? &all.edits[all.edit_count - 1] : NULL;

            if (!are_alike(&claims->items[first], &claims->items[i]))
                continue;
            is_taken[i] = true;
            if (!last || edit->original.data > last->original.data + last->original.len)
                *APPEND(all.edits, all.edit_count) =
                    (struct edit){edit->original, xstrdup(edit->replacement)};
        }
        if (all.edit_count > 1)
            *APPEND(claims->items, claims->count) = all;
        else
            claim_release(&all);
    }
    free(is_taken);
}

static struct claims propose_all(const struct c_tree *tree)
{
    static void (*const proposers[])(struct proposer *, const struct c_node *) = {
        propose_operators, propose_values, propose_variables, propose_functions,
        propose_flow,      propose_loops,  propose_formats,   propose_text};
    struct proposer proposer = {tree, &tree->tokens, {0}};

    propose_macros(&proposer);
    EACH_NODE (it, tree)
        for (size_t i = 0; i < COUNT_OF(proposers) && proposer.made.count < MOST_CLAIMS; i++)
            if (it->kind == C_FUNCTION || it->kind == C_VARIABLE || c_within(it, C_BLOCK) ||
                it->kind == C_BLOCK)
                proposers[i](&proposer, it);
    sort(&proposer.made, by_place);
    return proposer.made;
}

struct claims claims_of_behaviour(const struct c_tree *tree)
{
    struct claims claims = propose_all(tree);

    spread(&claims);
    sort(&claims, by_rank);
    return claims;
}

struct claims claims_of_mutation(const struct c_tree *tree)
{
    struct claims all = propose_all(tree), kept = {all.items, 0};

    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].rule->mutation &&
            !(kept.count && by_place(&kept.items[kept.count - 1], &all.items[i]) == 0))
            kept.items[kept.count++] = all.items[i];
        else
            claim_release(&all.items[i]);
    }
    return kept;
}
