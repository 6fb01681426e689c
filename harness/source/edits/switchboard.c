#include "source/edits/switchboard.h"

#include <stdlib.h>

#include "source/c_queries.h"

enum { LINES_FOR_CLAIM = 100000, BYTES_AROUND_COPY = 40 };

/* How the copies of one kind of site are chained: each stands between `open` and `close`. */
struct form {
    const char *first, *open, *close, *between, *last;
};

static const struct form *form_of(const struct c_node *it)
{
    static const struct form statement = {"{ ", "{", "}", " else ", "}"},
                             condition = {"(", "!!(", ")", " : ", ")"},
                             effect = {"(", "(void)(", ")", " : ", ")"},
                             value = {"(", "(", ")", " : ", ")"};
    const struct c_node *parent = it->parent;

    if (!parent || parent->kind == C_SWITCH || it->kind == C_UNKNOWN || it->kind == C_LABEL ||
        it->kind == C_DECLARATION)
        return NULL;
    if (c_is_statement(it))
        return &statement;
    if (c_is_statement(parent) && parent->condition == it)
        return &condition;
    if (parent->start == it || parent->step == it)
        return &effect;
    return parent->kind == C_VARIABLE && parent->right == it && !parent->type.levels &&
                   c_within(it, C_BLOCK)
               ? &value
               : NULL;
}

static struct bytes text_of_node(const struct c_tree *tree, const struct c_node *it)
{
    return c_tokens_span(&tree->tokens, it->span.first, it->span.end - 1);
}

/* Where the end of a statement is taken away, the next takes its place, and must be copied too. */
static bool can_hold(const struct c_tree *tree, const struct c_node *site, const struct edit *edit)
{
    struct bytes text = text_of_node(tree, site);
    bool is_static = site->parent->kind == C_VARIABLE &&
                     c_token_is(&tree->tokens, site->parent->parent->at, "static");
    bool removes_it = edit->original.len && !*edit->replacement &&
                      edit->original.data + edit->original.len == text.data + text.len;

    return !is_static && edit->original.data + edit->original.len <= text.data + text.len &&
           !(removes_it && c_is_statement(site));
}

/* NULL if there is none. A label cannot stand twice in a function. */
static const struct c_node *site_of(const struct c_tree *tree, const struct edit *edit)
{
    const struct c_token *tokens = tree->tokens.items;
    const struct c_node *site = NULL;

    EACH_NODE (it, tree)
        if (tokens[it->span.first].text.data <= edit->original.data && form_of(it) &&
            can_hold(tree, it, edit) &&
            (!site || it->span.end - it->span.first < site->span.end - site->span.first))
            site = it;
    if (site && site->body)
        EACH_NODE (it, tree)
            if (it->kind == C_LABEL && c_span_holds(site->span, it->at) &&
                !c_token_is_one_of(&tree->tokens, it->at, "case default"))
                return NULL;
    return site;
}

size_t switchboard_cost(const struct c_tree *tree, const struct edit_claim *claim)
{
    size_t cost = 0;

    for (size_t i = 0; i < claim->edit_count; i++) {
        const struct c_node *site = site_of(tree, &claim->edits[i]);

        if (!site)
            return 0;
        cost += BYTES_AROUND_COPY + 3 * (site->span.end - site->span.first);
    }
    return cost;
}

static void add_copy(const struct c_tree *tree, const struct c_node *site,
                     const struct edit_claim *claim, size_t number, struct buf *copies)
{
    const struct form *form = form_of(site);

    buf_printf(copies, "\n#line %zu\n", number * LINES_FOR_CLAIM);
    buf_printf(copies,
               c_is_statement(site) ? "if (cgrade_edit == %zu) %s" : "cgrade_edit == %zu ? %s",
               number, form->open);
    claim_apply(claim, text_of_node(tree, site), copies);
    buf_printf(copies, "%s%s", form->close, form->between);
}

void switchboard_write(const struct c_tree *tree, const struct edit_claim *const *claims,
                       size_t count, struct buf *out)
{
    const struct c_token *tokens = tree->tokens.items;
    struct buf *copies = xcalloc(tree->count + 1, sizeof *copies);
    struct c_margin *margins = c_margins_for(&tree->tokens);

    for (size_t i = 0; i < count; i++) {
        const struct c_node *last = NULL;

        for (size_t k = 0; claims[i] && k < claims[i]->edit_count; k++) {
            const struct c_node *site = site_of(tree, &claims[i]->edits[k]);

            if (site != last)
                add_copy(tree, site, claims[i], i + 1, &copies[site - tree->nodes]);
            last = site;
        }
    }
    EACH_NODE (it, tree) {
        struct buf *own = &copies[it - tree->nodes];
        const struct form *form = form_of(it);

        if (own->len) {
            buf_printf(&margins[it->span.first].before, "%s%s\n#line %zu\n%s", form->first,
                       own->data, tokens[it->span.first].line, form->open);
            buf_printf(&margins[it->span.end - 1].after, "%s%s", form->close, form->last);
        }
        buf_release(own);
    }
    buf_add_string(out, "extern int cgrade_edit;\n#line 1\n");
    c_margins_write(margins, &tree->tokens, tree->source, out);
    free(copies);
}

size_t switchboard_claim_on_line(size_t line)
{
    return line / LINES_FOR_CLAIM;
}
