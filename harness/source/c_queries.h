/* Questions about a tree. Where a node is given, it may be NULL. */
#ifndef SOURCE_C_QUERIES_H
#define SOURCE_C_QUERIES_H

#include "source/c_tree.h"

#define READ_CALLS "scanf fscanf getchar getc fgetc fgets gets"
#define PRINT_CALLS "printf puts putchar fputs fputc putc fprintf"

/* It is of that kind, and its token `at` is one of `words`. */
bool c_is(const struct c_tree *tree, const struct c_node *it, enum c_kind kind, const char *words);
bool c_is_statement(const struct c_node *it);
bool c_is_expression(const struct c_node *it);
bool c_is_definition(const struct c_node *it);
bool c_is_whole_number(const struct c_node *it);
bool c_is_fraction(const struct c_node *it);
/* The line of its token `at`. */
size_t c_line(const struct c_tree *tree, const struct c_node *it);

/* The tokens that stand for a node in words and edits: of what is declared, only its name. */
struct c_span c_spelling(const struct c_node *it);

/* The innermost node of that kind that holds `it`, or NULL. */
const struct c_node *c_within(const struct c_node *it, enum c_kind kind);
/* Without the parentheses around it, or the braces around a lone statement. */
const struct c_node *c_bare(const struct c_node *it);
/* The last of a list, and its item of that number, from 0; NULL if there is none. */
const struct c_node *c_last(const struct c_node *list);
const struct c_node *c_item(const struct c_node *list, size_t number);
/* The name that an element, a member or an address is reached from; or NULL. */
const struct c_node *c_root_name(const struct c_node *it);

/* Whether the file has a #define of the name that is called. */
bool c_calls_own_macro(const struct c_tree *tree, const struct c_node *call);
/* The definition of that function, or NULL. */
const struct c_node *c_function_named(const struct c_tree *tree, struct bytes name);
/* The first node in `span` for which c_is() holds, or NULL. */
const struct c_node *c_find(const struct c_tree *tree, struct c_span span, enum c_kind kind,
                            const char *words);
/* The tokens of a line, and of those that follow for as long as a parenthesis is open. */
struct c_span c_span_of_line(const struct c_tree *tree, size_t line);
/* The element, member or `*` that `it` is the way to; or NULL. */
const struct c_node *c_next_part(const struct c_tree *tree, const struct c_node *it);
/* The innermost loop that holds both lines, or NULL. */
const struct c_node *c_loop_around(const struct c_tree *tree, size_t first, size_t last);

enum c_use { C_READ, C_ASSIGNED, C_ADDRESSED, C_UPDATED /* by ++, -- or the like of += */ };

/* What is done with that variable, element or member. */
enum c_use c_use_of(const struct c_tree *tree, const struct c_node *it);
/* The first name in `span` that means the variable, and the first that may change the variable
 * itself; or NULL. */
const struct c_node *c_mention(const struct c_tree *tree, struct c_span span,
                               const struct c_node *variable);
const struct c_node *c_change(const struct c_tree *tree, struct c_span span,
                              const struct c_node *variable);
/* Is it the name of a variable that is only ever given what getchar or its like returns? */
bool c_keeps_character(const struct c_tree *tree, const struct c_node *name);
/* Could a name at the token `at` mean that variable? */
bool c_is_in_sight(const struct c_node *variable, size_t at);

#endif
