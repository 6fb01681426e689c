#include "source/edits/mends.h"

#include <stdlib.h>
#include <strings.h>

#include "base/strlist.h"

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

struct mender {
    struct bytes source;
    struct c_tokens tokens;
    struct mutants made;
};

static void replace(struct mender *mender, size_t first, size_t last, const char *choices)
{
    mutants_add_each(&mender->made, "syntax", &mender->tokens.items[first],
                     c_tokens_span(&mender->tokens, first, last), choices);
}

static void insert(struct mender *mender, size_t at, bool after, const char *choices)
{
    const struct c_token *token = &mender->tokens.items[at];

    mutants_add_each(&mender->made, "syntax", token,
                     bytes_slice(token->text, after ? token->text.len : 0, 0), choices);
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

static void respell(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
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
            replace(mender, at, at, words.items[i]);
    strlist_release(&words);
}

/* Declares the word at the start of its function, or takes it out of a list of declarations. */
static void redeclare(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    char *declaration =
        xasprintf(" int %.*s;", (int)tokens->items[at].text.len, tokens->items[at].text.data);
    size_t open = at, end = c_token_is(tokens, at + 1, "=") ? at + 2 : at;

    while (open && tokens->items[open].depth)
        open--;
    if (open != at && !c_token_is(tokens, at + 1, "(") && !c_token_is_type_word(tokens, at - 1))
        insert(mender, open, true, declaration);
    if (c_token_is(tokens, at + 1, "[") && c_tokens_closing(tokens, at + 1))
        end = c_tokens_closing(tokens, at + 1);
    if (c_token_is(tokens, at - 1, ",") && c_token_is_one_of(tokens, end + 1, ", ;"))
        replace(mender, at - 1, end, "");
    if (c_token_is_type_word(tokens, at - 1) && c_token_is_one_of(tokens, end + 1, ", ;"))
        replace(mender, c_token_is(tokens, end + 1, ",") ? at : at - 1, end + 1, "");
    free(declaration);
}

static void edit_string(struct mender *mender, size_t at)
{
    const struct c_token *token = &mender->tokens.items[at];

    for (size_t i = 1; i < token->text.len; i++) {
        struct bytes rest = bytes_slice(token->text, i, token->text.len);

        for (size_t swap = 0; swap < COUNT_OF(text_swaps); swap++)
            if (bytes_start_with(rest, text_swaps[swap][0]))
                mutants_add_each(&mender->made, "syntax", token,
                                 bytes_slice(rest, 0, strlen(text_swaps[swap][0])),
                                 text_swaps[swap][1]);
        if (strchr(",)", rest.data[0]) && !bytes_end_with(rest, "\""))
            mutants_add_each(&mender->made, "syntax", token, bytes_slice(rest, 0, 0), "\"");
    }
    if (token->text.len <= strlen("\"\\n\"") && token->text.len > 2) {
        char *character = xasprintf("'%.*s'", (int)token->text.len - 2, token->text.data + 1);

        replace(mender, at, at, character);
        free(character);
    }
}

static void edit_token(struct mender *mender, size_t at)
{
    const struct c_tokens *tokens = &mender->tokens;
    enum c_token_kind kind = tokens->items[at].kind;

    for (size_t i = 0; i < COUNT_OF(swaps); i++)
        if (c_token_is(tokens, at, swaps[i][0]))
            replace(mender, at, at, swaps[i][1]);
    if (kind == C_STRING)
        edit_string(mender, at);
    if (kind == C_NOT_ASCII)
        replace(mender, at, at, " |-|;");
    if (kind == C_WORD && !c_token_is_type_word(tokens, at)) {
        respell(mender, at);
        redeclare(mender, at);
    }
    if (kind == C_WORD && c_token_is(tokens, at - 1, ","))
        insert(mender, at, false, "&");
    if (c_token_is(tokens, at, "}") && tokens->items[at].depth == 0)
        insert(mender, at, false, "return 0; ");
    if (c_token_is_one_of(tokens, at, "( ) { } ] & * ,"))
        replace(mender, at, at, "");
    if (kind != C_PUNCTUATION || c_token_is_one_of(tokens, at, ") ] ++ --"))
        insert(mender, at, true, ")|,|]|(");
}

/* The compiler notices a lost brace far from it, so the layout has to say where it was. */
static void edit_braces(struct mender *mender)
{
    const struct c_tokens *tokens = &mender->tokens;
    size_t indent = 1;

    for (size_t at = 1; at < tokens->count; at++) {
        const struct c_token *token = &tokens->items[at];

        if (token->line == tokens->items[at - 1].line || token->in_directive)
            continue;
        if (token->column < indent && c_token_is_one_of(tokens, at - 1, "; }"))
            insert(mender, at, false, "} ");
        if (token->column > indent && c_token_is_one_of(tokens, at - 1, ") else"))
            insert(mender, at - 1, true, " {");
        indent = token->column;
    }
    insert(mender, tokens->count - 1, true, " }");
}

/* C90 has no such comments. */
static void drop_line_comment(struct mender *mender, size_t number)
{
    struct bytes rest = mender->source, line = {0};

    for (size_t i = 0; i < number && bytes_next_line(&rest, &line); i++)
        continue;
    const char *comment = line.len ? bytes_find(line, "//") : NULL;
    if (comment)
        mutants_add_each(&mender->made, "syntax", &(struct c_token){.line = number},
                         bytes_trim_end(bytes_slice(line, (size_t)(comment - line.data), line.len)),
                         "");
}

struct mutants mends_of_syntax(struct bytes source, size_t line)
{
    struct mender mender = {source, c_tokenise(source), {0}};
    const struct c_tokens *tokens = &mender.tokens;
    size_t first = 0, end;
    int open_braces = 0;

    if (tokens->count == 0)
        return mender.made;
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
            insert(&mender, at, true, ";");
    drop_line_comment(&mender, line);
    if (open_braces)
        edit_braces(&mender);
    mutants_add_each(&mender.made, "syntax", &(struct c_token){.line = 1},
                     bytes_slice(source, 0, 0), headers);
    for (size_t at = first; at < end; at++)
        edit_token(&mender, at);
    free(mender.tokens.items);
    return mender.made;
}
