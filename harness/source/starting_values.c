#include "source/starting_values.h"

#include "source/c_queries.h"

/* -1 for a variable that does not start unset, or whose type may be a struct. */
static int value_for(const struct c_tree *tree, const struct c_node *it)
{
    const struct c_tokens *tokens = &tree->tokens;
    const struct c_node *around = it->parent->parent;
    struct c_span type = {it->parent->span.first, it->parent->left->span.first};

    if (!around || around->kind == C_FUNCTION || around->kind == C_DECLARATION ||
        it->span.end != it->at + 1 || c_span_has(tokens, type, "static extern typedef"))
        return -1;
    if (c_token_is(tokens, it->at - 1, "*"))
        return 0;
    if (c_span_has(tokens, type, "{"))
        return -1;
    if (c_span_has(tokens, type, "char bool _Bool"))
        return 1;
    return c_span_has(tokens, type, "short int long float double signed unsigned size_t")
               ? LARGE_START
               : -1;
}

void starting_values_add(const struct files *files, struct files *started)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        struct c_tree tree = c_tree_of(buf_bytes(&file->contents));
        struct c_margin *margins = c_margins_for(&tree.tokens);

        EACH_NODE (it, &tree) {
            int value = it->kind == C_VARIABLE ? value_for(&tree, it) : -1;

            if (value >= 0)
                buf_printf(&margins[it->at].after, " = %d", value);
        }
        c_margins_write(margins, &tree.tokens, tree.source,
                        &files_put(started, file->path, bytes_of(""))->contents);
        c_tree_release(&tree);
    }
}
