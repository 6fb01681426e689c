/* The parts of pitfalls_find(). Only this folder includes it. */
#ifndef SOURCE_PITFALLS_SEARCH_H
#define SOURCE_PITFALLS_SEARCH_H

#include "source/c_tree.h"
#include "source/pitfalls/pitfalls.h"

struct pitfall_search {
    const struct c_tree *tree;
    const struct c_tokens *tokens;
    struct pitfalls found;
};

/* The first two get each token of a function, and the others each statement. */
void pitfall_operators(struct pitfall_search *search, size_t at);
void pitfall_conditions(struct pitfall_search *search, size_t at);
void pitfall_branches(struct pitfall_search *search, const struct c_statement *it);
void pitfall_flow(struct pitfall_search *search, const struct c_statement *it);
void pitfall_loops(struct pitfall_search *search, const struct c_statement *it);
void pitfall_reading(struct pitfall_search *search, const struct c_statement *it);
void pitfall_variables(struct pitfall_search *search, const struct c_statement *it);
void pitfall_fractions(struct pitfall_search *search, const struct c_statement *it);
void pitfall_arrays(struct pitfall_search *search, const struct c_statement *it);

/* `at` and `other` are tokens, and give the lines. */
void pitfall_note(struct pitfall_search *search, enum pitfall_kind kind, size_t at,
                  struct c_span subject, size_t other);

/* The first mention in `span` of the variable that the token `name` spells, or `span.end`. */
size_t pitfall_next_mention(const struct c_tokens *tokens, struct c_span span, size_t name);
bool pitfall_mentions(const struct c_tokens *tokens, struct c_span span, size_t name);

/* A statement that is just `target = value;`. */
struct assigning {
    struct c_span target, value;
};
/* `it` may be NULL. */
bool pitfall_assigning(const struct c_tokens *tokens, const struct c_statement *it,
                       struct assigning *parts);

#endif
