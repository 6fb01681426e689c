#include "source/edits/mutants.h"

#include <limits.h>
#include <stdlib.h>

#include "base/strlist.h"
#include "base/text.h"

struct mutator {
    struct c_tokens tokens;
    struct strlist constants; /* the macros that stand for a number */
    struct mutants made;
};

/* Takes over `replacement`. */
static void add(struct mutator *mutator, const char *kind, size_t first, size_t last,
                char *replacement)
{
    struct bytes original = c_tokens_span(&mutator->tokens, first, last);
    const struct c_token *start = &mutator->tokens.items[first];

    if (bytes_equal(original, bytes_of(replacement)))
        free(replacement);
    else
        *APPEND(mutator->made.items, mutator->made.count) =
            (struct mutant){kind, start->line, start->column, original, replacement};
}

static void mutate_operator(struct mutator *mutator, size_t at)
{
    static const char *const swaps[][2] = {
        {"<", "<= >"},
        {"<=", "< >"},
        {">", ">= <"},
        {">=", "> <"},
        {"==", "!= >= <="},
        {"!=", "== >"},
        {"&&", "||"},
        {"||", "&&"},
        {"+", "-"},
        {"-", "+"},
        {"*", "+"},
        {"/", "*"},
        {"%", "/"},
        {"++", "--"},
        {"--", "++"},
        {"+=", "-= ="},
        {"-=", "+= ="},
        {"*=", "+="},
        {"/=", "*="},
        {"!", "!!"},
        {"<<", ">>"},
        {">>", "<<"},
        {"|", "&"},
        {"break", "continue"},
        {"continue", "break"},
    };

    if (c_token_is(&mutator->tokens, at, "*") && c_token_is_type_word(&mutator->tokens, at - 1))
        return;
    for (size_t i = 0; i < COUNT_OF(swaps); i++) {
        struct bytes others = bytes_of(swaps[i][1]), other;

        while (c_token_is(&mutator->tokens, at, swaps[i][0]) && bytes_next_word(&others, &other))
            add(mutator, "operator", at, at, xstrndup(other.data, other.len));
    }
}

static void mutate_constant(struct mutator *mutator, size_t at)
{
    enum c_token_kind kind = mutator->tokens.items[at].kind;
    char *text = c_tokens_text(&mutator->tokens, at, at), *end;
    long value = strtol(text, &end, 0);

    if (kind == C_NUMBER && !*end && value > 0 && value < INT_MAX) {
        add(mutator, "constant", at, at, xasprintf("%ld", value + 1));
        add(mutator, "constant", at, at, xasprintf("%ld", value - 1));
    } else if (kind == C_NUMBER && !*end && value == 0) {
        add(mutator, "constant", at, at, xstrdup("1"));
        add(mutator, "constant", at, at, xstrdup("(-1)"));
    } else if (kind == C_NUMBER || kind == C_CHARACTER || strlist_has(&mutator->constants, text)) {
        add(mutator, "constant", at, at, xasprintf("(%s + 1)", text));
        add(mutator, "constant", at, at, xasprintf("(%s - 1)", text));
    }
    free(text);
}

static void mutate_condition(struct mutator *mutator, size_t at)
{
    const struct c_tokens *tokens = &mutator->tokens;

    if (!c_token_is_one_of(tokens, at, "if while") || !c_token_is(tokens, at + 1, "("))
        return;
    size_t close = c_tokens_closing(tokens, at + 1);
    if (close <= at + 2)
        return;
    add(mutator, "condition", at + 2, close - 1, xstrdup("0"));
    add(mutator, "condition", at + 2, close - 1, xstrdup("1"));
}

/* a[i] becomes a[0], and a[i][j] becomes a[j][i]. */
static void mutate_index(struct mutator *mutator, size_t at)
{
    const struct c_tokens *tokens = &mutator->tokens;
    size_t close = c_token_is(tokens, at, "[") ? c_tokens_closing(tokens, at) : 0;

    if (close <= at + 1)
        return;
    add(mutator, "index", at + 1, close - 1, xstrdup("0"));

    size_t last = c_token_is(tokens, close + 1, "[") ? c_tokens_closing(tokens, close + 1) : 0;
    if (last) {
        char *first = c_tokens_text(tokens, at, close),
             *second = c_tokens_text(tokens, close + 1, last);

        add(mutator, "index", at, last, xasprintf("%s%s", second, first));
        free(first);
        free(second);
    }
}

