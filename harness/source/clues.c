#include "source/clues.h"

#include <strings.h>

#include "base/text.h"

const struct c_token *clue_first_use(const struct c_tokens *tokens, const char *name)
{
    for (size_t i = 0; i < tokens->count; i++)
        if (tokens->items[i].depth > 0 && c_token_is(tokens, i, name))
            return &tokens->items[i];
    return NULL;
}

const struct c_token *clue_declaration(const struct c_tree *tree, const char *name)
{
    const struct c_node *defined = c_function_named(tree, bytes_of(name));

    for (size_t i = defined ? defined->at : 0; i < tree->tokens.count; i++)
        if (tree->tokens.items[i].depth == 0 && c_token_is(&tree->tokens, i, name))
            return &tree->tokens.items[i];
    return NULL;
}

const struct c_token *clue_function_at(const struct c_tree *tree, size_t line)
{
    const struct c_token *found = NULL;

    EACH_NODE (it, tree)
        if (c_is_definition(it) && c_line(tree, it) <= line)
            found = &tree->tokens.items[it->at];
    return found;
}

const struct c_token *clue_result_used(const struct c_tokens *tokens, const struct c_token *name)
{
    for (size_t i = 1; i < tokens->count; i++) {
        if (tokens->items[i].depth == 0 || !bytes_equal(tokens->items[i].text, name->text) ||
            !c_token_is(tokens, i + 1, "("))
            continue;
        if (!c_token_is_one_of(tokens, i - 1, "; { } ) : else do") ||
            !c_token_is(tokens, c_tokens_closing(tokens, i + 1) + 1, ";"))
            return &tokens->items[i];
    }
    return NULL;
}

/* For the first token of a line. */
static size_t column_with_tabs_expanded(const struct c_token *token)
{
    enum { TAB_STOP = 8 };
    size_t width = 0;

    for (const char *at = token->text.data - (token->column - 1); at < token->text.data; at++)
        width += *at == '\t' ? TAB_STOP - width % TAB_STOP : 1;
    return width + 1;
}

const struct c_token *clue_before_line(const struct c_tokens *tokens, size_t line, size_t column)
{
    for (size_t i = 1; i < tokens->count; i++) {
        const struct c_token *token = &tokens->items[i];

        if (token->line == line && token[-1].line < line)
            return column == column_with_tabs_expanded(token) ? &token[-1] : NULL;
    }
    return NULL;
}

const struct c_token *clue_in_mid_line(const struct c_tokens *tokens, size_t line, size_t column)
{
    size_t first = 0;

    while (first < tokens->count && tokens->items[first].line < line)
        first++;
    size_t last = first;
    while (last + 1 < tokens->count && tokens->items[last + 1].line == line)
        last++;
    if (last == first || tokens->items[first].line != line ||
        column <= column_with_tabs_expanded(&tokens->items[first]))
        return NULL;

    bool goes_on = c_token_is_one_of(tokens, last, "; {") ||
                   (tokens->items[last].column >= column && !c_token_is(tokens, last, "}"));
    return goes_on ? &tokens->items[last] : NULL;
}

const struct c_token *clue_spare_brace(const struct c_tokens *tokens)
{
    size_t open = 0;

    for (size_t i = 0; i < tokens->count; i++) {
        open += c_token_is(tokens, i, "{");
        if (c_token_is(tokens, i, "}") && open-- == 0)
            return &tokens->items[i];
    }
    return NULL;
}

const struct c_token *clue_unclosed_brace(const struct c_tokens *tokens)
{
    for (size_t i = tokens->count; i-- > 0;)
        if (tokens->items[i].depth == 0 && !tokens->items[i].in_directive)
            return c_token_is(tokens, i, "{") ? &tokens->items[i] : NULL;
    return NULL;
}

const struct c_token *clue_unfinished_prototype(const struct c_tokens *tokens)
{
    for (size_t i = 0; i + 1 < tokens->count; i++) {
        const struct c_token *token = &tokens->items[i];

        if (token->depth == 0 && !token->in_directive && c_token_is(tokens, i, ")") &&
            token[1].kind == C_WORD && token[1].line > token->line)
            return token;
    }
    return NULL;
}

static const struct look_alike {
    uint32_t first, last;
    const char *name, *cure;
} look_alikes[] = {
    {0x201C, 0x201F, "a curly quote", "type a plain \""},
    {0x2018, 0x201B, "a curly single quote", "type a plain '"},
    {0x00A0, 0x00A0, "a no-break space", "type an ordinary space"},
    {0x2000, 0x200A, "a typographic space", "type an ordinary space"},
    {0x3000, 0x3000, "a full-width space", "type an ordinary space"},
    {0x200B, 0x200F, "an invisible character", "type the line again"},
    {0xFEFF, 0xFEFF, "an invisible character", "type the line again"},
    {0x2010, 0x2015, "a dash", "type a plain -"},
    {0x2212, 0x2212, "a typeset minus sign", "type a plain -"},
    {0xFF01, 0xFF5E, "a full-width character", "type it again with an English keyboard layout"},
    {0x00A1, 0x00BF, "a symbol", "type the ASCII that you meant"},
    {0x00D7, 0x00D7, "a multiplication sign", "type *"},
    {0x2016, 0x2BFF, "a symbol", "type the ASCII that you meant"},
};

const struct c_token *clue_look_alike(const struct c_tokens *tokens, size_t line, const char **name,
                                      const char **cure)
{
    for (size_t i = 0; i < tokens->count && tokens->items[i].line <= line; i++) {
        const struct c_token *token = &tokens->items[i];
        uint32_t c;

        if (token->line != line || token->kind != C_NOT_ASCII || !utf8_decode(token->text, &c))
            continue;
        for (size_t j = 0; j < COUNT_OF(look_alikes); j++) {
            if (c >= look_alikes[j].first && c <= look_alikes[j].last) {
                *name = look_alikes[j].name;
                *cure = look_alikes[j].cure;
                return token;
            }
        }
    }
    return NULL;
}

const struct c_token *clue_windows_command(const struct c_tokens *tokens, const char **command)
{
    static const char *const commands[] = {"pause", "cls", "color", "title"};

    for (size_t i = 0; i + 2 < tokens->count; i++) {
        const struct c_token *argument = &tokens->items[i + 2];
        struct bytes text = bytes_slice(argument->text, 1, argument->text.len);

        if (!c_token_is(tokens, i, "system") || argument->kind != C_STRING)
            continue;
        for (size_t j = 0; j < COUNT_OF(commands); j++) {
            size_t len = bytes_of(commands[j]).len;

            if (text.len > len && strncasecmp(text.data, commands[j], len) == 0) {
                *command = commands[j];
                return &tokens->items[i];
            }
        }
    }
    return NULL;
}
