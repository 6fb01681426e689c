#include "source/c_expressions.h"

static const struct c_node *find_declared(const struct c_parser *parser, size_t name,
                                          bool is_member)
{
    for (size_t i = parser->scope_count; i--;) {
        const struct c_node *it = parser->scope[i],
                            *around = it->parent ? it->parent->parent : NULL;

        if (c_tokens_alike(parser->tokens, it->at, name) &&
            is_member == (around && around->kind == C_DECLARATION))
            return it;
    }
    return NULL;
}

static const struct c_node *find_typedef(const struct c_parser *parser, size_t name)
{
    const struct c_node *it = find_declared(parser, name, false);

    return it && it->parent && c_token_is(parser->tokens, it->parent->at, "typedef") ? it : NULL;
}

/* A type from a header is known by its place: before a name, or before stars and no operand. */
bool c_parser_sees_type(const struct c_parser *parser, size_t at)
{
    const struct c_tokens *tokens = parser->tokens;
    size_t next = at + 1;

    if (next >= tokens->count || tokens->items[at].kind != C_WORD ||
        c_token_is_one_of(tokens, at, "sizeof return goto case else"))
        return false;
    if (c_token_is_type_word(tokens, at) || find_typedef(parser, at) ||
        tokens->items[next].kind == C_WORD)
        return true;
    if (find_declared(parser, at, false))
        return false;
    while (c_token_is(tokens, next, "*"))
        next++;
    if (c_token_is(tokens, at - 1, "("))
        return c_token_is(tokens, next, ")") &&
               (next > at + 1 || bytes_end_with(tokens->items[at].text, "_t"));
    return next > at + 1 && c_token_is_one_of(tokens, next + 1, "; , = [");
}

struct c_type c_parser_type(const struct c_parser *parser, struct c_span span)
{
    static const char *const words[] = {[C_OTHER_TYPE] = "struct union",
                                        [C_VOID] = "void",
                                        [C_CHAR] = "char",
                                        [C_INT] = "int short signed unsigned bool _Bool enum",
                                        [C_LONG] = "long size_t",
                                        [C_FLOAT] = "float",
                                        [C_DOUBLE] = "double"};
    static const enum c_base by_strength[] = {C_OTHER_TYPE, C_DOUBLE, C_FLOAT, C_CHAR,
                                              C_LONG,       C_INT,    C_VOID};
    struct c_type type = {0};

    for (size_t at = span.first; at < span.end; at++) {
        const struct c_node *named = find_typedef(parser, at);

        type = named ? named->type : type;
        type.levels += c_token_is(parser->tokens, at, "*");
    }
    for (size_t i = COUNT_OF(by_strength); i--;)
        if (c_span_has(parser->tokens, span, words[by_strength[i]]))
            type.base = by_strength[i];
    return type;
}

static struct c_type type_of_constant(const struct c_token *token)
{
    struct bytes text = token->text;
    bool has_fraction = bytes_find(text, ".") || (bytes_find(text, "e") && !bytes_find(text, "x"));

    if (token->kind == C_NUMBER)
        return (struct c_type){has_fraction ? C_DOUBLE : C_INT, 0};
    return (struct c_type){token->kind == C_WORD ? C_OTHER_TYPE : C_CHAR, token->kind == C_STRING};
}

static struct c_type type_of_result(const struct c_tokens *tokens, size_t name)
{
    if (c_token_is_one_of(tokens, name, "sqrt pow fabs floor ceil round sin cos exp log atof"))
        return (struct c_type){C_DOUBLE, 0};
    return (struct c_type){
        c_token_is_one_of(tokens, name,
                          "strlen strcmp abs atoi getchar getc fgetc scanf toupper tolower")
            ? C_INT
            : C_OTHER_TYPE,
        0};
}

static struct c_type type_of_operation(const struct c_tokens *tokens, const struct c_node *it)
{
    struct c_type left = it->left->type, right = it->right ? it->right->type : left;

