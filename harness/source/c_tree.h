/* The statements of a file's functions, and how they nest. Macros are not expanded, and a function
 * that is very long or very deeply nested is left out. */
#ifndef SOURCE_C_TREE_H
#define SOURCE_C_TREE_H

#include "source/statements.h"

enum c_statement_kind { C_SIMPLE, C_LABEL, C_BLOCK, C_IF, C_LOOP, C_SWITCH };

struct c_statement {
    enum c_statement_kind kind;
    struct c_span span;
    struct c_span condition;          /* of an `if`, a loop or a `switch`, without its brackets */
    size_t function;                  /* the token that names the function that it is in */
    const struct c_statement *parent; /* NULL for a function's body */
    const struct c_statement *body;   /* a block's first statement, or what a condition governs */
    const struct c_statement *otherwise, *next; /* after `else`; in the same block */
};

struct c_tree {
    struct c_tokens tokens;    /* without the directives */
    struct c_statement *items; /* in the order in which they start */
    size_t count;
};

/* `source` must outlive the result. */
struct c_tree c_tree_of(struct bytes source);
void c_tree_release(struct c_tree *tree);

/* The body of the function of that name, or NULL. */
const struct c_statement *c_tree_function(const struct c_tree *tree, struct bytes name);
/* The statement that starts with one of `words` and reaches over that line; NULL unless there is
 * just one. */
const struct c_statement *c_tree_on_line(const struct c_tree *tree, size_t line, const char *words);
/* The innermost statement of that kind that holds `statement`, or NULL. */
const struct c_statement *c_statement_within(const struct c_statement *statement,
                                             enum c_statement_kind kind);
/* The body of its function. */
const struct c_statement *c_statement_root(const struct c_statement *statement);
/* The statement in a block that holds no other; else `statement`, which may be NULL. */
const struct c_statement *c_statement_unbraced(const struct c_statement *statement);

/* Of that one token. */
struct c_span c_span_at(size_t at);
bool c_span_holds(struct c_span span, size_t at);
/* The first token there that is one of `words`, or `span.end`. */
size_t c_span_find(const struct c_tokens *tokens, struct c_span span, const char *words);
bool c_span_has(const struct c_tokens *tokens, struct c_span span, const char *words);
/* Are they the same tokens? */
bool c_spans_equal(const struct c_tokens *tokens, struct c_span a, struct c_span b);
/* Does working it out change nothing: no assignment, no step and no call? */
bool c_span_is_pure(const struct c_tokens *tokens, struct c_span span);
/* On one line, printable, and cut if it is long. The caller frees it. */
char *c_span_quote(const struct c_tokens *tokens, struct c_span span);

#endif
