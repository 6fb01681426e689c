#include "source/c_queries.h"

bool c_is(const struct c_tree *tree, const struct c_node *it, enum c_kind kind, const char *words)
{
    return it && it->kind == kind && c_token_is_one_of(&tree->tokens, it->at, words);
}

bool c_is_statement(const struct c_node *it)
{
    return it && it->kind >= C_DECLARATION && it->kind <= C_SIMPLE;
}

bool c_is_expression(const struct c_node *it)
{
    return it && it->kind >= C_NAME;
}

bool c_is_definition(const struct c_node *it)
{
    return it && it->kind == C_FUNCTION && it->body;
}

bool c_is_whole_number(const struct c_node *it)
{
    return it && !it->type.levels && it->type.base >= C_CHAR && it->type.base <= C_LONG;
}

bool c_is_fraction(const struct c_node *it)
{
    return it && !it->type.levels && it->type.base >= C_FLOAT;
}

size_t c_line(const struct c_tree *tree, const struct c_node *it)
{
    return it ? tree->tokens.items[it->at].line : 0;
}

const struct c_node *c_within(const struct c_node *it, enum c_kind kind)
{
    while (it && (it = it->parent) && it->kind != kind)
        continue;
    return it;
}

const struct c_node *c_bare(const struct c_node *it)
{
    while (it && (it->kind == C_GROUP || (it->kind == C_BLOCK && it->body && !it->body->next)))
        it = it->kind == C_GROUP ? it->left : it->body;
    return it;
}

const struct c_node *c_last(const struct c_node *list)
{
    while (list && list->next)
        list = list->next;
    return list;
}

const struct c_node *c_item(const struct c_node *list, size_t number)
{
    while (list && number--)
        list = list->next;
    return list;
}

const struct c_node *c_root_name(const struct c_node *it)
{
    while (it && (it->kind == C_INDEX || it->kind == C_MEMBER || it->kind == C_UNARY ||
                  it->kind == C_GROUP))
        it = it->left;
    return it && it->kind == C_NAME ? it : NULL;
}

bool c_calls_own_macro(const struct c_tree *tree, const struct c_node *call)
{
    for (size_t at = 1; at < tree->directives.count; at++)
        if (c_token_is(&tree->directives, at - 1, "define") &&
            bytes_equal(tree->directives.items[at].text, tree->tokens.items[call->at].text))
            return true;
    return false;
}

const struct c_node *c_function_named(const struct c_tree *tree, struct bytes name)
{
    EACH_NODE (it, tree)
        if (c_is_definition(it) && bytes_equal(tree->tokens.items[it->at].text, name))
            return it;
    return NULL;
}

const struct c_node *c_find(const struct c_tree *tree, struct c_span span, enum c_kind kind,
                            const char *words)
{
    EACH_NODE (it, tree)
        if (c_span_holds(span, it->at) && c_is(tree, it, kind, words))
            return it;
    return NULL;
}

struct c_span c_span_of_line(const struct c_tree *tree, size_t line)
{
    const struct c_tokens *tokens = &tree->tokens;
    struct c_span span = {0};

    while (span.first < tokens->count && tokens->items[span.first].line < line)
        span.first++;
    for (span.end = span.first; span.end < tokens->count && tokens->items[span.end].line == line;) {
        size_t close = c_token_is(tokens, span.end, "(") ? c_tokens_closing(tokens, span.end) : 0;

        span.end = (close ? close : span.end) + 1;
    }
    return span;
}

const struct c_node *c_next_part(const struct c_tree *tree, const struct c_node *it)
{
    const struct c_node *part = it->parent;

    return part && part->left == it &&
                   (part->kind == C_INDEX || part->kind == C_MEMBER ||
                    c_is(tree, part, C_UNARY, "*"))
               ? part
               : NULL;
}

const struct c_node *c_loop_around(const struct c_tree *tree, size_t first, size_t last)
{
    const struct c_token *tokens = tree->tokens.items;
    const struct c_node *loop = NULL;

    EACH_NODE (it, tree)
        if (it->kind == C_LOOP && tokens[it->span.first].line <= first &&
            tokens[it->span.end - 1].line >= last)
            loop = it;
    return loop;
}

enum c_use c_use_of(const struct c_tree *tree, const struct c_node *it)
{
    while (it->parent && it->parent->kind == C_GROUP)
        it = it->parent;
    if (it->parent && it->parent->kind == C_ASSIGNMENT && it->parent->left == it)
        return c_token_is(&tree->tokens, it->parent->at, "=") ? C_ASSIGNED : C_UPDATED;
    if (c_is(tree, it->parent, C_UNARY, "++ --"))
        return C_UPDATED;
    return c_is(tree, it->parent, C_UNARY, "&") ? C_ADDRESSED : C_READ;
}

const struct c_node *c_mention(const struct c_tree *tree, struct c_span span,
                               const struct c_node *variable)
{
    EACH_NODE (it, tree)
        if (variable && it->declared == variable && it->kind == C_NAME &&
            c_span_holds(span, it->at))
            return it;
    return NULL;
}

const struct c_node *c_change(const struct c_tree *tree, struct c_span span,
                              const struct c_node *variable)
{
    EACH_NODE (it, tree) {
        const struct c_node *part = it;

        if (!variable || it->declared != variable || it->kind != C_NAME ||
            !c_span_holds(span, it->at))
            continue;
        while (part->parent->kind == C_MEMBER &&
               c_token_is(&tree->tokens, part->parent->at - 1, "."))
            part = part->parent;
        if (c_use_of(tree, part) != C_READ)
            return it;
    }
    return NULL;
}

bool c_keeps_character(const struct c_tree *tree, const struct c_node *name)
{
    const struct c_node *variable = name->kind == C_NAME ? name->declared : name;
    bool is_read = false;

    if (!variable || variable->kind != C_VARIABLE)
        return false;
    EACH_NODE (it, tree) {
        bool assigns = it->kind == C_ASSIGNMENT && it->left->declared == variable;

        if ((it != variable && !assigns) || !it->right)
            continue;
        if (!c_is(tree, it->right, C_CALL, "getchar getc fgetc"))
            return false;
        is_read = true;
    }
    return is_read;
}

bool c_is_in_sight(const struct c_node *variable, size_t at)
{
    const struct c_node *scope = variable->parent ? variable->parent->parent : NULL;

    return variable->at < at &&
           (!scope || (scope->kind != C_DECLARATION && c_span_holds(scope->span, at)));
}

struct c_span c_spelling(const struct c_node *it)
{
    return it->kind == C_VARIABLE || it->kind == C_FUNCTION ? (struct c_span){it->at, it->at + 1}
                                                            : it->span;
}
