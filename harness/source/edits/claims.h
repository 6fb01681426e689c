/* A claim says that some edits would mend a program. Rules only propose them; diagnose/prover.h
 * runs them. Most mend nothing, and a few do not compile. */
#ifndef SOURCE_EDITS_CLAIMS_H
#define SOURCE_EDITS_CLAIMS_H

#include "source/c_tree.h"

/* A later rank passes by chance more often, so it is tried later and loses a tie. */
enum claim_rank {
    RANK_NAMED,
    RANK_TEXT,
    RANK_BOUNDARY,
    RANK_CASE,
    RANK_SMALL,
    RANK_WIDE,
    RANK_BLUNT
};

struct claim_rule {
    enum claim_rank rank;
    const char *name; /* the `diagnosis` of a mistake that has one */
    /* A clause, and a next step that does not give the edit away. `$` stands for the claim's
     * subject, `@` for its second node and `#` for the line of that. */
    const char *cause, *advice;
    const char *mutation; /* what an audit calls it, if it plants such faults */
    bool spreads;         /* the same edit is also claimed for all its places at once */
};

/* Its edit can mend a program whose mistake is another, so its clause starts with "with" or
 * "without", and says only what was tried. */
bool rule_is_guess(const struct claim_rule *rule);

struct edit {
    struct bytes original; /* part of the source */
    char *replacement;
};

struct edit_claim {
    const struct claim_rule *rule;
    struct edit *edits; /* in order, and apart */
    size_t edit_count;
    const struct c_node *subject, *second; /* either may be NULL */
    size_t line, column;
};

/* They point into the tree that they were made from. */
struct claims {
    struct edit_claim *items;
    size_t count;
};

/* Keeps at most `most`, evenly spread. */
void claims_thin(struct claims *claims, size_t most);
void claim_release(struct edit_claim *claim);
void claims_release(struct claims *claims);

/* Appends that part of the source, with those of the edits that lie in it. */
void claim_apply(const struct edit_claim *claim, struct bytes part, struct buf *out);
/* One of its rule's texts, filled in and printable. The caller frees it. */
char *claim_words(const struct edit_claim *claim, const struct c_tree *tree, const char *words);

#endif
