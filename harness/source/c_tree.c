#include "source/c_tree.h"

#include <stdlib.h>

#include "source/c_expressions.h"

/* It bounds the work of all that walks a tree. */
enum { MOST_TOKENS = 20000 };

/* Where the next node of a list goes. */
struct list {
    const struct c_node *parent, **end;
};

static void list_add(struct list *list, struct c_node *node)
{
    if (!node)
        return;
    *list->end = c_parser_adopt(list->parent, node);
    list->end = &node->next;
}

/* Between the bracket at `open` and its partner, or else the end of `span`. */
static struct c_span inside(const struct c_parser *parser, size_t open, struct c_span span)
{
    size_t close = c_tokens_closing(parser->tokens, open);

    return (struct c_span){open + 1, close && close < span.end ? close : span.end};
}

static struct c_node *parse_declaration(struct c_parser *parser, struct c_span span);

/* Parameters or members. */
static void parse_declarations(struct c_parser *parser, struct c_span span, const char *between,
                               struct list list)
{
    for (size_t end; span.first < span.end && parser->depth < C_DEEPEST; span.first = end + 1) {
        end = c_span_find_outer(parser->tokens, span, between);
        parser->depth++;
        list_add(&list, parse_declaration(parser, (struct c_span){span.first, end}));
        parser->depth--;
    }
}

static void declare(struct c_parser *parser, const struct c_node *it)
{
    *APPEND(parser->scope, parser->scope_count) = it; /* NOLINT(bugprone-sizeof-expression) */
}

/* NULL if it has no name. */
static struct c_node *parse_declarator(struct c_parser *parser, struct c_span span,
                                       const struct c_node *declaration)
{
    const struct c_tokens *tokens = parser->tokens;
    struct c_type type = declaration->type;
    size_t name = span.first, equals = c_span_find_outer(tokens, span, "=");

    for (; name < equals && c_token_is_one_of(tokens, name, "* ( const restrict"); name++)
        type.levels += c_token_is(tokens, name, "*");
    if (name == equals || tokens->items[name].kind != C_WORD)
        return NULL;

    struct c_node *it =
        c_parser_node(parser, c_token_is(tokens, name + 1, "(") ? C_FUNCTION : C_VARIABLE, span);
    struct list sizes = {it, &it->left};
    it->parent = declaration;
    it->at = name;
    for (size_t at = name + 1; at < equals && c_token_is(tokens, at, "["); type.levels++) {
        struct c_span size = inside(parser, at, span);

        list_add(&sizes, c_parse_expression(parser, size));
        at = size.end + 1;
    }
    it->type = type;
    declare(parser, it);
    if (it->kind == C_FUNCTION) {
        size_t in_sight = parser->scope_count;

        parse_declarations(parser, inside(parser, name + 1, span), ",", sizes);
        parser->scope_count = in_sight;
    }
    it->right =
        c_parser_adopt(it, c_parse_expression(parser, (struct c_span){equals + 1, span.end}));
    return it;
}

/* `span` has no ';'. */
static struct c_node *parse_declaration(struct c_parser *parser, struct c_span span)
{
    const struct c_tokens *tokens = parser->tokens;
    size_t at = span.first;

    if (at >= span.end)
        return NULL;

    struct c_node *it = c_parser_node(parser, C_DECLARATION, span);
    struct list declared = {it, &it->left};
    while (at < span.end && tokens->items[at].kind == C_WORD &&
           (c_token_is_type_word(tokens, at) || c_token_is_one_of(tokens, at + 1, "* {") ||
            (at + 1 < span.end && tokens->items[at + 1].kind == C_WORD)))
        at++;
    it->type = c_parser_type(parser, (struct c_span){span.first, at});
    if (at < span.end && c_token_is(tokens, at, "{")) {
        struct c_span members = inside(parser, at, span);

        parse_declarations(parser, members, ";", (struct list){it, &it->body});
        at = members.end + 1;
    }
    for (size_t comma; at < span.end; at = comma + 1) {
        comma = c_span_find_outer(tokens, (struct c_span){at, span.end}, ",");
        list_add(&declared, parse_declarator(parser, (struct c_span){at, comma}, it));
    }
    return it;
}

