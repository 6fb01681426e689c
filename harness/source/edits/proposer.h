/* What the rules of this folder are written with. A rule need not be right, since a run decides;
 * but its words must be true wherever its edit mends the program. */
#ifndef SOURCE_EDITS_PROPOSER_H
#define SOURCE_EDITS_PROPOSER_H

#include "source/c_queries.h"
#include "source/edits/claims.h"

#define BY_HAND "Work out by hand what `$` gives on the input shown, and what it should give."
#define FOLLOW_IT                                                                                  \
    "Follow the lines around it by hand on the input shown, in the order in which they run."

struct proposer {
    /* Only the nodes of the function at hand, so that a long file costs no more for each. */
    const struct c_tree *tree;
    const struct c_tokens *tokens;
    struct claims made;
    const struct c_tree *whole;
    const struct c_node **variables; /* of that function, and the global ones before it */
    size_t variable_count;
    bool only_mutations;
};

/* Each variable that could be named at `place`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `it` is declared. */
#define EACH_VARIABLE(it, p, place)                                                                \
    for (const struct c_node *it = next_variable(p, NULL, place); it;                              \
         it = next_variable(p, it, place))
/* NOLINTEND(bugprone-macro-parentheses) */
const struct c_node *next_variable(const struct proposer *p, const struct c_node *last,
                                   const struct c_node *place);

/* Each is given every node in a function, and each function and variable outside one. */
void propose_operators(struct proposer *p, const struct c_node *it);
void propose_values(struct proposer *p, const struct c_node *it);
void propose_variables(struct proposer *p, const struct c_node *it);
void propose_functions(struct proposer *p, const struct c_node *it);
void propose_flow(struct proposer *p, const struct c_node *it);
void propose_loops(struct proposer *p, const struct c_node *it);
void propose_formats(struct proposer *p, const struct c_node *it);
void propose_text(struct proposer *p, const struct c_node *it);
void propose_macros(struct proposer *p);

/* Claims that `where` should become each of `choices`, which have a lone `|` between them. In
 * those,
 * `$$` stands for the text that is there, `$0` for the subject, and `$1` to `$3` for the nodes that
 * follow. The first of those is the claim's second node, and is always given, if only as NULL. The
 * claim is at the subject's line, if there is one. */
void propose(struct proposer *p, const struct claim_rule *rule, const struct c_node *subject,
             struct bytes where, const char *choices, ...);
/* Likewise, for one more statement after `statement`, with braces if they are needed. */
void propose_after(struct proposer *p, const struct claim_rule *rule,
                   const struct c_node *statement, const char *added, const struct c_node *second);

/* Adds an edit to the last claim. It must lie after the claim's others. */
void propose_also(struct proposer *p, struct bytes where, const char *replacement);

/* Adds the edits that fit each scanf and printf to a new type of those variables. */
void propose_also_formats(struct proposer *p, const struct c_node *declaration, enum c_base base);

/* Parts of the source. */
struct bytes text_between(const struct proposer *p, const struct c_node *first,
                          const struct c_node *last);
struct bytes text_of(const struct proposer *p, const struct c_node *it);
struct bytes text_at(const struct proposer *p, size_t token);

bool is_number(const struct c_node *it);
/* Its value decides an `if`, a loop, a ?: or a logical operator. */
bool is_tested(const struct proposer *p, const struct c_node *it);
/* The expression of that kind and operator that is all of a statement, or NULL. */
const struct c_node *statement_as(const struct proposer *p, const struct c_node *it,
                                  enum c_kind kind, const char *words);
/* It names nothing that is declared in `scope`, so it can move out of that. */
bool can_leave(const struct proposer *p, const struct c_node *it, const struct c_node *scope);

#endif
