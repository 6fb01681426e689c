#include "source/edits/syntax.h"

#include <stdlib.h>
#include <strings.h>

#include "base/strlist.h"
#include "source/edits/proposer.h"

static const char known_words[] =
    "int char float double void return while else for include define "
    "printf scanf getchar putchar fgets strlen strcmp strcpy main stdio "
    "stdlib string EOF NULL break";
static const char headers[] = "#include <stdio.h>\n|#include <stdlib.h>\n|#include <string.h>\n|"
                              "#include <math.h>\n|#include <ctype.h>\n|#include <stdbool.h>\n";

static const char *const swaps[][2] = {{",", ";"},
                                       {";", ",|"},
                                       {".", ","},
                                       {":", ";"},
                                       {"=", "=="},
                                       {"==", "="},
                                       {")", "}|]"},
                                       {"}", ")"},
                                       {"void", "int"},
                                       {"int", "void|float|char"},
                                       {"float", "int|double"},
                                       {"main", "int main"}};
static const char *const text_swaps[][2] = {{"%d", "%f|%ld|%s|%c"}, {"%f", "%d|%lf"},
                                            {"%lf", "%f"},          {"%s", "%c|%d"},
                                            {"%c", "%s"},           {"%ld", "%d"}};

static const struct claim_rule syntax = {RANK_SMALL, NULL, "", "", NULL, false};

static void replace(struct proposer *p, size_t first, size_t last, const char *choices)
{
    propose(p, &syntax, NULL, c_tokens_span(p->tokens, first, last), choices, NULL);
}

static void insert(struct proposer *p, size_t at, bool after, const char *choices)
{
    const struct c_token *token = &p->tokens->items[at];

    propose(p, &syntax, NULL, bytes_slice(token->text, after ? token->text.len : 0, 0), choices,
            NULL);
}

/* They differ in capitals, or once a common start and end are set aside, in two letters at most. */
static bool is_misspelling(struct bytes typed, struct bytes word)
{
    size_t shorter = typed.len < word.len ? typed.len : word.len, start = 0, end = 0;

    while (start < shorter && typed.data[start] == word.data[start])
        start++;
    while (start + end < shorter &&
           typed.data[typed.len - 1 - end] == word.data[word.len - 1 - end])
        end++;
    return (typed.len == word.len && strncasecmp(typed.data, word.data, word.len) == 0) ||
           (typed.len + word.len - shorter - start - end <= 2 && start + end >= shorter / 2 &&
            shorter > 1);
}

static void respell(struct proposer *p, size_t at)
{
    const struct c_tokens *tokens = p->tokens;
    struct strlist words = {0};

    strlist_add_words(&words, known_words);
    for (size_t i = 0; i < tokens->count; i++) {
        char *word = c_tokens_text(tokens, i, i);

        if (tokens->items[i].kind == C_WORD && !strlist_has(&words, word))
            strlist_add(&words, word);
        free(word);
    }
    for (size_t i = 0; i < words.count; i++)
        if (is_misspelling(tokens->items[at].text, bytes_of(words.items[i])))
            replace(p, at, at, words.items[i]);
    strlist_release(&words);
}

/* Declares the word at the start of its function, or takes it out of a list of declarations. */
static void redeclare(struct proposer *p, size_t at)
{
    const struct c_tokens *tokens = p->tokens;
    char *declaration =
        xasprintf(" int %.*s;", (int)tokens->items[at].text.len, tokens->items[at].text.data);
    size_t open = at, end = c_token_is(tokens, at + 1, "=") ? at + 2 : at;

    while (open && tokens->items[open].depth)
        open--;
    if (open != at && !c_token_is(tokens, at + 1, "(") && !c_token_is_type_word(tokens, at - 1))
        insert(p, open, true, declaration);
    if (c_token_is(tokens, at + 1, "[") && c_tokens_closing(tokens, at + 1))
        end = c_tokens_closing(tokens, at + 1);
    if (c_token_is(tokens, at - 1, ",") && c_token_is_one_of(tokens, end + 1, ", ;"))
        replace(p, at - 1, end, "");
    if (c_token_is_type_word(tokens, at - 1) && c_token_is_one_of(tokens, end + 1, ", ;"))
        replace(p, c_token_is(tokens, end + 1, ",") ? at : at - 1, end + 1, "");
    free(declaration);
}