static struct c_node *parse_statement(struct c_parser *parser, struct c_span rest);

static void parse_block(struct c_parser *parser, struct c_node *it, struct c_span rest)
{
    struct c_span span = inside(parser, rest.first, rest);
    struct list statements = {it, &it->body};

    it->kind = C_BLOCK;
    for (struct c_node *inner; (inner = parse_statement(parser, span));
         span.first = inner->span.end)
        list_add(&statements, inner);
    it->span.end = span.end + (span.end < rest.end);
}

/* Returns the token after the heading. */
static size_t parse_heading(struct c_parser *parser, struct c_node *it, size_t keyword,
                            struct c_span rest)
{
    struct c_span heading = inside(parser, keyword + 1, rest), condition = heading;

    if (c_token_is(parser->tokens, keyword, "for")) {
        struct c_span start = {heading.first, c_span_find_outer(parser->tokens, heading, ";")};

        it->start = c_parser_adopt(it, c_parser_sees_type(parser, start.first)
                                           ? parse_declaration(parser, start)
                                           : c_parse_expression(parser, start));
        condition.first = start.end + 1;
        condition.end = c_span_find_outer(parser->tokens, condition, ";");
        it->step = c_parser_adopt(
            it, c_parse_expression(parser, (struct c_span){condition.end + 1, heading.end}));
    }
    it->condition = c_parser_adopt(it, c_parse_expression(parser, condition));
    return heading.end + 1;
}

/* Parses the statement at `first` as a part of `it`, which then ends where that does. */
static const struct c_node *parse_part(struct c_parser *parser, struct c_node *it, size_t first,
                                       struct c_span rest)
{
    struct c_node *part =
        c_parser_adopt(it, parse_statement(parser, (struct c_span){first, rest.end}));

    it->span.end = part ? part->span.end : rest.end;
    it->kind = part ? it->kind : C_UNKNOWN;
    return part;
}

static void parse_governed(struct c_parser *parser, struct c_node *it, struct c_span rest)
{
    const struct c_tokens *tokens = parser->tokens;
    bool tests_last = c_token_is(tokens, it->at, "do");

    it->kind = c_token_is(tokens, it->at, "if")       ? C_IF
               : c_token_is(tokens, it->at, "switch") ? C_SWITCH
                                                      : C_LOOP;
    it->body = parse_part(parser, it,
                          tests_last ? it->at + 1 : parse_heading(parser, it, it->at, rest), rest);
    if (it->span.end >= rest.end)
        return;
    if (it->kind == C_IF && c_token_is(tokens, it->span.end, "else"))
        it->otherwise = parse_part(parser, it, it->span.end + 1, rest);
    if (tests_last) {
        size_t end = parse_heading(parser, it, it->span.end, rest) + 1;

        it->span.end = end < rest.end ? end : rest.end;
    }
}

static struct c_node *parse_plain(struct c_parser *parser, struct c_span rest)
{
    const struct c_tokens *tokens = parser->tokens;
    bool is_label =
        c_token_is(tokens, rest.first, "case") || c_token_is(tokens, rest.first + 1, ":");
    /* A macro that stands for a statement needs no ';'. */
    struct c_span span = {
        rest.first,
        c_span_find_outer(tokens, rest, is_label ? ":" : "; if else for while do switch")};
    bool is_whole = span.end < rest.end && c_token_is_one_of(tokens, span.end, "; :");
    bool jumps = c_token_is_one_of(tokens, span.first, "return break continue goto");
    struct c_node *it;

