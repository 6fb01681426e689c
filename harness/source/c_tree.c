#include "source/c_tree.h"

#include <stdlib.h>

#include "base/text.h"
#include "source/c_items.h"

/* They bound the work of all that walks a tree. */
enum { DEEPEST = 40, LONGEST_FUNCTION = 2500, MOST_TOKENS = 20000, LONGEST_QUOTE = 50 };

struct parser {
    struct c_tree *tree;
    size_t at, end, function;
    bool is_lost;
};

static bool is_at(const struct parser *parser, const char *words)
{
    return parser->at < parser->end && c_token_is_one_of(&parser->tree->tokens, parser->at, words);
}

static void skip_past(struct parser *parser, const char *stop)
{
    for (; parser->at < parser->end && !is_at(parser, stop); parser->at++) {
        /* A macro that stands for a statement needs no ';'. */
        parser->is_lost |= is_at(parser, "} if else for while do");
        if (is_at(parser, "( [ {"))
            parser->at = statement_closing(&parser->tree->tokens, parser->at);
    }
    parser->is_lost |= parser->at++ >= parser->end;
}

/* From the keyword. */
static struct c_span take_condition(struct parser *parser)
{
    bool has_three_parts = is_at(parser, "for");

    parser->at++;
    parser->is_lost |= !is_at(parser, "(");
    parser->at++;
    if (has_three_parts)
        skip_past(parser, ";");

    struct c_span condition = {.first = parser->at};
    skip_past(parser, has_three_parts ? ";" : ")");
    condition.end = parser->at - 1;
    if (has_three_parts)
        skip_past(parser, ")");
    return condition;
}

static struct c_statement *parse(struct parser *parser, const struct c_statement *parent, int depth)
{
    struct c_tree *tree = parser->tree;

    parser->is_lost |= depth > DEEPEST || parser->at >= parser->end;
    if (parser->is_lost)
        return NULL;

    struct c_statement *it = &tree->items[tree->count++];
    *it = (struct c_statement){
        .span.first = parser->at, .function = parser->function, .parent = parent};
    if (is_at(parser, "{")) {
        it->kind = C_BLOCK;
        parser->at++;
        for (struct c_statement *last = NULL, *inner;
             !is_at(parser, "}") && (inner = parse(parser, it, depth + 1)); last = inner)
            *(last ? &last->next : &it->body) = inner;
        parser->at++;
    } else if (is_at(parser, "if for while switch")) {
        it->kind = is_at(parser, "if") ? C_IF : is_at(parser, "switch") ? C_SWITCH : C_LOOP;
        it->condition = take_condition(parser);
        it->body = parse(parser, it, depth + 1);
        if (it->kind == C_IF && is_at(parser, "else")) {
            parser->at++;
            it->otherwise = parse(parser, it, depth + 1);
        }
    } else if (is_at(parser, "do")) {
        it->kind = C_LOOP;
        parser->at++;
        it->body = parse(parser, it, depth + 1);
        it->condition = take_condition(parser);
        skip_past(parser, ";");
    } else {
        bool is_label = is_at(parser, "case") || c_token_is(&tree->tokens, parser->at + 1, ":");

        it->kind = is_label ? C_LABEL : C_SIMPLE;
        skip_past(parser, is_label ? ":" : ";");
    }
    it->span.end = parser->at;
    return it;
}

struct c_tree c_tree_of(struct bytes source)
{
    struct c_tree tree = {.tokens = c_tokenise_code(source)};
    struct c_item item;

    if (tree.tokens.count > MOST_TOKENS)
        return tree;
    /* Each statement starts at a token of its own, so the list never moves. */
    tree.items = xcalloc(tree.tokens.count + 1, sizeof *tree.items);
    for (size_t next = 0; c_next_item(&tree.tokens, &next, &item);) {
        struct parser parser = {&tree, item.body, item.last + 1, item.name, false};
        size_t count = tree.count;

        if (item.body && item.last - item.body < LONGEST_FUNCTION)
            parse(&parser, NULL, 0);
        if (parser.is_lost)
            tree.count = count;
    }
    return tree;
}

void c_tree_release(struct c_tree *tree)
{
    free(tree->tokens.items);
    free(tree->items);
    *tree = (struct c_tree){0};
}

const struct c_statement *c_tree_function(const struct c_tree *tree, struct bytes name)
{
    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++)
        if (!it->parent && bytes_equal(tree->tokens.items[it->function].text, name))
            return it;
    return NULL;
}

const struct c_statement *c_tree_on_line(const struct c_tree *tree, size_t line, const char *words)
{
    const struct c_statement *found = NULL;

    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++) {
        if (it->kind != C_SIMPLE || tree->tokens.items[it->span.first].line > line ||
            tree->tokens.items[it->span.end - 1].line < line ||
            !c_token_is_one_of(&tree->tokens, it->span.first, words))
            continue;
        if (found)
            return NULL;
        found = it;
    }
    return found;
}

const struct c_statement *c_statement_within(const struct c_statement *statement,
                                             enum c_statement_kind kind)
{
    do
        statement = statement->parent;
    while (statement && statement->kind != kind);
    return statement;
}

const struct c_statement *c_statement_root(const struct c_statement *statement)
{
    while (statement->parent)
        statement = statement->parent;
    return statement;
}

const struct c_statement *c_statement_unbraced(const struct c_statement *statement)
{
    while (statement && statement->kind == C_BLOCK && statement->body && !statement->body->next)
        statement = statement->body;
    return statement;
}

struct c_span c_span_at(size_t at)
{
    return (struct c_span){at, at + 1};
}

bool c_span_holds(struct c_span span, size_t at)
{
    return span.first <= at && at < span.end;
}

size_t c_span_find(const struct c_tokens *tokens, struct c_span span, const char *words)
{
    for (size_t at = span.first; at < span.end; at++)
        if (c_token_is_one_of(tokens, at, words))
            return at;
    return span.end;
}

bool c_span_has(const struct c_tokens *tokens, struct c_span span, const char *words)
{
    return c_span_find(tokens, span, words) < span.end;
}

bool c_spans_equal(const struct c_tokens *tokens, struct c_span a, struct c_span b)
{
    bool equal = a.end - a.first == b.end - b.first;

    for (size_t i = 0; equal && a.first + i < a.end; i++)
        equal = bytes_equal(tokens->items[a.first + i].text, tokens->items[b.first + i].text);
    return equal;
}

bool c_span_is_pure(const struct c_tokens *tokens, struct c_span span)
{
    for (size_t at = span.first; at < span.end; at++)
        if (tokens->items[at].kind == C_WORD && c_token_is(tokens, at + 1, "(") &&
            !c_token_is_one_of(tokens, at, "strlen strcmp sizeof sqrt abs"))
            return false;
    return !c_span_has(tokens, span, "= += -= *= /= %= &= |= ^= <<= >>= ++ --");
}

char *c_span_quote(const struct c_tokens *tokens, struct c_span span)
{
    struct buf text = {0};

    for (size_t at = span.first; at < span.end; at++) {
        const struct c_token *token = &tokens->items[at];

        if (at > span.first && token[-1].text.data + token[-1].text.len != token->text.data)
            buf_add_char(&text, ' ');
        buf_add(&text, token->text);
    }
    char *printable = text_printable_line(buf_bytes(&text), LONGEST_QUOTE);
    buf_release(&text);
    return printable;
}
