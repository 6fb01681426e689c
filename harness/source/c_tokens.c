#include "source/c_tokens.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"

enum { LONGEST_QUOTE = 50 };

static size_t comment_length(struct bytes rest)
{
    struct bytes body = bytes_slice(rest, 2, rest.len);

    if (bytes_start_with(rest, "/*")) {
        const char *end = bytes_find(body, "*/");
        return end ? (size_t)(end - rest.data) + 2 : rest.len;
    }
    if (!bytes_start_with(rest, "//"))
        return 0;
    size_t len = 2;
    while (len < rest.len && (rest.data[len] != '\n' || rest.data[len - 1] == '\\'))
        len++;
    return len;
}

/* The length of a comment, a joined line or one white space at the start of `rest`, or 0. */
static size_t blank_length(struct bytes rest)
{
    if (bytes_start_with(rest, "\\\n"))
        return 2;
    return isspace((unsigned char)rest.data[0]) ? 1 : comment_length(rest);
}

/* One that is never closed ends with its line. */
static size_t quoted_length(struct bytes rest)
{
    for (size_t len = 1; len < rest.len; len++) {
        if (rest.data[len] == rest.data[0])
            return len + 1;
        if (rest.data[len] == '\n')
            return len;
        if (rest.data[len] == '\\')
            len++;
    }
    return rest.len;
}

static size_t word_length(struct bytes rest, bool number)
{
    size_t len = 1;

    for (; len < rest.len; len++) {
        unsigned char c = (unsigned char)rest.data[len];
        int before = tolower((unsigned char)rest.data[len - 1]);
        bool exponent_sign = (c == '+' || c == '-') && (before == 'e' || before == 'p');

        if (!isalnum(c) && c != '_' && !(number && (c == '.' || exponent_sign)))
            break;
    }
    return len;
}

static size_t punctuation_length(struct bytes rest)
{
    static const char *const longest_first[] = {"<<=", ">>=", "...", "->", "++", "--", "<<", ">>",
                                                "<=",  ">=",  "==",  "!=", "&&", "||", "+=", "-=",
                                                "*=",  "/=",  "%=",  "&=", "|=", "^=", "##"};

    for (size_t i = 0; i < COUNT_OF(longest_first); i++)
        if (bytes_start_with(rest, longest_first[i]))
            return bytes_of(longest_first[i]).len;
    return 1;
}

static size_t token_length(struct bytes rest, enum c_token_kind *kind)
{
    unsigned char first = (unsigned char)rest.data[0];
    uint32_t code_point;

    if (first == '"' || first == '\'') {
        *kind = first == '"' ? C_STRING : C_CHARACTER;
        return quoted_length(rest);
    }
    if (isalnum(first) || first == '_') {
        *kind = isdigit(first) ? C_NUMBER : C_WORD;
        return word_length(rest, *kind == C_NUMBER);
    }
    if (first == '.' && rest.len > 1 && isdigit((unsigned char)rest.data[1])) {
        *kind = C_NUMBER;
        return word_length(rest, true);
    }
    if (first < 0x80) {
        *kind = C_PUNCTUATION;
        return punctuation_length(rest);
    }
    *kind = C_NOT_ASCII;
    size_t len = utf8_decode(rest, &code_point);
    return len ? len : 1;
}

static void advance(struct c_token *place, struct bytes passed)
{
    for (size_t i = 0; i < passed.len; i++) {
        if (passed.data[i] == '\n') {
            place->line++;
            place->column = 1;
        } else if ((passed.data[i] & 0xC0) != 0x80) {
            place->column++;
        }
    }
}

struct c_tokens c_tokenise(struct bytes source)
{
    struct c_tokens tokens = {0};
    struct c_token next = {.line = 1, .column = 1};

    while (source.len) {
        char first = source.data[0];
        size_t len = blank_length(source);

        if (first == '\n' || first == '#')
            next.in_directive = first == '#';
        if (len == 0) {
            len = token_length(source, &next.kind);
            next.text = bytes_slice(source, 0, len);
            next.depth -= first == '}' && !next.in_directive && next.depth > 0;
            *APPEND(tokens.items, tokens.count) = next;
            next.depth += first == '{' && !next.in_directive;
        }
        advance(&next, bytes_slice(source, 0, len));
        source = bytes_slice(source, len, source.len);
    }
    return tokens;
}

