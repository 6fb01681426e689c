#include "source/edits/mends.h"

#include <stdlib.h>

#include "base/strlist.h"
#include "source/edits/text_mends.h"

/* An edit of a kind further down passes by chance more often, so it is tried later. */
static const char kinds_in_order[] =
    "text start operator constant type structure statement variable "
    "offset addition index condition";

/* Each is a token, then what may take its place, with `|` between them. */
static const char *const swaps[][3] = {
    {"type", "int", "float|double|long"},
    {"type", "float", "double|int"},
    {"type", "double", "float|int"},
    {"type", "char", "int"},
    {"type", "short", "int"},
    {"type", "unsigned", "signed"},
    {"type", "/", "/ (double)"},
    {"operator", "<", ">=|==|!="},
    {"operator", ">", "<=|==|!="},
    {"operator", "<=", ">=|=="},
    {"operator", ">=", "<=|=="},
    {"operator", "==", "=|<|>"},
    {"operator", "!=", "<|<=|>="},
    {"operator", "/", "%"},
    {"operator", "*", "/"},
    {"operator", "+", "*"},
    {"constant", "'\\n'", "'\\0'|' '|EOF"},
    {"constant", "'\\0'", "'\\n'|'0'"},
    {"constant", "' '", "'\\n'"},
    {"constant", "EOF", "'\\n'|'\\0'"},
    {"constant", "0", "'0'"},
    {"structure", "if", "while|else if"},
    {"structure", "while", "if"},
    {"structure", "else", ""},
};

struct mender {
    struct c_tokens tokens;
    struct mutants made;
    struct strlist variables; /* declared so far, in this function or outside all */
};

static void add_after(struct mender *mender, const char *kind, size_t at, const char *choices)
{
    const struct c_token *token = &mender->tokens.items[at];

    mutants_add_each(&mender->made, kind, token, bytes_slice(token->text, token->text.len, 0),
                     choices);
}

/* Whether the word at `at` is the name in a declaration: it follows a type, or a comma of a list
 * that starts with one. */
static bool is_declared_at(const struct c_tokens *tokens, size_t at)
{
    size_t before = at - 1, depth = 0;

    if (!c_token_is_one_of(tokens, at + 1, "; , = [ )"))
        return false;
    while (c_token_is(tokens, before, "*"))
        before--;
    if (!c_token_is(tokens, before, ","))
        return c_token_is_type_word(tokens, before);
    for (; before < tokens->count && !c_token_is_one_of(tokens, before, "; { }"); before--) {
        depth += c_token_is_one_of(tokens, before, ") ]");
        if (c_token_is_one_of(tokens, before, "( [") && depth-- == 0)
            return false;
    }
    return c_token_is_type_word(tokens, before + 1);
}

static void edit_declaration(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    size_t end = at;

    while (c_token_is(tokens, end + 1, "[") && c_tokens_closing(tokens, end + 1))
        end = c_tokens_closing(tokens, end + 1);
    if (tokens->items[at].depth && c_token_is_one_of(tokens, end + 1, "; ,"))
        add_after(mender, "start", end, end == at ? " = 0| = 1" : " = {0}");
}

char *mends_zeroed_variable(const struct c_tokens *tokens, const struct mutant *edit)
{
    size_t name = 0;

    if (strcmp(edit->kind, "start") != 0 || !strchr(edit->replacement, '0'))
        return NULL;
    for (size_t at = 0; at < tokens->count && tokens->items[at].text.data < edit->original.data;
         at++)
        if (tokens->items[at].kind == C_WORD && is_declared_at(tokens, at))
            name = at;
    return c_tokens_text(tokens, name, name);
}