    if (c_token_is_one_of(tokens, it->at, "! && || == != < <= > >="))
        return (struct c_type){C_INT, 0};
    if (it->kind == C_INDEX || (!it->right && c_token_is(tokens, it->at, "*")))
        return (struct c_type){left.base, left.levels - (left.levels > 0)};
    if (!it->right)
        return (struct c_type){left.base, left.levels + c_token_is(tokens, it->at, "&")};
    if (it->kind == C_ASSIGNMENT || left.levels > right.levels || left.base == C_OTHER_TYPE)
        return left;
    if (right.levels > left.levels || right.base == C_OTHER_TYPE || c_token_is(tokens, it->at, ","))
        return right;

    enum c_base wider = left.base > right.base ? left.base : right.base;
    return (struct c_type){wider > C_INT ? wider : C_INT, 0};
}

static bool is_at(const struct c_parser *parser, const char *words)
{
    return !parser->is_lost && parser->rest.first < parser->rest.end &&
           c_token_is_one_of(parser->tokens, parser->rest.first, words);
}

/* From a bracket to just past its partner. Returns what lies between. */
static struct c_span take_brackets(struct c_parser *parser)
{
    size_t open = parser->rest.first, close = c_tokens_closing(parser->tokens, open);

    parser->is_lost |= !close || close >= parser->rest.end;
    parser->rest.first = parser->is_lost ? parser->rest.end : close + 1;
    return (struct c_span){open + 1, parser->is_lost ? open + 1 : close};
}

/* It reaches from `first` to what has just been read. */
static struct c_node *operation(struct c_parser *parser, enum c_kind kind, size_t first, size_t at,
                                struct c_node *left, struct c_node *right)
{
    parser->is_lost |= !left;
    if (parser->is_lost)
        return NULL;

    struct c_node *it = c_parser_node(parser, kind, (struct c_span){first, parser->rest.first});
    it->at = at;
    it->left = c_parser_adopt(it, left);
    for (it->right = right; right; right = (struct c_node *)right->next)
        right->parent = it;
    it->type = kind == C_GROUP ? left->type : type_of_operation(parser->tokens, it);
    return it;
}

static struct c_node *parse_arguments(struct c_parser *parser, struct c_span span)
{
    struct c_node *first = NULL, *last = NULL;

    for (size_t at = span.first; at < span.end;) {
        size_t comma = c_span_find_outer(parser->tokens, (struct c_span){at, span.end}, ",");
        struct c_node *it = c_parse_expression(parser, (struct c_span){at, comma});

        if (last)
            last->next = it;
        first = first ? first : it;
        last = it ? it : last;
        at = comma + 1;
    }
    return first;
}

static struct c_node *parse_primary(struct c_parser *parser)
{
    size_t first = parser->rest.first;
    const struct c_token *token = &parser->tokens->items[first];

    if (is_at(parser, "("))
        return operation(parser, C_GROUP, first, first,
                         c_parse_expression(parser, take_brackets(parser)), NULL);
    parser->is_lost |= token->kind >= C_PUNCTUATION;
    do
        parser->rest.first++;
    while (token->kind == C_STRING && parser->rest.first < parser->rest.end &&
           parser->tokens->items[parser->rest.first].kind == C_STRING);

    struct c_node *it = c_parser_node(parser, token->kind == C_WORD ? C_NAME : C_CONSTANT,
                                      (struct c_span){first, parser->rest.first});
    it->declared = it->kind == C_NAME ? find_declared(parser, first, false) : NULL;
    it->type = it->declared
                   ? it->declared->type
                   : type_of_constant(it->kind == C_NAME
                                          ? c_token_meaning(&parser->tree->directives, token)
                                          : token);
    return it;
}

static struct c_node *parse_postfix(struct c_parser *parser, struct c_node *left)
{
    size_t first = left->span.first, at = parser->rest.first;
    struct c_node *it;

