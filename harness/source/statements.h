/* The shape of the statements around a line of a program that compiles. Macros are not expanded,
 * so an answer may be missing. */
#ifndef SOURCE_STATEMENTS_H
#define SOURCE_STATEMENTS_H

#include "source/c_tokens.h"

/* The bracket that closes the one at `open`, or the number of tokens. */
size_t statement_closing(const struct c_tokens *tokens, size_t open);
/* The tokens of a line, and of those that follow for as long as a parenthesis is open. */
struct c_span statement_on_line(const struct c_tokens *tokens, size_t line);
/* The first mention of a variable, which a member of that name is not; or `span.end`. */
size_t statement_find(const struct c_tokens *tokens, struct c_span span, const char *name);
size_t statement_find_bytes(const struct c_tokens *tokens, struct c_span span, struct bytes name);

struct c_loop {
    size_t line; /* of its condition; 0 if there is no loop */
    size_t first_line, last_line;
    struct c_span condition;
    struct c_span turn; /* all that it repeats, the condition too */
};

/* The innermost loop that holds both lines. */
struct c_loop statement_loop_around(const struct c_tokens *tokens, size_t first, size_t last);
/* Does the end of the loop hang on what is read on `line`? So it does if the condition names what
 * that line fills, or names nothing. */
bool statement_loop_awaits(const struct c_tokens *tokens, const struct c_loop *loop, size_t line);

enum c_use { C_READ, C_ASSIGNED, C_ADDRESSED, C_STEPPED /* by ++ or -- */ };

/* What is done with the variable, element or member that `span` spells. */
enum c_use statement_use_of(const struct c_tokens *tokens, struct c_span span);
/* Might these tokens give the variable itself another value? */
bool statement_changes(const struct c_tokens *tokens, struct c_span span, const char *name);
/* Is the operator at `index` one with nothing on its left? */
bool statement_is_unary(const struct c_tokens *tokens, size_t index);
/* The token that ends the operand of && or || which lies that way from `at`; 0 if it is far off. */
size_t statement_operand_bound(const struct c_tokens *tokens, size_t at, bool forward);

/* Does a scanf or fscanf on the line stand as a statement, its result unused? */
bool statement_ignores_scanf(const struct c_tokens *tokens, size_t line);
/* Which of the values of a scanf on the line goes into `name`, from 1; or 0. */
size_t statement_scanf_target(const struct c_tokens *tokens, size_t line, const char *name);

#endif
