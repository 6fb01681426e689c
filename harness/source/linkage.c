#include "source/linkage.h"

#include <stdlib.h>

#include "source/c_tokens.h"

/* The declaration outside all functions that is being read. */
struct declaration {
    const struct c_token *name; /* of its latest declarator, or NULL */
    size_t brackets;            /* open around this token */
    bool is_function, has_value;
    bool is_old_style; /* declarations of its parameters come before its body */
    bool is_private, is_extern, is_type, is_weak;
};

struct reader {
    const struct c_tokens *tokens;
    struct linkage *linkage;
    struct declaration current;
    size_t open_ifs;
};

static void add(struct strlist *list, const struct c_token *name)
{
    strlist_take(list, xstrndup(name->text.data, name->text.len));
}

static void end_declarator(struct reader *reader, bool has_body)
{
    struct declaration *current = &reader->current;
    struct linkage *linkage = reader->linkage;
    bool defines = current->is_function ? has_body : !current->is_extern || current->has_value;

    if (current->name && !current->is_type) {
        add(defines ? &linkage->defined : &linkage->declared, current->name);
        if (defines && !current->is_private)
            add(&linkage->exported, current->name);
        if (defines && !current->is_private && !current->is_weak && !reader->open_ifs)
            add(&linkage->claimed, current->name);
    }
    current->name = NULL;
    current->is_function = current->has_value = false;
}

static void read_directive(struct reader *reader, size_t at)
{
    const struct c_tokens *tokens = reader->tokens;

    if (!c_token_is(tokens, at, "#"))
        return;
    if (c_token_is_one_of(tokens, at + 1, "if ifdef ifndef"))
        reader->open_ifs++;
    else if (c_token_is(tokens, at + 1, "endif") && reader->open_ifs)
        reader->open_ifs--;
    else if (c_token_is(tokens, at + 1, "define") && at + 2 < tokens->count)
        add(&reader->linkage->defined, &tokens->items[at + 2]);
}

/* The name is the last word before the parameters, a `[` or an `=`; or is in `(*name)`. */
static void read_word(struct reader *reader, size_t at)
{
    const struct c_tokens *tokens = reader->tokens;
    struct declaration *current = &reader->current;
    bool is_in_pointer = current->brackets == 1 && !current->is_function &&
                         c_token_is(tokens, at - 1, "*") && c_token_is(tokens, at - 2, "(");

    current->is_private |= !current->brackets && c_token_is_one_of(tokens, at, "static inline");
    current->is_extern |= c_token_is(tokens, at, "extern");
    current->is_type |= c_token_is(tokens, at, "typedef");
    current->is_weak |= c_token_is(tokens, at, "weak");
    current->is_old_style |= current->is_function && !current->brackets &&
                             c_token_is(tokens, at - 1, ")") && c_token_is_type_word(tokens, at);
    if ((current->brackets && !is_in_pointer) || current->is_function || current->has_value ||
        *tokens->items[at].text.data == '_' || c_token_is_type_word(tokens, at) ||
        c_token_is_one_of(tokens, at - 1, "struct union enum"))
        return;
    current->name = &tokens->items[at];
    current->is_function = c_token_is(tokens, at + 1, "(") && !c_token_is(tokens, at + 2, "*");
}

static void read_mark(struct reader *reader, size_t at)
{
    const struct c_tokens *tokens = reader->tokens;
    struct declaration *current = &reader->current;
    bool has_body = current->is_function && c_token_is(tokens, at, "{");

    if (current->is_old_style && !has_body)
        return;
    if (c_token_is_one_of(tokens, at, "( ["))
        current->brackets++;
    else if (c_token_is_one_of(tokens, at, ") ]") && current->brackets)
        current->brackets--;
    else if (c_token_is(tokens, at, "="))
        current->has_value = true;
    else if (c_token_is(tokens, at, ",") && !current->brackets)
        end_declarator(reader, false);
    if (has_body || c_token_is(tokens, at, ";")) {
        end_declarator(reader, has_body);
        *current = (struct declaration){0};
    }
}

struct linkage linkage_of(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    struct linkage linkage = {0};
    struct reader reader = {.tokens = &tokens, .linkage = &linkage};

    for (size_t at = 0; at < tokens.count; at++) {
        const struct c_token *token = &tokens.items[at];

        if ((token->depth || token->in_directive) && token->kind == C_WORD &&
            c_token_is_called(&tokens, at))
            add(&linkage.called, token);
        if (token->in_directive)
            read_directive(&reader, at);
        else if (token->depth == 0 && token->kind == C_WORD)
            read_word(&reader, at);
        else if (token->depth == 0)
            read_mark(&reader, at);
    }
    free(tokens.items);
    return linkage;
}

void linkage_release(struct linkage *linkage)
{
    strlist_release(&linkage->called);
    strlist_release(&linkage->declared);
    strlist_release(&linkage->defined);
    strlist_release(&linkage->exported);
    strlist_release(&linkage->claimed);
}
