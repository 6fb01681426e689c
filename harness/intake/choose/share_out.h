/* Which of a student's files could be for one part of a sheet. docs/submissions.md gives the rule.
 */
#ifndef INTAKE_CHOOSE_SHARE_OUT_H
#define INTAKE_CHOOSE_SHARE_OUT_H

#include "intake/search.h"

/* What to choose a part's files from, as if it were the whole assignment. It borrows the strings of
 * the search that it came from. */
struct share {
    const struct assignment *part;
    struct tree tree;
    struct search search;
    struct strlist sure; /* the paths of the files that are for this part and no other */
};

struct share share_out(const struct tree *tree, const struct search *search, size_t index);

/* Drops the files that could be for other parts too. */
void share_keep_sure(struct share *share);
void share_release(struct share *share);

/* Gives a version that was chosen from the share its part, and its claim to count for that. */
void share_label(const struct share *share, struct submission *version);

#endif