    if (is_at(parser, "["))
        return operation(parser, C_INDEX, first, at, left,
                         c_parse_expression(parser, take_brackets(parser)));
    if (is_at(parser, "(")) {
        if ((it = operation(parser, C_CALL, first, left->at, left,
                            parse_arguments(parser, take_brackets(parser))))) {
            it->declared = left->declared;
            it->type = it->declared ? left->type : type_of_result(parser->tokens, it->at);
        }
        return it;
    }
    bool is_member = is_at(parser, ". ->");
    parser->rest.first += 1 + is_member;
    parser->is_lost |= parser->rest.first > parser->rest.end;
    if ((it = operation(parser, is_member ? C_MEMBER : C_UNARY, first, at + is_member, left,
                        NULL)) &&
        is_member) {
        const struct c_node *member = find_declared(parser, it->at, true);

        it->type = member ? member->type : (struct c_type){0};
    }
    return it;
}

static struct c_node *parse_unary(struct c_parser *parser)
{
    size_t first = parser->rest.first, count = parser->tree->count;
    struct c_node *it = NULL;

    parser->is_lost |= first >= parser->rest.end || parser->depth > C_DEEPEST;
    if (parser->is_lost)
        return NULL;
    parser->depth++;
    if (is_at(parser, "sizeof")) {
        parser->rest.first++;
        if (is_at(parser, "("))
            take_brackets(parser);
        else
            parse_unary(parser);
        parser->tree->count = count;
        it = c_parser_node(parser, C_CONSTANT, (struct c_span){first, parser->rest.first});
        it->type.base = C_LONG;
    } else if (is_at(parser, "- + ! ~ * & ++ --")) {
        parser->rest.first++;
        it = operation(parser, C_UNARY, first, first, parse_unary(parser), NULL);
    } else if (is_at(parser, "(") && c_parser_sees_type(parser, first + 1)) {
        struct c_type type = c_parser_type(parser, take_brackets(parser));

        if ((it = operation(parser, C_CAST, first, first, parse_unary(parser), NULL)))
            it->type = type;
    } else {
        for (it = parse_primary(parser); it && is_at(parser, "[ ( . -> ++ --");)
            it = parse_postfix(parser, it);
    }
    parser->depth--;
    return it;
}

static struct c_node *parse_binary(struct c_parser *parser, int loosest);

static struct c_node *parse_choice(struct c_parser *parser, struct c_node *condition)
{
    size_t at = parser->rest.first++;
    struct c_node *body = parse_binary(parser, C_BINDS_COMMA);

    parser->is_lost |= !is_at(parser, ":");
    parser->rest.first++;

    struct c_node *otherwise = parse_binary(parser, C_BINDS_CHOICE);
    struct c_node *it = operation(parser, C_CHOICE, condition->span.first, at, body, otherwise);
    if (it) {
        it->condition = c_parser_adopt(it, condition);
        it->type = body->type.levels ? body->type : it->type;
        it->body = body;
        it->otherwise = otherwise;
        it->left = it->right = NULL;
    }
    return it;
}

static struct c_node *parse_binary(struct c_parser *parser, int loosest)
{
    parser->depth++;

    struct c_node *it = parse_unary(parser);
    while (it && !parser->is_lost && parser->rest.first < parser->rest.end) {
        size_t at = parser->rest.first;
        int binds = c_token_binds(parser->tokens, at);

        if (binds < loosest)
            break;
        if (binds == C_BINDS_CHOICE) {
            it = parse_choice(parser, it);
            continue;
        }
        parser->rest.first++;
        bool assigns = binds == C_BINDS_ASSIGNMENT;
        struct c_node *right = parse_binary(parser, binds + !assigns);
        it = operation(parser, assigns ? C_ASSIGNMENT : C_BINARY, it->span.first, at, it, right);
    }
    parser->depth--;
    return it;
}

struct c_node *c_parse_expression(struct c_parser *parser, struct c_span span)
{
    struct c_parser inner = *parser;
    size_t count = parser->tree->count;

    if (span.first >= span.end)
        return NULL;
    inner.rest = span;
    inner.is_lost = false;

    struct c_node *it = parse_binary(&inner, C_BINDS_COMMA);
    if (it && !inner.is_lost && inner.rest.first == span.end)
        return it;
    parser->tree->count = count;
    return c_parser_node(parser, C_UNKNOWN, span);
}