    if (!is_whole || is_label) {
        it = c_parser_node(parser, is_whole ? C_LABEL : C_UNKNOWN, span);
    } else if (c_parser_sees_type(parser, span.first)) {
        it = parse_declaration(parser, span);
    } else {
        it = c_parser_node(parser, jumps ? C_JUMP : C_SIMPLE, span);
        it->left = c_parser_adopt(
            it, c_parse_expression(parser, (struct c_span){span.first + jumps, span.end}));
    }
    it->span.end += is_whole || span.end == span.first;
    return it;
}

/* The first of `rest`, or NULL if that is empty. */
static struct c_node *parse_statement(struct c_parser *parser, struct c_span rest)
{
    size_t in_sight = parser->scope_count;

    if (rest.first >= rest.end)
        return NULL;
    if (!c_token_is_one_of(parser->tokens, rest.first, "{ if for while do switch"))
        return parse_plain(parser, rest);

    struct c_node *it = c_parser_node(parser, C_UNKNOWN, rest);
    if (++parser->depth < C_DEEPEST)
        (c_token_is(parser->tokens, it->at, "{") ? parse_block : parse_governed)(parser, it, rest);
    parser->depth--;
    parser->scope_count = in_sight;
    return it;
}

/* Whatever stands before its name, a definition is `name(...) {...}`. */
static void parse_function(struct c_parser *parser, struct c_span span, size_t name)
{
    struct c_node *it = c_parser_node(parser, C_FUNCTION, span);
    struct c_span parameters = inside(parser, name + 1, span),
                  body = {parameters.end + 1, span.end};

    it->at = name;
    if (parser->tokens->count > MOST_TOKENS) {
        it->body = c_parser_adopt(it, c_parser_node(parser, C_UNKNOWN, body));
        return;
    }
    it->type = c_parser_type(parser, (struct c_span){span.first, name});
    declare(parser, it);

    size_t in_sight = parser->scope_count;
    parse_declarations(parser, parameters, ",", (struct list){it, &it->left});
    it->body = c_parser_adopt(it, parse_statement(parser, body));
    parser->scope_count = in_sight;
}

static void parse_file(struct c_parser *parser)
{
    const struct c_tokens *tokens = parser->tokens;

    for (size_t first = 0, at = 0; at < tokens->count; at++) {
        if (tokens->items[at].depth)
            continue;
        if (tokens->items[at].kind == C_WORD && c_token_is(tokens, at + 1, "(")) {
            size_t name = at, close = c_tokens_closing(tokens, at + 1);
            bool has_body = c_token_is(tokens, close + 1, "{");

            /* With one that is never closed, each later one would be searched to the end too. */
            if (!close)
                return;
            at = has_body ? inside(parser, close + 1, (struct c_span){0, tokens->count - 1}).end
                          : close;
            if (has_body)
                parse_function(parser, (struct c_span){first, at + 1}, name);
            first = has_body ? at + 1 : first;
        } else if (c_token_is(tokens, at, ";")) {
            struct c_node *it = tokens->count > MOST_TOKENS
                                    ? c_parser_node(parser, C_UNKNOWN, (struct c_span){first, at})
                                    : parse_declaration(parser, (struct c_span){first, at});

            if (it)
                it->span.end++;
            first = at + 1;
        }
    }
}

struct c_tree c_tree_of(struct bytes source)
{
    struct c_tokens all = c_tokenise(source);
    struct c_tree tree = {.source = source, .tokens = {all.items, 0}};
    struct c_parser parser = {.tree = &tree, .tokens = &tree.tokens};

    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i].in_directive)
            *APPEND(tree.directives.items, tree.directives.count) = all.items[i];
        else
            tree.tokens.items[tree.tokens.count++] = all.items[i];
    }
    /* No token gives rise to more than two nodes, so the list never moves. */
    tree.nodes = xcalloc(2 * tree.tokens.count + 1, sizeof *tree.nodes);
    parse_file(&parser);
    free(parser.scope);
    return tree;
}

void c_tree_release(struct c_tree *tree)
{
    free(tree->tokens.items);
    free(tree->directives.items);
    free(tree->nodes);
    *tree = (struct c_tree){0};
}