bool c_token_is(const struct c_tokens *tokens, size_t index, const char *text)
{
    return index < tokens->count && bytes_equal(tokens->items[index].text, bytes_of(text));
}

struct bytes c_tokens_span(const struct c_tokens *tokens, size_t first, size_t last)
{
    struct bytes from = tokens->items[first].text, to = tokens->items[last].text;

    return (struct bytes){from.data, (size_t)(to.data - from.data) + to.len};
}

char *c_tokens_text(const struct c_tokens *tokens, size_t first, size_t last)
{
    struct bytes text = c_tokens_span(tokens, first, last);

    return xstrndup(text.data, text.len);
}

bool c_tokens_alike(const struct c_tokens *tokens, size_t one, size_t other)
{
    return bytes_equal(tokens->items[one].text, tokens->items[other].text);
}

bool c_token_is_one_of(const struct c_tokens *tokens, size_t at, const char *words)
{
    struct bytes rest = bytes_of(words), word;

    while (at < tokens->count && bytes_next_word(&rest, &word))
        if (bytes_equal(word, tokens->items[at].text))
            return true;
    return false;
}

size_t c_tokens_closing(const struct c_tokens *tokens, size_t open)
{
    size_t depth = 0;

    for (size_t i = open; i < tokens->count; i++) {
        if (c_token_is_one_of(tokens, i, "( [ {"))
            depth++;
        else if (c_token_is_one_of(tokens, i, ") ] }") && --depth == 0)
            return i;
    }
    return 0;
}

bool c_token_is_called(const struct c_tokens *tokens, size_t at)
{
    return c_token_is(tokens, at + 1, "(") && !c_token_is_one_of(tokens, at - 1, ". ->");
}

bool c_token_is_type_word(const struct c_tokens *tokens, size_t at)
{
    return c_token_is_one_of(
        tokens, at,
        "void char short int long float double signed unsigned bool size_t FILE const "
        "static struct union enum typedef _Bool extern register auto volatile inline");
}

const struct c_token *c_token_meaning(const struct c_tokens *tokens, const struct c_token *name)
{
    const struct c_token *meaning = name;
    size_t definitions = 0;

    for (size_t i = 0; i + 2 < tokens->count; i++) {
        const struct c_token *token = &tokens->items[i];

        if (token->in_directive && c_token_is(tokens, i, "define") &&
            bytes_equal(token[1].text, name->text)) {
            definitions++;
            meaning = i + 3 == tokens->count || token[3].line > token->line ? &token[2] : name;
        }
    }
    return definitions == 1 ? meaning : name;
}

int c_token_binds(const struct c_tokens *tokens, size_t at)
{
    static const char *const loosest_first[] = {",",     "= += -= *= /= %= &= |= ^= <<= >>=",
                                                "?",     "||",
                                                "&&",    "|",
                                                "^",     "&",
                                                "== !=", "< <= > >=",
                                                "<< >>", "+ -",
                                                "* / %"};

    for (size_t i = 0; i < COUNT_OF(loosest_first); i++)
        if (c_token_is_one_of(tokens, at, loosest_first[i]))
            return (int)i + 1;
    return 0;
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

size_t c_span_find_outer(const struct c_tokens *tokens, struct c_span span, const char *words)
{
    for (size_t at = span.first, depth = 0; at < span.end; at++) {
        if (!depth && c_token_is_one_of(tokens, at, words))
            return at;
        depth += c_token_is_one_of(tokens, at, "( [ {");
        depth -= depth && c_token_is_one_of(tokens, at, ") ] }");
    }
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

struct c_margin *c_margins_for(const struct c_tokens *tokens)
{
    return xcalloc(tokens->count + 1, sizeof(struct c_margin));
}

void c_margins_write(struct c_margin *margins, const struct c_tokens *tokens, struct bytes source,
                     struct buf *out)
{
    size_t done = 0;

    for (size_t at = 0; at < tokens->count; at++) {
        struct bytes token = tokens->items[at].text;
        size_t start = (size_t)(token.data - source.data);

        buf_add(out, bytes_slice(source, done, start - done));
        buf_add(out, buf_bytes(&margins[at].before));
        if (!margins[at].drops_token)
            buf_add(out, token);
        buf_add(out, buf_bytes(&margins[at].after));
        buf_release(&margins[at].before);
        buf_release(&margins[at].after);
        done = start + token.len;
    }
    buf_add(out, bytes_slice(source, done, SIZE_MAX));
    free(margins);
}
