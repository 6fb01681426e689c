#include "source/cut_tests.h"

#include <stdlib.h>
#include <string.h>

#include "source/c_tokens.h"

/* A top-level declaration, a test or a #define, as the indexes of its ends and of its name. */
struct item {
    size_t first, last, name;
    bool is_test;
};

struct cutter {
    struct c_tokens tokens;
    bool *is_cut; /* for each token */
    struct item *items;
    size_t item_count;
};

static const char *end_of(const struct c_token *token)
{
    return token->text.data + token->text.len;
}

static size_t end_of_directive(const struct c_tokens *tokens, size_t at)
{
    while (
        at + 1 < tokens->count && tokens->items[at + 1].in_directive &&
        (tokens->items[at + 1].line == tokens->items[at].line || !c_token_is(tokens, at + 1, "#")))
        at++;
    return at;
}

static struct item read_item(const struct c_tokens *tokens, size_t first)
{
    struct item item = {first, first, .is_test = c_token_is(tokens, first, "START_TEST")};

    if (tokens->items[first].in_directive) {
        item.last = end_of_directive(tokens, first);
        item.name =
            c_token_is(tokens, first + 1, "define") && item.last > first + 1 ? first + 2 : 0;
        return item;
    }
    for (bool has_value = false; item.last + 1 < tokens->count; item.last++) {
        size_t at = item.last;

        if (!item.name && at > first && c_token_is_one_of(tokens, at, "( [ = ;") &&
            tokens->items[at - 1].kind == C_WORD)
            item.name = item.is_test ? at + 1 : at - 1;
        has_value |= c_token_is(tokens, at, "=");
        if (c_token_is(tokens, at, ";"))
            break;
        if (!c_token_is(tokens, at, "{"))
            continue;
        item.last = c_tokens_closing(tokens, at) ? c_tokens_closing(tokens, at) : tokens->count - 1;
        if (item.last + 1 == tokens->count || (!has_value && at && c_token_is(tokens, at - 1, ")")))
            break;
    }
    item.last += item.is_test && c_token_is(tokens, item.last + 1, "END_TEST");
    item.last += item.is_test && c_token_is(tokens, item.last + 1, ";");
    return item;
}

static void cut(struct cutter *cutter, size_t first, size_t last)
{
    while (first <= last)
        cutter->is_cut[first++] = true;
}

static bool declares(const struct cutter *cutter, const struct item *item, struct bytes name)
{
    return item->name && bytes_equal(cutter->tokens.items[item->name].text, name);
}

/* Whether the name stands in what is cut, or in what is kept, besides its own declarations. */
static bool is_used(const struct cutter *cutter, struct bytes name, bool in_cut_part)
{
    for (const struct item *item = cutter->items; item < cutter->items + cutter->item_count; item++)
        for (size_t at = item->first; at <= item->last && !declares(cutter, item, name); at++)
            if (cutter->is_cut[at] == in_cut_part &&
                bytes_equal(cutter->tokens.items[at].text, name))
                return true;
    return false;
}

static void cut_calls_that_add(struct cutter *cutter, const char *name)
{
    const struct c_tokens *tokens = &cutter->tokens;

    for (size_t at = 1; at < tokens->count; at++) {
        if (!bytes_start_with(tokens->items[at].text, "tcase_add_") ||
            !c_token_is(tokens, at + 1, "("))
            continue;

        size_t close = c_tokens_closing(tokens, at + 1);
        /* After `if (...)`, the semicolon must stay. */
        bool takes_semicolon =
            c_token_is(tokens, close + 1, ";") && c_token_is_one_of(tokens, at - 1, "; { }");
        for (size_t word = at; word < close; word++)
            if (c_token_is(tokens, word, name))
                cut(cutter, at, close + takes_semicolon);
    }
}

static bool cut_test(struct cutter *cutter, const char *name)
{
    bool found = false;

    for (const struct item *item = cutter->items; item < cutter->items + cutter->item_count; item++)
        if (item->is_test && declares(cutter, item, bytes_of(name))) {
            cut(cutter, item->first, item->last);
            found = true;
        }
    cut_calls_that_add(cutter, name);
    return found;
}

/* Returns whether it cut anything, after which there may be more. */
static bool cut_unused(struct cutter *cutter)
{
    bool any = false;

    for (const struct item *item = cutter->items; item < cutter->items + cutter->item_count;
         item++) {
        struct bytes name = cutter->tokens.items[item->name].text;

        if (item->name && !item->is_test && !cutter->is_cut[item->first] &&
            !c_token_is(&cutter->tokens, item->name, "main") && is_used(cutter, name, true) &&
            !is_used(cutter, name, false)) {
            cut(cutter, item->first, item->last);
            any = true;
        }
    }
    return any;
}

/* Next to a cut, a new line and the indent take the place of all between two tokens. */
static void write_kept(const struct cutter *cutter, struct bytes source, struct buf *out)
{
    const char *from = source.data;
    bool after_cut = false;

    for (size_t at = 0; at < cutter->tokens.count; at++) {
        const struct c_token *token = &cutter->tokens.items[at];

        if (!cutter->is_cut[at]) {
            if (after_cut) {
                buf_add_string(out, token->depth || c_token_is(&cutter->tokens, at, "}") ? "\n"
                                                                                         : "\n\n");
                for (from = token->text.data; from[-1] == ' ' || from[-1] == '\t';)
                    from--;
            }
            buf_add(out, (struct bytes){from, (size_t)(end_of(token) - from)});
            from = end_of(token);
        }
        after_cut = cutter->is_cut[at];
    }
    buf_add_char(out, '\n');
}

bool cut_tests(struct bytes source, const struct strlist *names, struct buf *out)
{
    struct cutter cutter = {.tokens = c_tokenise(source)};
    bool is_done = true;

    cutter.is_cut = xcalloc(cutter.tokens.count + 1, sizeof *cutter.is_cut);
    for (size_t at = 0; at < cutter.tokens.count; at = cutter.items[cutter.item_count - 1].last + 1)
        *APPEND(cutter.items, cutter.item_count) = read_item(&cutter.tokens, at);
    for (size_t i = 0; i < names->count; i++)
        is_done &= cut_test(&cutter, names->items[i]);
    for (bool more = true; more;)
        more = cut_unused(&cutter);
    for (size_t i = 0; i < names->count; i++)
        is_done &= !is_used(&cutter, bytes_of(names->items[i]), false);
    write_kept(&cutter, source, out);
    free(cutter.tokens.items);
    free(cutter.items);
    free(cutter.is_cut);
    return is_done;
}
