/* C source cut into tokens, without preprocessing. Any bytes will do: it need not compile. */
#ifndef SOURCE_C_TOKENS_H
#define SOURCE_C_TOKENS_H

#include "base/buf.h"

enum c_token_kind {
    C_WORD, /* a name or a keyword */
    C_NUMBER,
    C_STRING,
    C_CHARACTER,
    C_PUNCTUATION,
    C_NOT_ASCII, /* one character, or one bad byte */
};

struct c_token {
    enum c_token_kind kind;
    struct bytes text;   /* points into the source */
    size_t line, column; /* from 1; the column counts characters */
    size_t depth;        /* how many braces are open around it; a brace is outside itself */
    bool in_directive;   /* on a line that starts with '#', whose braces are not counted */
};

struct c_tokens {
    struct c_token *items; /* to free() */
    size_t count;
};

/* Comments and white space yield no tokens. */
struct c_tokens c_tokenise(struct bytes source);
/* False for an index past the end. */
bool c_token_is(const struct c_tokens *tokens, size_t index, const char *text);

#endif
