#include "source/signatures.h"

#include "base/text.h"
#include "source/c_queries.h"

/* Any pointer is like any other. Sign is left out, as it seldom shows. */
static bool types_clash(struct c_type a, struct c_type b)
{
    if (a.levels || b.levels)
        return (!a.levels && a.base) || (!b.levels && b.base);
    return a.base && b.base && a.base != b.base;
}

/* A parameter with no name still has its stars. */
static struct c_type type_of_parameter(const struct c_tree *tree, const struct c_node *it)
{
    return it->left ? it->left->type
                    : (struct c_type){it->type.base,
                                      it->type.levels + c_span_has(&tree->tokens, it->span, "* [")};
}

static bool clashes(const struct c_tree *own, const struct c_node *defined,
                    const struct c_tree *other, const struct c_node *declared)
{
    const struct c_node *a = defined->left, *b = declared->left;
    bool differs = types_clash(defined->type, declared->type);

    if (c_span_has(&own->tokens, (struct c_span){defined->span.first, defined->at}, "static") ||
        c_span_has(&other->tokens, declared->parent->span, "static typedef ..."))
        return false;
    for (; a && b; a = a->next, b = b->next)
        differs |= types_clash(type_of_parameter(own, a), type_of_parameter(other, b));
    /* Empty parentheses say nothing of the parameters. */
    return differs || (defined->left && declared->left && a != b);
}

static struct signature_clash find_between(const struct file *defining,
                                           const struct file *declaring)
{
    enum { LONGEST_DECLARATION = 100 };
    struct c_tree own = c_tree_of(buf_bytes(&defining->contents));
    struct c_tree other = c_tree_of(buf_bytes(&declaring->contents));
    struct signature_clash clash = {0};

    EACH_NODE (it, &other) {
        const struct c_node *defined = it->kind == C_FUNCTION && !it->body
                                           ? c_function_named(&own, other.tokens.items[it->at].text)
                                           : NULL;

        if (defined && !clash.declaration && clashes(&own, defined, &other, it))
            clash = (struct signature_clash){
                place_at(defining->path, c_line(&own, defined), 0), declaring->path,
                text_printable_line(
                    c_tokens_span(&other.tokens, it->parent->span.first, it->span.end - 1),
                    LONGEST_DECLARATION)};
    }
    c_tree_release(&own);
    c_tree_release(&other);
    return clash;
}

struct signature_clash signatures_find_clash(const struct files *defining,
                                             const struct files *declaring)
{
    struct signature_clash clash = {0};

    for (size_t i = 0; i < defining->count; i++)
        for (size_t j = 0; j < declaring->count && !clash.declaration; j++)
            clash = find_between(&defining->items[i], &declaring->items[j]);
    return clash;
}
