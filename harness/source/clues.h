/* What the source itself shows, where the compiler is vague or silent. */
#ifndef SOURCE_CLUES_H
#define SOURCE_CLUES_H

#include "source/c_queries.h"

/* Each gives the token to point at, or NULL. */

/* The first use of `name` inside a function. */
const struct c_token *clue_first_use(const struct c_tokens *tokens, const char *name);
/* Where `name` is defined as a function; failing that, where it is first named outside one. */
const struct c_token *clue_declaration(const struct c_tree *tree, const char *name);
/* The name of the function whose body holds `line`. */
const struct c_token *clue_function_at(const struct c_tree *tree, size_t line);
/* A call of that function that is more than a statement of its own. */
const struct c_token *clue_result_used(const struct c_tokens *tokens, const struct c_token *name);
/* The last token of `line`, if `column` is past the line's start and its code goes on from there.
 */
const struct c_token *clue_in_mid_line(const struct c_tokens *tokens, size_t line, size_t column);
/* The last token above `line`, if `column` (counted as gcc does) is where that line's code starts.
 */
const struct c_token *clue_before_line(const struct c_tokens *tokens, size_t line, size_t column);
/* The outermost '{' that is never closed. */
const struct c_token *clue_unclosed_brace(const struct c_tokens *tokens);
/* A '}' that closes nothing. */
const struct c_token *clue_spare_brace(const struct c_tokens *tokens);
/* The ')' of a prototype that has no ';'. */
const struct c_token *clue_unfinished_prototype(const struct c_tokens *tokens);

/* A character on `line` that passes for C's punctuation or space. `*name` says what it is, and
 * `*cure` what to type. */
const struct c_token *clue_look_alike(const struct c_tokens *tokens, size_t line, const char **name,
                                      const char **cure);
/* A call of system() with a Windows command, which `*command` then names. */
const struct c_token *clue_windows_command(const struct c_tokens *tokens, const char **command);

#endif
