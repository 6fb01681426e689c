/* A program's output as numbers and words, whatever its spacing, case and decoration. */
#ifndef REFERENCE_GAME_TOKENS_H
#define REFERENCE_GAME_TOKENS_H

#include "base/buf.h"

enum token_kind {
    TOKEN_NUMBER,
    TOKEN_WORD,
    TOKEN_LABEL_END,    /* ':', '=' or '?' */
    TOKEN_SENTENCE_END, /* '.' or '!' */
    TOKEN_LINE_END,
};

struct token {
    enum token_kind kind;
    int value; /* of a number; INT_MIN if no int can hold it */
    struct bytes text;
};

/* The last token is always a TOKEN_LINE_END. */
struct tokens {
    struct token *items;
    size_t count;
};

/* The tokens point into `output`. The caller frees `items`. */
struct tokens tokens_of(struct bytes output);

/* `word` is in lower case, and matches either case. */
bool token_is(const struct token *token, const char *word);
/* `words` ends with NULL. */
bool token_is_one_of(const struct token *token, const char *const *words);
/* Likewise with one letter added, dropped or changed, or two neighbours swapped. */
bool token_resembles(const struct token *token, const char *word);

#endif
