#include "source/pitfalls/search.h"

#include <stdlib.h>

static bool may_be_called(const struct c_tree *tree, const struct c_statement *function)
{
    struct bytes name = tree->tokens.items[function->function].text;

    if (bytes_equal(name, bytes_of("main")) || !c_tree_function(tree, bytes_of("main")))
        return true;
    for (size_t at = 0; at < tree->tokens.count; at++)
        if (tree->tokens.items[at].depth && bytes_equal(tree->tokens.items[at].text, name) &&
            !c_span_holds(function->span, at))
            return true;
    return false;
}

struct pitfalls pitfalls_find(struct bytes source)
{
    struct c_tree tree = c_tree_of(source);
    struct pitfall_search search = {.tree = &tree, .tokens = &tree.tokens};
    bool is_called = false;

    for (const struct c_statement *it = tree.items; it < tree.items + tree.count; it++) {
        is_called = it->parent ? is_called : may_be_called(&tree, it);
        if (!is_called)
            continue;
        for (size_t at = it->span.first + 1; !it->parent && at + 1 < it->span.end; at++) {
            pitfall_operators(&search, at);
            pitfall_conditions(&search, at);
        }
        pitfall_branches(&search, it);
        pitfall_flow(&search, it);
        pitfall_loops(&search, it);
        pitfall_reading(&search, it);
        pitfall_variables(&search, it);
        pitfall_fractions(&search, it);
        pitfall_arrays(&search, it);
    }
    c_tree_release(&tree);
    return search.found;
}

void pitfalls_release(struct pitfalls *pitfalls)
{
    for (int kind = 0; kind < PITFALL_KIND_COUNT; kind++)
        free(pitfalls->of[kind].subject);
    *pitfalls = (struct pitfalls){0};
}