/* Whether the tokens before `at` end a statement, or the heading of an if or a loop. */
static bool starts_statement(const struct c_tokens *tokens, size_t at, size_t heading_end)
{
    return at > heading_end &&
           (at - 1 == heading_end || c_token_is_one_of(tokens, at - 1, "; { } else do"));
}

static bool starts_declaration(const struct c_tokens *tokens, size_t at)
{
    return c_token_is_type_word(tokens, at) ||
           (!c_token_is_one_of(tokens, at, "return else do goto case") && at + 1 < tokens->count &&
            tokens->items[at].kind == C_WORD && tokens->items[at + 1].kind == C_WORD);
}

static void drop_statement(struct mutator *mutator, size_t at)
{
    const struct c_tokens *tokens = &mutator->tokens;
    size_t end = at;

    if (c_token_is_one_of(tokens, at, "if else for while do switch case default ;"))
        return;
    while (end < tokens->count && !c_token_is_one_of(tokens, end, "; { }"))
        end++;
    if (c_token_is(tokens, end, ";"))
        add(mutator, "statement", at, end, xstrdup(";"));
}

static bool defines_constant(const struct c_tokens *tokens, size_t at)
{
    return at >= 2 && tokens->items[at].in_directive && tokens->items[at].kind == C_NUMBER &&
           c_token_is(tokens, at - 2, "define");
}

struct mutants mutants_make(struct bytes source)
{
    struct mutator mutator = {.tokens = c_tokenise(source)};
    const struct c_tokens *tokens = &mutator.tokens;
    size_t heading_end = 0;
    bool declaring = false; /* where [ ] holds a size, and no index */

    for (size_t at = 0; at < tokens->count; at++) {
        if (defines_constant(tokens, at)) {
            strlist_take(&mutator.constants, c_tokens_text(tokens, at - 1, at - 1));
            mutate_constant(&mutator, at);
        }
        if (tokens->items[at].depth == 0 || tokens->items[at].in_directive)
            continue;
        if (starts_statement(tokens, at, heading_end)) {
            declaring = starts_declaration(tokens, at);
            if (!declaring)
                drop_statement(&mutator, at);
        }
        if (c_token_is_one_of(tokens, at, "if for while switch"))
            heading_end = c_tokens_closing(tokens, at + 1);
        declaring &= !c_token_is(tokens, at, "=");

        mutate_operator(&mutator, at);
        mutate_constant(&mutator, at);
        mutate_condition(&mutator, at);
        if (!declaring)
            mutate_index(&mutator, at);
    }
    free(mutator.tokens.items);
    strlist_release(&mutator.constants);
    return mutator.made;
}

void mutants_add_each(struct mutants *mutants, const char *kind, const struct c_token *token,
                      struct bytes original, const char *choices)
{
    for (;; choices += strcspn(choices, "|") + 1) {
        struct bytes choice = {choices, strcspn(choices, "|")};

        if (!bytes_equal(choice, original))
            *APPEND(mutants->items, mutants->count) = (struct mutant){
                kind, token->line, token->column, original, xstrndup(choice.data, choice.len)};
        if (!choices[choice.len])
            return;
    }
}

void mutants_thin(struct mutants *mutants, size_t most)
{
    size_t kept = 0;

    for (size_t i = 0; i < mutants->count; i++) {
        if (kept * mutants->count < (i + 1) * most && kept < most)
            mutants->items[kept++] = mutants->items[i];
        else
            free(mutants->items[i].replacement);
    }
    mutants->count = kept;
}

void mutants_release(struct mutants *mutants)
{
    for (size_t i = 0; i < mutants->count; i++)
        free(mutants->items[i].replacement);
    free(mutants->items);
    *mutants = (struct mutants){0};
}

void mutant_apply(const struct mutant *mutant, struct bytes source, struct buf *out)
{
    size_t start = (size_t)(mutant->original.data - source.data);

    buf_add(out, bytes_slice(source, 0, start));
    buf_add_string(out, mutant->replacement);
    buf_add(out, bytes_slice(source, start + mutant->original.len, source.len));
}

static char *line_text(struct bytes source, size_t number)
{
    enum { LONGEST = 160 };
    struct bytes line = bytes_of("");

    while (number-- && bytes_next_line(&source, &line))
        ;
    return text_printable_line(bytes_trim(line), LONGEST);
}

void mutant_describe(const struct mutant *mutant, struct bytes source, char **before, char **after)
{
    struct buf changed = {0};

    mutant_apply(mutant, source, &changed);
    *before = line_text(source, mutant->line);
    *after = line_text(buf_bytes(&changed), mutant->line);
    buf_release(&changed);
}
