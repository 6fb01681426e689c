/* The example's slips, and the failing cases that they account for. */
#ifndef EXPLAIN_CAUSES_TALLY_H
#define EXPLAIN_CAUSES_TALLY_H

#include "explain/causes/cause.h"

struct tally {
    struct slips slips;
    size_t total, failing, covered;
    size_t skipped; /* as too long, or too many, to look at; they may be covered too */
    char *other;    /* what else is wrong in the smallest visible case that is not covered */
    size_t other_size;
    const char *line_breaks_hint; /* if that case has such a slip */
};

struct tally tally_take(const struct evidence *evidence, const struct example *example,
                        enum match match, size_t failing);
/* Do the slips account for the example, and in enough cases not to be chance? */
bool tally_is_believable(const struct evidence *evidence, const struct tally *tally);
/* Fills `cause` if it returns true. */
bool cause_from_slips(const struct tally *tally, struct cause *cause);
void tally_release(struct tally *tally);

#endif
