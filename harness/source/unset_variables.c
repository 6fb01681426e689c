#include "source/unset_variables.h"

#include <stdlib.h>

#include "source/c_tokens.h"

enum likelihood { AN_ARRAY, A_SCALAR, ON_THE_LINE, LIKELIHOOD_COUNT };

struct search {
    struct c_tokens tokens;
    size_t end; /* the function's closing brace */
    size_t use_line;
    struct strlist found[LIKELIHOOD_COUNT];
};

static bool is_one_of(const struct search *search, size_t index, const char *words)
{
    struct bytes rest = bytes_of(words), word;

    while (index < search->end && bytes_next_word(&rest, &word))
        if (bytes_equal(search->tokens.items[index].text, word))
            return true;
    return false;
}

static bool is_type_word(const struct search *search, size_t index)
{
    return is_one_of(search, index, "int long short char signed unsigned float double bool size_t");
}

static bool is_plainly_set(const struct search *search, size_t name, size_t use)
{
    const struct c_token *tokens = search->tokens.items;
    bool always_runs = tokens[use].depth == tokens[name].depth && is_one_of(search, use - 1, "; }");

    if (is_one_of(search, use + 1, "="))
        return always_runs || is_one_of(search, use - 2, "for");
    return is_one_of(search, use - 1, "&");
}

static void consider(struct search *search, size_t name)
{
    const struct c_token *tokens = search->tokens.items;
    enum likelihood likelihood = is_one_of(search, name + 1, "[") ? AN_ARRAY : A_SCALAR;
    size_t uses = 0;

    for (size_t use = name + 1; use < search->end; use++) {
        if (!bytes_equal(tokens[use].text, tokens[name].text))
            continue;
        if (uses++ == 0 && is_plainly_set(search, name, use))
            return;
        if (tokens[use].line == search->use_line)
            likelihood = ON_THE_LINE;
    }
    if (uses)
        strlist_take(&search->found[likelihood],
                     xasprintf("`%.*s` (line %zu)", (int)tokens[name].text.len,
                               tokens[name].text.data, tokens[name].line));
}

/* From a declarator's name to the ',' or ';' after it. */
static size_t read_declarator(struct search *search, size_t name)
{
    bool has_value = false;
    size_t at = name + 1;

    for (int open = 0; at < search->end && (open > 0 || !is_one_of(search, at, ", ;")); at++) {
        has_value |= is_one_of(search, at, "=");
        open += is_one_of(search, at, "( [ {") - is_one_of(search, at, ") ] }");
    }
    if (!has_value && search->tokens.items[name].kind == C_WORD &&
        !is_one_of(search, name + 1, "("))
        consider(search, name);
    return at;
}

static void read_function(struct search *search, size_t start)
{
    for (size_t at = start + 1; at < search->end; at++) {
        if (!is_type_word(search, at) ||
            !(is_one_of(search, at - 1, "; { }") || is_one_of(search, at - 2, "for")))
            continue;
        do {
            while (is_type_word(search, at) || is_one_of(search, at, "* ,"))
                at++;
            at = read_declarator(search, at);
        } while (is_one_of(search, at, ","));
    }
}

void unset_variables(struct bytes source, size_t function_line, size_t use_line,
                     struct strlist *names)
{
    struct search search = {.tokens = c_tokenise(source), .use_line = use_line};
    const struct c_tokens *tokens = &search.tokens;
    size_t start = 0;

    while (start < tokens->count &&
           (tokens->items[start].line < function_line || !c_token_is(tokens, start, "{")))
        start++;
    for (search.end = start + 1; search.end < tokens->count; search.end++)
        if (tokens->items[search.end].depth <= tokens->items[start].depth)
            break;
    if (search.end < tokens->count)
        read_function(&search, start);
    for (size_t likelihood = LIKELIHOOD_COUNT; likelihood--;) {
        if (names->count == 0)
            strlist_add_all(names, &search.found[likelihood]);
        strlist_release(&search.found[likelihood]);
    }
    free(search.tokens.items);
}