static void edit_variable(struct mender *mender, size_t at, const char *name)
{
    const struct c_tokens *tokens = &mender->tokens;
    const struct c_token *token = &tokens->items[at];
    bool is_changed = c_token_is_one_of(tokens, at + 1, "= += -= *= /= %= ++ -- [") ||
                      c_token_is_one_of(tokens, at - 1, "& ++ --");
    char *others = strlist_join(&mender->variables, "|");
    char *offsets = xasprintf("(%s + 1)|(%s - 1)|0", name, name);
    char *until_end = xasprintf("%s != EOF && %s|%s != '\\0' && %s", name, name, name, name);

    mutants_add_each(&mender->made, "variable", token, token->text, others);
    if (!is_changed)
        mutants_add_each(&mender->made, "offset", token, token->text, offsets);
    if (c_token_is(tokens, at + 1, "!=") && at + 2 < tokens->count &&
        tokens->items[at + 2].kind == C_CHARACTER)
        mutants_add_each(&mender->made, "structure", token, token->text, until_end);
    if (c_token_is(tokens, at + 1, "="))
        mutants_add_each(&mender->made, "operator", token, tokens->items[at + 1].text,
                         c_token_is_one_of(tokens, at - 1, "( && ||") ? "==" : "+=");
    if (c_token_is(tokens, at - 1, ",") && c_token_is_one_of(tokens, at + 1, ", )") &&
        tokens->items[at - 2].kind == C_STRING)
        mutants_add_each(&mender->made, "operator", token, bytes_slice(token->text, 0, 0), "&");
    free(others);
    free(offsets);
    free(until_end);
}

static void edit_word(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    char *name = c_tokens_text(tokens, at, at);
    bool is_known = strlist_has(&mender->variables, name);

    if (c_token_is_type_word(tokens, at) || c_token_is_one_of(tokens, at - 1, ". ->")) {
        free(name);
        return;
    }
    if (is_declared_at(tokens, at)) {
        edit_declaration(mender, at);
        if (!is_known)
            strlist_add(&mender->variables, name);
    } else if (is_known && tokens->items[at].depth) {
        edit_variable(mender, at, name);
    }
    free(name);
}

static void edit_structure(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    const struct c_token *token = &tokens->items[at];
    size_t close =
        c_token_is_one_of(tokens, at, "if for while") ? c_tokens_closing(tokens, at + 1) : 0;

    if (close && c_token_is(tokens, close + 1, ";") && !c_token_is(tokens, at - 1, "}"))
        mutants_add_each(&mender->made, "structure", &tokens->items[close + 1],
                         tokens->items[close + 1].text, "");
    if (c_token_is_one_of(tokens, at, "} return") && c_token_is_one_of(tokens, at - 1, "; }") &&
        !c_token_is(tokens, at + 1, ";"))
        mutants_add_each(&mender->made, "statement", token, bytes_slice(token->text, 0, 0),
                         token->depth > 1 ? "printf(\"\\n\"); |break; " : "printf(\"\\n\"); ");
}

/* The last token of the operand of && or || that starts at `at`. */
static size_t end_of_clause(const struct c_tokens *tokens, size_t at)
{
    for (; at < tokens->count && !c_token_is_one_of(tokens, at, "&& || ) ; , ?"); at++)
        if (c_token_is_one_of(tokens, at, "( [") && c_tokens_closing(tokens, at))
            at = c_tokens_closing(tokens, at);
    return at - 1;
}

static void edit_expression(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    const struct c_token *token = &tokens->items[at];
    char *variables = strlist_join(&mender->variables, "|");

    if (c_token_is_one_of(tokens, at, "&& ||"))
        mutants_add_each(&mender->made, "structure", token,
                         c_tokens_span(tokens, at, end_of_clause(tokens, at + 1)), "");
    if (c_token_is_one_of(tokens, at, "+ - * /") && token->depth && at + 1 < tokens->count &&
        tokens->items[at + 1].kind == C_NUMBER &&
        !c_token_is_one_of(tokens, at - 1, "= ( , return"))
        mutants_add_each(&mender->made, "operator", token, c_tokens_span(tokens, at, at + 1), "");
    if (token->kind == C_NUMBER && token->depth && *variables)
        mutants_add_each(&mender->made, "variable", token, token->text, variables);
    if (c_token_is(tokens, at, "strlen") && c_token_is(tokens, at + 1, "(") &&
        c_tokens_closing(tokens, at + 1))
        add_after(mender, "offset", c_tokens_closing(tokens, at + 1), " - 1| + 1");
    free(variables);
}

