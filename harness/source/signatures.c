#include "source/signatures.h"

#include <stdlib.h>

#include "base/text.h"
#include "source/c_tokens.h"

static size_t start_of_heading(const struct c_tokens *tokens, size_t name)
{
    while (name && !tokens->items[name - 1].in_directive &&
           !c_token_is_one_of(tokens, name - 1, "; }"))
        name--;
    return name;
}

/* A letter for the result and for each parameter: 'p' for any pointer, and else by its type. Sign
 * is left out, as it seldom shows. False if a type is not plain, or the function is static. */
static bool add_shape(const struct c_tokens *tokens, size_t name, struct buf *shape)
{
    size_t close = c_tokens_closing(tokens, name + 1);
    char kind = 0;

    for (size_t at = start_of_heading(tokens, name); at <= close; at++) {
        if (at == name + 1 || at == close || c_token_is(tokens, at, ",")) {
            if (!kind)
                return false;
            buf_add_char(shape, kind);
            kind = 0;
        } else if (c_token_is_one_of(tokens, at, "static typedef ( ...")) {
            return false;
        } else if (c_token_is_one_of(tokens, at, "* [")) {
            kind = 'p';
        } else if (c_token_is_one_of(tokens, at, "void char short long float double") ||
                   (!kind && c_token_is(tokens, at, "int"))) {
            kind = tokens->items[at].text.data[0];
        }
    }
    return close > 0;
}

static bool clashes(const struct c_tokens *own, size_t name, const struct c_tokens *other,
                    size_t at)
{
    struct buf defined = {0}, declared = {0};
    bool differs = other->items[at].depth == 0 && !other->items[at].in_directive &&
                   bytes_equal(own->items[name].text, other->items[at].text) &&
                   c_token_is(other, at + 1, "(") &&
                   c_token_is(other, c_tokens_closing(other, at + 1) + 1, ";") &&
                   add_shape(own, name, &defined) && add_shape(other, at, &declared) &&
                   !bytes_equal(buf_bytes(&defined), buf_bytes(&declared));

    buf_release(&defined);
    buf_release(&declared);
    return differs;
}

static struct signature_clash find_between(const struct file *defining,
                                           const struct file *declaring)
{
    enum { LONGEST_DECLARATION = 100 };
    struct c_tokens own = c_tokenise(buf_bytes(&defining->contents));
    struct c_tokens other = c_tokenise(buf_bytes(&declaring->contents));
    struct c_functions functions = c_functions_find(&own);
    struct signature_clash clash = {0};

    for (size_t i = 0; i < functions.count; i++) {
        size_t name = functions.items[i].name;

        for (size_t at = 0; at < other.count && !clash.declaration; at++) {
            if (!clashes(&own, name, &other, at))
                continue;
            struct bytes heading = c_tokens_span(&other, start_of_heading(&other, at),
                                                 c_tokens_closing(&other, at + 1));

            clash = (struct signature_clash){place_at(defining->path, own.items[name].line, 0),
                                             declaring->path,
                                             text_printable_line(heading, LONGEST_DECLARATION)};
        }
    }
    free(functions.items);
    free(own.items);
    free(other.items);
    return clash;
}

struct signature_clash signatures_find_clash(const struct files *defining,
                                             const struct files *declaring)
{
    struct signature_clash clash = {0};

    for (size_t i = 0; i < defining->count; i++)
        for (size_t j = 0; j < declaring->count && !clash.declaration; j++)
            clash = find_between(&defining->items[i], &declaring->items[j]);
    return clash;
}
