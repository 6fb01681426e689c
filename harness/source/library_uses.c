#include "source/library_uses.h"

#include <stdint.h>
#include <stdlib.h>

#include "source/c_tokens.h"

static const size_t nowhere = SIZE_MAX;

/* The bracket that is open at `at`. */
static size_t opening_around(const struct c_tokens *tokens, size_t at)
{
    for (size_t depth = 0; at-- > 0;) {
        if (c_token_is_one_of(tokens, at, ") ] }"))
            depth++;
        else if (c_token_is_one_of(tokens, at, "( [ {") && depth-- == 0)
            return at;
    }
    return nowhere;
}

/* The `;` or the closing bracket that ends the list which `at` is in. */
static size_t end_of_list(const struct c_tokens *tokens, size_t at)
{
    for (; at < tokens->count && !c_token_is_one_of(tokens, at, "; ) ] }"); at++)
        if (c_token_is_one_of(tokens, at, "( [ {") && c_tokens_closing(tokens, at))
            at = c_tokens_closing(tokens, at);
    return at;
}

static size_t end_of_statement(const struct c_tokens *tokens, size_t at)
{
    for (; at < tokens->count; at++) {
        if (c_token_is_one_of(tokens, at, "( [ {") && c_tokens_closing(tokens, at))
            at = c_tokens_closing(tokens, at);
        if (c_token_is_one_of(tokens, at, "; }") && !c_token_is(tokens, at + 1, "else"))
            break;
    }
    return at;
}

static bool opens_enum(const struct c_tokens *tokens, size_t at)
{
    return c_token_is(tokens, at, "{") &&
           (c_token_is(tokens, at - 1, "enum") || c_token_is(tokens, at - 2, "enum"));
}

/* Is the name declared here, as anything but a function? A product such as `2 * index` is taken for
 * that too, and rightly: no function can be multiplied. */
static bool is_declared_at(const struct c_tokens *tokens, size_t at)
{
    size_t before = at - 1;

    if (c_token_is(tokens, at + 1, "("))
        return false;
    while (c_token_is(tokens, before, "*") ||
           (c_token_is(tokens, before, "(") && c_token_is(tokens, before + 1, "*")))
        before--;
    if (c_token_is_one_of(tokens, before, ", {"))
        return opens_enum(tokens, opening_around(tokens, at)) ||
               (c_token_is(tokens, before, ",") &&
                c_token_is(tokens, end_of_list(tokens, before), ";"));
    return c_token_is(tokens, before, "}") ||
           (before < tokens->count && tokens->items[before].kind == C_WORD &&
            !c_token_is_one_of(tokens, before, "return else do sizeof if while"));
}

/* The last token that the declaration at `at` reaches. */
static size_t end_of_scope(const struct c_tokens *tokens, size_t at)
{
    size_t open = opening_around(tokens, at);

    while (opens_enum(tokens, open) ||
           (c_token_is(tokens, open, "(") && c_token_is(tokens, open + 1, "*")))
        open = opening_around(tokens, open);
    if (open == nowhere)
        return tokens->count;

    size_t close = c_tokens_closing(tokens, open);
    if (c_token_is(tokens, open, "(") && c_token_is(tokens, close + 1, "{"))
        return c_tokens_closing(tokens, close + 1);
    if (!c_token_is(tokens, open - 1, "for"))
        return close;
    return end_of_statement(tokens, close + 1);
}

static bool is_member_tag_or_label(const struct c_tokens *tokens, size_t at)
{
    return c_token_is_one_of(tokens, at - 1, ". -> struct union enum goto") ||
           (c_token_is(tokens, at + 1, ":") && c_token_is_one_of(tokens, at - 1, "; { } :"));
}

/* It is only declared there: by a prototype, or as a parameter in the old style. */
static bool is_mere_mention(const struct c_tokens *tokens, size_t at)
{
    size_t before = at - 1;

    if (tokens->items[at].depth == 0) {
        while (before < tokens->count && !c_token_is_one_of(tokens, before, "= ; }"))
            before--;
        return !c_token_is(tokens, before, "=");
    }
    while (c_token_is(tokens, before, "*"))
        before--;
    return c_token_is_type_word(tokens, before);
}

static bool spells(const struct c_token *token, const char *name)
{
    static const char builtin[] = "__builtin_";
    size_t skipped = bytes_start_with(token->text, builtin) ? strlen(builtin) : 0;

    return bytes_equal(bytes_slice(token->text, skipped, SIZE_MAX), bytes_of(name));
}

/* A header's variable or type is in sight in other files, and so is its macro. */
static bool is_taken(const struct files *files, const char *name)
{
    bool taken = false;

    for (size_t i = 0; i < files->count; i++) {
        struct c_tokens tokens = c_tokenise(buf_bytes(&files->items[i].contents));

        for (size_t at = 0; at < tokens.count; at++)
            if (c_token_is(&tokens, at, name) && !is_member_tag_or_label(&tokens, at))
                taken |=
                    tokens.items[at].in_directive
                        ? c_token_is(&tokens, at - 1, "define")
                        : is_declared_at(&tokens, at) && end_of_scope(&tokens, at) == tokens.count;
        free(tokens.items);
    }
    return taken;
}

/* The line of its first use in `file` that the preprocessor did not leave out, or 0. */
static size_t first_use(const struct file *file, const struct file *expanded, const char *name,
                        bool only_calls)
{
    struct c_tokens tokens = c_tokenise(buf_bytes(&file->contents));
    size_t line = 0;

    for (size_t at = 0, hidden_until = 0; !line && at < tokens.count; at++) {
        const struct c_token *token = &tokens.items[at];

        if (!spells(token, name) || token->in_directive || at < hidden_until ||
            is_member_tag_or_label(&tokens, at))
            continue;
        if (is_declared_at(&tokens, at))
            hidden_until = end_of_scope(&tokens, at);
        else if (!is_mere_mention(&tokens, at) &&
                 bytes_trim(bytes_line(buf_bytes(&expanded->contents), token->line)).len &&
                 (!only_calls || c_token_is(&tokens, at + 1, "(")))
            line = token->line;
    }
    free(tokens.items);
    return line;
}

struct place library_find_use(const struct files *written, const struct files *expanded,
                              const char *name)
{
    if (is_taken(expanded, name))
        return (struct place){0};
    for (const struct file *file = expanded->items; file < expanded->items + expanded->count;
         file++) {
        size_t line = first_use(file, file, name, false);

        /* The library's own macros, such as `assert`, leave no trace of their names. */
        if (!line && !is_taken(written, name))
            line = first_use(files_find(written, file->path), file, name, true);
        if (line)
            return place_at(file->path, line, 0);
    }
    return (struct place){0};
}
