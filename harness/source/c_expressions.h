/* The parser's lower half: expressions and their types. Only c_tree.c uses it. */
#ifndef SOURCE_C_EXPRESSIONS_H
#define SOURCE_C_EXPRESSIONS_H

#include "source/c_nodes.h"

enum { C_DEEPEST = 100 };

struct c_parser {
    struct c_tree *tree;
    const struct c_tokens *tokens;
    struct c_span rest; /* of the expression that is being read */
    int depth;
    bool is_lost;
    const struct c_node **scope; /* all that is declared and in sight, the innermost last */
    size_t scope_count;
};

static inline struct c_node *c_parser_node(struct c_parser *parser, enum c_kind kind,
                                           struct c_span span)
{
    struct c_node *node = &parser->tree->nodes[parser->tree->count++];

    *node = (struct c_node){.kind = kind, .span = span, .at = span.first};
    return node;
}

/* Returns `child`, which may be NULL. */
static inline struct c_node *c_parser_adopt(const struct c_node *parent, struct c_node *child)
{
    if (child)
        child->parent = parent;
    return child;
}

/* Those tokens as one expression; NULL if there are none. */
struct c_node *c_parse_expression(struct c_parser *parser, struct c_span span);
/* Whether a type starts there, and the type that those tokens spell. */
bool c_parser_sees_type(const struct c_parser *parser, size_t at);
struct c_type c_parser_type(const struct c_parser *parser, struct c_span span);

#endif
