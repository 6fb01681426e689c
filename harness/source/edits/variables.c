/* Edits of how a variable is declared, and of where it gets its value. */
#include <stdlib.h>

#include "source/edits/proposer.h"

static bool may_hold_fraction(const struct proposer *p, const struct c_node *variable)
{
    EACH_NODE (it, p->tree)
        if ((it->kind == C_INDEX || it->kind == C_SWITCH || (it->kind == C_VARIABLE && it->left) ||
             c_is(p->tree, it, C_BINARY, "% & | ^ << >>") ||
             (it->kind == C_BINARY && it->type.levels)) &&
            c_mention(p->tree, it->span, variable))
            return false;
    return true;
}

static void change_type(struct proposer *p, const struct c_node *declaration)
{
    static const struct claim_rule narrow = {RANK_WIDE,
                                             "wrong-type",
                                             "with another type for a variable here",
                                             "Work out which values these must hold: how large "
                                             "they get, and whether they have fractions.",
                                             NULL,
                                             true};
    static const struct {
        const char *words, *other;
        enum c_base base;
    } swaps[] = {{"int", "long", C_LONG},
                 {"int float", "double", C_DOUBLE},
                 {"short char float double", "int", C_INT},
                 {"unsigned", "signed", C_INT}};
    struct c_span type = {declaration->span.first, declaration->left->span.first};

    bool is_counting = false;

    for (const struct c_node *it = declaration->left; it; it = it->next) {
        if (it->type.levels)
            return;
        is_counting |= !may_hold_fraction(p, it);
    }
    for (size_t i = 0; i < COUNT_OF(swaps); i++) {
        bool is_allowed = swaps[i].base != C_DOUBLE || (!is_counting && type.end == type.first + 1);

        if (!is_allowed || !c_token_is_one_of(p->tokens, type.end - 1, swaps[i].words))
            continue;
        propose(p, &narrow, declaration, text_at(p, type.end - 1), swaps[i].other, NULL);
        propose_also_formats(p, declaration, swaps[i].base);
    }
}

static void change_declared(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        unset = {RANK_CASE,
                 "no-starting-value",
                 "`$` has no value when it is first used",
                 "Work out which value `$` should start with, and give it that.",
                 NULL,
                 false},
        small = {RANK_WIDE,
                 "small-array",
                 "`$` is too small for what is stored in it",
                 "Work out the most that `$` must hold. A string needs one more element, for its "
                 "'\\0'.",
                 NULL,
                 true},
        literal = {RANK_NAMED,
                   "changes-a-literal",
                   "`$` points to a string in quotes, which cannot be changed",
                   "Make it an array, which holds its own copy.",
                   NULL,
                   false};
    const struct c_node *around = it->parent->parent;
    struct bytes text = text_of(p, it);

    if (around && around->kind != C_BLOCK && around->kind != C_LOOP)
        return;
    if (around && !it->right && it->span.end == it->at + 1)
        propose(p, &unset, it, bytes_slice(text, text.len, 0),
                is_number(it) ? " = 0| = 1" : " = {0}", NULL);
    if (around && !it->right && it->left && !it->left->next && !it->left->declared &&
        it->left->kind != C_BINARY)
        propose(p, &unset, it, bytes_slice(text, text.len, 0), " = {0}", NULL);
    if (it->left && !it->left->next)
        propose(p, &small, it, bytes_slice(text_of(p, it->left), 0, 0), "1000 + ", NULL);
    if (it->right && p->tokens->items[it->right->at].kind == C_STRING && !it->left &&
        c_token_is(p->tokens, it->at - 1, "*"))
        propose(p, &literal, it, c_tokens_span(p->tokens, it->at - 1, it->at), "$0[]", NULL);
}

static void drop_shadow(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule shadow = {
        RANK_NAMED,
        "shadowed-variable",
        "this declares a new `$`, and leaves the one of line # as it was",
        "A type in front of a name makes a new variable. Use the `$` that you already have.",
        NULL,
        false};

    EACH_VARIABLE (outer, p, it)
        if (outer != it && c_tokens_alike(p->tokens, outer->at, it->at))
            propose(p, &shadow, it, text_between(p, it->parent, it), "$0 = $2", outer, it->right);
}

/* The scanf that a later statement of the block is, if it reads what `it` has used already. */
static void read_first(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule early = {
        RANK_NAMED,
        "used-before-read",
        "`$` is used here before the scanf on line # has read it",
        "C works from the top down, once. Use `$` only below line #.",
        NULL,
        false};

    for (const struct c_node *later = it->next; later; later = later->next) {
        const struct c_node *call = statement_as(p, later, C_CALL, "scanf");

        for (const struct c_node *target = call ? call->right : NULL; target;
             target = target->next) {
            const struct c_node *name = c_root_name(target),
                                *use = name && is_number(name)
                                           ? c_mention(p->tree, it->span, name->declared)
                                           : NULL;
            const struct c_node *declared = c_within(use, C_VARIABLE);

            if (!use || c_use_of(p->tree, use) != C_READ)
                continue;
            if (!declared)
                propose(p, &early, use, text_between(p, it, later), "$$ $2", later, it);
            else if (declared->left)
                propose(p, &early, use, text_of(p, use), "1000", later);
            else if (declared->right)
                propose(p, &early, use, text_between(p, it, later), "$$ $2 = $3;", later, declared,
                        declared->right);
        }
    }
}

static void mend_swap(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule lost = {
        RANK_NAMED,
        "lost-swap",
        "line # has already overwritten the value that this copies back",
        "To swap two values, keep the first in a third variable, and copy it from there.",
        NULL,
        false};
    const struct c_node *first = statement_as(p, it, C_ASSIGNMENT, "="),
                        *second = statement_as(p, it->next, C_ASSIGNMENT, "=");

    if (first && second && c_spans_equal(p->tokens, first->left->span, second->right->span) &&
        c_spans_equal(p->tokens, first->right->span, second->left->span))
        propose(p, &lost, second, text_between(p, it, it->next),
                "{ __typeof__($1) kept = $1; $1 = $2; $2 = kept; }", first->left, first->right);
}

void propose_variables(struct proposer *p, const struct c_node *it)
{
    const struct c_node *declaration = it->parent;

    if (it->kind == C_SIMPLE || it->kind == C_DECLARATION) {
        read_first(p, it);
        mend_swap(p, it);
    }
    if (it->kind != C_VARIABLE)
        return;
    change_declared(p, it);
    if (declaration->left == it)
        change_type(p, declaration);
    if (declaration->left == it && !it->next && it->right && !it->left && c_within(it, C_BLOCK))
        drop_shadow(p, it);
}