/* `end` is a semicolon. The statement that it ends may belong outside its block, or lack one after
 * it that sets a variable anew. */
static void edit_statement(struct mender *mender, size_t end)
{
    const struct c_tokens *tokens = &mender->tokens;
    size_t start = end;

    while (start && !c_token_is_one_of(tokens, start - 1, "; { }"))
        start--;
    if (start == end || c_token_is_type_word(tokens, start) ||
        c_token_is_one_of(tokens, start, "if else for while do return break continue") ||
        !c_token_is(tokens, end + 1, "}"))
        return;

    char *statement = c_tokens_text(tokens, start, end), *moved = xasprintf("} %s", statement);
    if (tokens->items[end].depth > 1 && !c_token_is_one_of(tokens, end + 2, "else while") &&
        !strchr(statement, '|'))
        mutants_add_each(&mender->made, "structure", &tokens->items[start],
                         c_tokens_span(tokens, start, end + 1), moved);
    for (size_t i = 0; i < mender->variables.count; i++) {
        const char *name = mender->variables.items[i];
        char *added = xasprintf(" %s = 0;| %s++;", name, name);

        add_after(mender, "addition", end, added);
        free(added);
    }
    free(statement);
    free(moved);
}

/* A function's variables are of no use in the next, but those outside all functions stay. */
static void forget_variables(struct mender *mender, size_t kept)
{
    while (mender->variables.count > kept)
        replace_string(&mender->variables.items[--mender->variables.count], NULL);
}

static int by_kind(const void *left, const void *right)
{
    const struct mutant *a = left, *b = right;
    const char *first = strstr(kinds_in_order, a->kind), *second = strstr(kinds_in_order, b->kind);

    if (first != second)
        return first < second ? -1 : 1;
    if (a->original.data != b->original.data)
        return a->original.data < b->original.data ? -1 : 1;
    return strcmp(a->replacement, b->replacement);
}

struct mutants mends_of_behaviour(struct bytes source)
{
    struct mender mender = {.tokens = c_tokenise(source), .made = mutants_make(source)};
    const struct c_tokens *tokens = &mender.tokens;
    size_t globals = 0;

    for (size_t at = 0; at < tokens->count; at++) {
        const struct c_token *token = &tokens->items[at];

        if (token->kind == C_STRING && token->text.len >= 2 &&
            !c_token_is(tokens, at - 1, "include")) {
            mends_of_string(&mender.made, token);
            mends_of_separator(&mender.made, tokens, at);
        }
        if (token->in_directive)
            continue;
        for (size_t i = 0; i < COUNT_OF(swaps); i++)
            if (c_token_is(tokens, at, swaps[i][1]) && !c_token_is(tokens, at + 1, "main") &&
                !(c_token_is(tokens, at, "*") && c_token_is_type_word(tokens, at - 1)) &&
                (token->depth || strcmp(swaps[i][0], "type") == 0))
                mutants_add_each(&mender.made, swaps[i][0], token, token->text, swaps[i][2]);
        if (token->kind == C_WORD)
            edit_word(&mender, at);
        edit_structure(&mender, at);
        edit_expression(&mender, at);
        if (token->depth && c_token_is(tokens, at, ";"))
            edit_statement(&mender, at);
        if (token->depth == 0 && c_token_is(tokens, at, ";") && !c_token_is(tokens, at - 1, ")"))
            globals = mender.variables.count;
        if (token->depth == 0 && c_token_is_one_of(tokens, at, "; }"))
            forget_variables(&mender, globals);
    }
    if (mender.made.count)
        qsort(mender.made.items, mender.made.count, sizeof *mender.made.items, by_kind);
    strlist_release(&mender.variables);
    free(mender.tokens.items);
    return mender.made;
}
