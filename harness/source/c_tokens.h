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

/* Tokens from `first` up to but not including `end`. */
struct c_span {
    size_t first, end;
};

/* Comments and white space yield no tokens. */
struct c_tokens c_tokenise(struct bytes source);
/* False for an index past the end. */
bool c_token_is(const struct c_tokens *tokens, size_t index, const char *text);
/* Are the two spelt the same? */
bool c_tokens_alike(const struct c_tokens *tokens, size_t one, size_t other);
/* `words` has spaces between them. */
bool c_token_is_one_of(const struct c_tokens *tokens, size_t at, const char *words);
/* A '(' follows it, and it is no member. A function's heading counts too. */
bool c_token_is_called(const struct c_tokens *tokens, size_t at);
/* A keyword or a common name that can start a declaration. */
bool c_token_is_type_word(const struct c_tokens *tokens, size_t at);
/* The number that `#define NAME 4` gives that name, if it is defined once; else `name` itself. */
const struct c_token *c_token_meaning(const struct c_tokens *tokens, const struct c_token *name);
/* The index of the bracket that closes the one at `open`, or 0. */
size_t c_tokens_closing(const struct c_tokens *tokens, size_t open);
/* The source from one token to another, both included. The caller frees the second's result. */
struct bytes c_tokens_span(const struct c_tokens *tokens, size_t first, size_t last);
char *c_tokens_text(const struct c_tokens *tokens, size_t first, size_t last);

/* How tightly that token binds as an operator between two operands; 0 if it is none. */
enum { C_BINDS_COMMA = 1, C_BINDS_ASSIGNMENT, C_BINDS_CHOICE };
int c_token_binds(const struct c_tokens *tokens, size_t at);

bool c_span_holds(struct c_span span, size_t at);
/* The first token there that is one of `words`, or `span.end`. The second looks into no brackets.
 */
size_t c_span_find(const struct c_tokens *tokens, struct c_span span, const char *words);
size_t c_span_find_outer(const struct c_tokens *tokens, struct c_span span, const char *words);
bool c_span_has(const struct c_tokens *tokens, struct c_span span, const char *words);
/* Are they the same tokens? */
bool c_spans_equal(const struct c_tokens *tokens, struct c_span a, struct c_span b);
/* On one line, printable, and cut if it is long. The caller frees it. */
char *c_span_quote(const struct c_tokens *tokens, struct c_span span);

/* What a copy of the source has on each side of one token. */
struct c_margin {
    struct buf before, after;
    bool drops_token;
};
/* An empty one for each token, to free(). */
struct c_margin *c_margins_for(const struct c_tokens *tokens);
/* Appends the source that the tokens are of, with their margins, which it takes over. */
void c_margins_write(struct c_margin *margins, const struct c_tokens *tokens, struct bytes source,
                     struct buf *out);

#endif