static void edit_string(struct proposer *p, size_t at)
{
    const struct c_token *token = &p->tokens->items[at];

    for (size_t i = 1; i < token->text.len; i++) {
        struct bytes rest = bytes_slice(token->text, i, token->text.len);

        for (size_t swap = 0; swap < COUNT_OF(text_swaps); swap++)
            if (bytes_start_with(rest, text_swaps[swap][0]))
                propose(p, &syntax, NULL, bytes_slice(rest, 0, strlen(text_swaps[swap][0])),
                        text_swaps[swap][1], NULL);
        if (strchr(",)", rest.data[0]) && !bytes_end_with(rest, "\""))
            propose(p, &syntax, NULL, bytes_slice(rest, 0, 0), "\"", NULL);
    }
    if (token->text.len <= strlen("\"\\n\"") && token->text.len > 2) {
        char *character = xasprintf("'%.*s'", (int)token->text.len - 2, token->text.data + 1);

        replace(p, at, at, character);
        free(character);
    }
}

static void edit_token(struct proposer *p, size_t at)
{
    const struct c_tokens *tokens = p->tokens;
    enum c_token_kind kind = tokens->items[at].kind;

    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        if (c_token_is(tokens, at, swaps[i][0]))
            replace(p, at, at, swaps[i][1]);
    if (kind == C_STRING)
        edit_string(p, at);
    if (kind == C_NOT_ASCII)
        replace(p, at, at, " |-|;");
    if (kind == C_WORD && !c_token_is_type_word(tokens, at)) {
        respell(p, at);
        redeclare(p, at);
    }
    if (kind == C_WORD && c_token_is(tokens, at - 1, ","))
        insert(p, at, false, "&");
    if (c_token_is(tokens, at, "}") && tokens->items[at].depth == 0)
        insert(p, at, false, "return 0; ");
    if (c_token_is_one_of(tokens, at, "( ) { } ] & * ,"))
        replace(p, at, at, "");
    if (kind != C_PUNCTUATION || c_token_is_one_of(tokens, at, ") ] ++ --"))
        insert(p, at, true, ")|,|]|(");
}

/* The compiler notices a lost brace far from it, so the layout has to say where it was. */
static void edit_braces(struct proposer *p)
{
    const struct c_tokens *tokens = p->tokens;
    size_t indent = 1;

    for (size_t at = 1; at < tokens->count; at++) {
        const struct c_token *token = &tokens->items[at];

        if (token->line == tokens->items[at - 1].line || token->in_directive)
            continue;
        if (token->column < indent && c_token_is_one_of(tokens, at - 1, "; }"))
            insert(p, at, false, "} ");
        if (token->column > indent && c_token_is_one_of(tokens, at - 1, ") else"))
            insert(p, at - 1, true, " {");
        indent = token->column;
    }
    insert(p, tokens->count - 1, true, " }");
}

/* C90 has no such comments. */
static void drop_line_comment(struct proposer *p, size_t number)
{
    struct bytes line = bytes_line(p->tree->source, number);
    const char *comment = bytes_find(line, "//");

    if (comment)
        propose(p, &syntax, NULL,
                bytes_trim_end(bytes_slice(line, (size_t)(comment - line.data), line.len)), "",
                NULL);
}

struct claims claims_of_syntax(const struct c_tree *tree, size_t line)
{
    struct c_tokens all = c_tokenise(tree->source);
    struct proposer proposer = {tree, &all, .whole = tree}, *p = &proposer;
    const struct c_tokens *tokens = &all;
    size_t first = 0, end;
    int open_braces = 0;

    if (tokens->count == 0)
        return p->made;
    while (first + 1 < tokens->count && tokens->items[first + 1].line < line)
        first++;
    for (end = first; end < tokens->count && tokens->items[end].line <= line;)
        end++;
    for (size_t at = 0; at < tokens->count; at++)
        open_braces += c_token_is(tokens, at, "{") - c_token_is(tokens, at, "}");

    for (size_t at = first; at < end; at++)
        if (!tokens->items[at].in_directive && !c_token_is_one_of(tokens, at, "; , ( {") &&
            (tokens->items[at].kind != C_PUNCTUATION ||
             c_token_is_one_of(tokens, at, ") ] } ++ --")))
            insert(p, at, true, ";");
    drop_line_comment(p, line);
    if (open_braces)
        edit_braces(p);
    propose(p, &syntax, NULL, bytes_slice(tree->source, 0, 0), headers, NULL);
    for (size_t at = first; at < end; at++)
        edit_token(p, at);
    free(all.items);
    return p->made;
}
