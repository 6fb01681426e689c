#include "source/starting_values.h"

#include "source/c_tree.h"

static const char number_types[] = "short int long float double signed unsigned size_t";

/* Where the first name, or its `*`, stands; 0 if this declares no variables that start unset. */
static size_t first_declarator(const struct c_tokens *tokens, struct c_span span)
{
    size_t at = span.first;

    if (c_token_is_one_of(tokens, at, "static extern typedef return goto"))
        return 0;
    while (at + 1 < span.end && tokens->items[at].kind == C_WORD &&
           (tokens->items[at + 1].kind == C_WORD || c_token_is(tokens, at + 1, "*")))
        at++;
    return at > span.first ? at : 0;
}

/* -1 for a type that may be a struct. */
static int value_for(const struct c_tokens *tokens, struct c_span type, size_t name)
{
    if (c_token_is(tokens, name - 1, "*"))
        return 0;
    if (c_span_has(tokens, type, "char bool _Bool"))
        return 1;
    return c_span_has(tokens, type, number_types) ? LARGE_START : -1;
}

struct copier {
    const struct c_tokens *tokens;
    struct bytes source;
    size_t done;
    struct buf out;
};

static void copy_through(struct copier *copier, struct bytes token)
{
    size_t end = (size_t)(token.data - copier->source.data) + token.len;

    buf_add(&copier->out, bytes_slice(copier->source, copier->done, end - copier->done));
    copier->done = end;
}

static void start_variables(struct copier *copier, struct c_span span)
{
    const struct c_tokens *tokens = copier->tokens;
    struct c_span type = {span.first, first_declarator(tokens, span)};
    bool in_value = false;

    for (size_t at = type.end; type.end && at < span.end && !c_token_is(tokens, at, ";"); at++) {
        int value = value_for(tokens, type, at);

        in_value = c_token_is(tokens, at, "=") || (in_value && !c_token_is(tokens, at, ","));
        if (c_token_is_one_of(tokens, at, "( [ {")) {
            at = statement_closing(tokens, at);
        } else if (!in_value && value >= 0 && tokens->items[at].kind == C_WORD &&
                   c_token_is_one_of(tokens, at + 1, ", ;")) {
            copy_through(copier, tokens->items[at].text);
            buf_printf(&copier->out, " = %d", value);
        }
    }
}

void starting_values_add(const struct files *files, struct files *started)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        struct c_tree tree = c_tree_of(buf_bytes(&file->contents));
        struct copier copier = {.tokens = &tree.tokens, .source = buf_bytes(&file->contents)};

        for (const struct c_statement *it = tree.items; it < tree.items + tree.count; it++) {
            if (it->kind == C_SIMPLE)
                start_variables(&copier, it->span);
            else if (c_token_is(&tree.tokens, it->span.first, "for"))
                start_variables(&copier, (struct c_span){it->span.first + 2, it->span.end});
        }
        copy_through(&copier, copier.source);
        files_put(started, file->path, buf_bytes(&copier.out));
        buf_release(&copier.out);
        c_tree_release(&tree);
    }
}
