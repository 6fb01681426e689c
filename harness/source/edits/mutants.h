/* Small faults planted in a C program, one at a time. They are made from its tokens, so a few
 * will not compile. */
#ifndef SOURCE_EDITS_MUTANTS_H
#define SOURCE_EDITS_MUTANTS_H

#include "source/c_tokens.h"

struct mutant {
    const char *kind; /* "operator", "constant", "condition", "index" or "statement" */
    size_t line, column;
    struct bytes original; /* the part of the source that is replaced */
    char *replacement;
};

struct mutants {
    struct mutant *items; /* in the order of the source */
    size_t count;
};

/* `source` must outlive the result. */
struct mutants mutants_make(struct bytes source);
/* Adds one for each of `choices`, which have `|` between them and may be empty. `original` is part
 * of the source, at or beside `token`. */
void mutants_add_each(struct mutants *mutants, const char *kind, const struct c_token *token,
                      struct bytes original, const char *choices);
/* Keeps at most `most`, evenly spread. */
void mutants_thin(struct mutants *mutants, size_t most);
void mutants_release(struct mutants *mutants);

/* Appends the whole program with the change made. */
void mutant_apply(const struct mutant *mutant, struct bytes source, struct buf *out);
/* The changed line, trimmed and printable, as it was and as it becomes. The caller frees them. */
void mutant_describe(const struct mutant *mutant, struct bytes source, char **before, char **after);

#endif
