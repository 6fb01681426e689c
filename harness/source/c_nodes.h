/* The tree that c_tree.h makes of a C file. */
#ifndef SOURCE_C_NODES_H
#define SOURCE_C_NODES_H

#include "source/c_tokens.h"

/* Beside each kind: the token `at`, and the children that it may have. */
enum c_kind {
    C_UNKNOWN,
    C_FUNCTION, /* its name; `left` lists its parameters' declarations; `body`, if it is defined */
    C_VARIABLE, /* its name; `left` lists an array's sizes; `right` is its starting value */

    C_DECLARATION, /* `left` lists what it declares */
    C_BLOCK,       /* `body` lists its statements */
    C_IF,          /* `condition`, `body`, `otherwise` */
    C_LOOP,        /* `for`, `while` or `do`; `start`, `condition`, `step`, `body` */
    C_SWITCH,      /* `condition`, `body` */
    C_LABEL,
    C_JUMP,   /* `return`, `break`, `continue` or `goto`; `left` is the result */
    C_SIMPLE, /* `left`, or nothing, and a ';' */

    C_NAME,
    C_CONSTANT,   /* also a string, and all of a `sizeof` */
    C_GROUP,      /* `left` in parentheses */
    C_CAST,       /* `left` */
    C_UNARY,      /* the operator, on either side of `left` */
    C_BINARY,     /* the operator, which may be a comma; `left`, `right` */
    C_ASSIGNMENT, /* likewise */
    C_CHOICE,     /* `condition` ? `body` : `otherwise` */
    C_CALL,       /* the name in `left`; `right` lists the arguments */
    C_INDEX,      /* `left`[`right`] */
    C_MEMBER,     /* its name; `left` */
};

/* In the order in which arithmetic widens them. */
enum c_base { C_OTHER_TYPE, C_VOID, C_CHAR, C_INT, C_LONG, C_FLOAT, C_DOUBLE };

struct c_type {
    enum c_base base; /* C_OTHER_TYPE for a struct, or if it is not known */
    unsigned levels;  /* of pointers and arrays */
};

struct c_node {
    enum c_kind kind;
    struct c_span span;
    size_t at;
    struct c_type type;
    const struct c_node *parent;
    const struct c_node *next; /* in the same list */
    const struct c_node *left, *right, *start, *condition, *step, *body, *otherwise;
    const struct c_node *declared; /* what a name, or a call's name, means; NULL if not known */
};

struct c_tree {
    struct bytes source;
    struct c_tokens tokens; /* without the directives */
    struct c_tokens directives;
    /* Statements and functions stand in the order in which they start. In a very long file, each
     * function's body is C_UNKNOWN. */
    struct c_node *nodes;
    size_t count;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `it` is declared. */
#define EACH_NODE(it, tree)                                                                        \
    for (const struct c_node *it = (tree)->nodes; it < (tree)->nodes + (tree)->count; it++)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
