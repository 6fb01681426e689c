#include "source/statements.h"

enum { DEEPEST_STATEMENT = 200 };

size_t statement_closing(const struct c_tokens *tokens, size_t open)
{
    size_t closing = open < tokens->count ? c_tokens_closing(tokens, open) : 0;

    return closing ? closing : tokens->count;
}

struct c_span statement_on_line(const struct c_tokens *tokens, size_t line)
{
    struct c_span span = {0};

    while (span.first < tokens->count && tokens->items[span.first].line < line)
        span.first++;
    for (span.end = span.first; span.end < tokens->count && tokens->items[span.end].line == line;
         span.end++)
        if (c_token_is(tokens, span.end, "("))
            span.end = statement_closing(tokens, span.end);
    span.end = span.end < tokens->count ? span.end : tokens->count;
    return span;
}

size_t statement_find_bytes(const struct c_tokens *tokens, struct c_span span, struct bytes name)
{
    for (size_t i = span.first; i < span.end && i < tokens->count; i++)
        if (bytes_equal(tokens->items[i].text, name) && !c_token_is_one_of(tokens, i - 1, ". ->"))
            return i;
    return span.end;
}

size_t statement_find(const struct c_tokens *tokens, struct c_span span, const char *name)
{
    return statement_find_bytes(tokens, span, bytes_of(name));
}

/* Just past the statement that starts at `at`. */
static size_t statement_end(const struct c_tokens *tokens, size_t at, int depth)
{
    if (at >= tokens->count || depth > DEEPEST_STATEMENT)
        return tokens->count;
    if (c_token_is(tokens, at, "{"))
        return statement_closing(tokens, at) + 1;
    if (c_token_is_one_of(tokens, at, "for while switch if")) {
        size_t end = statement_end(tokens, statement_closing(tokens, at + 1) + 1, depth + 1);

        return c_token_is(tokens, at, "if") && c_token_is(tokens, end, "else")
                   ? statement_end(tokens, end + 1, depth + 1)
                   : end;
    }
    if (c_token_is(tokens, at, "do"))
        at = statement_end(tokens, at + 1, depth + 1);
    for (; at < tokens->count && !c_token_is(tokens, at, ";"); at++)
        if (c_token_is_one_of(tokens, at, "( [ {"))
            at = statement_closing(tokens, at);
    return at + 1;
}

/* `keyword` is the `for` or `while` that holds the condition. */
static struct c_loop loop_of(const struct c_tokens *tokens, struct c_span whole, size_t keyword)
{
    struct c_span condition = {keyword + 2, statement_closing(tokens, keyword + 1)};
    struct c_span turn = whole;

    if (c_token_is(tokens, keyword, "for")) {
        turn.first = condition.first = statement_end(tokens, condition.first, 0);
        condition.end = statement_end(tokens, condition.first, 0) - 1;
    }
    condition.end = condition.end < whole.end ? condition.end : whole.end;
    return (struct c_loop){tokens->items[keyword].line, tokens->items[whole.first].line,
                           tokens->items[whole.end - 1].line, condition, turn};
}

struct c_loop statement_loop_around(const struct c_tokens *tokens, size_t first, size_t last)
{
    enum { MOST_LOOPS = 1000 };
    struct c_loop loop = {0};
    size_t loops = 0;

    for (size_t i = 0; i < tokens->count && tokens->items[i].line <= first; i++) {
        if (!c_token_is_one_of(tokens, i, "do for while") || tokens->items[i].in_directive ||
            ++loops > MOST_LOOPS || (loop.line && i + 2 == loop.condition.first))
            continue;
        size_t end = statement_end(tokens, i, 0);
        size_t keyword = c_token_is(tokens, i, "do") ? statement_end(tokens, i + 1, 0) : i;
        if (end <= tokens->count && keyword < end && tokens->items[end - 1].line >= last)
            loop = loop_of(tokens, (struct c_span){i, end}, keyword);
    }
    return loop;
}

static bool holds_like(const struct c_tokens *tokens, struct c_span span, size_t like)
{
    for (size_t i = span.first; i < span.end; i++)
        if (bytes_equal(tokens->items[i].text, tokens->items[like].text))
            return true;
    return false;
}

bool statement_loop_awaits(const struct c_tokens *tokens, const struct c_loop *loop, size_t line)
{
    struct c_span read = statement_on_line(tokens, line);
    bool names_nothing = true, names_it = false;

    for (size_t i = loop->condition.first; i < loop->condition.end; i++) {
        names_nothing &=
            tokens->items[i].kind != C_WORD || c_token_is_one_of(tokens, i, "true TRUE");
        names_it |= tokens->items[i].line == line && tokens->items[i].kind == C_WORD &&
                    c_token_is(tokens, i + 1, "(");
    }
    for (size_t i = read.first; i < read.end; i++) {
        size_t after =
            c_token_is(tokens, i + 1, "[") ? statement_closing(tokens, i + 1) + 1 : i + 1;
        bool is_filled = c_token_is(tokens, i - 1, "&") || c_token_is(tokens, i - 2, "fgets") ||
                         (c_token_is(tokens, after, "=") && c_token_is(tokens, after + 2, "(")) ||
                         (c_token_is(tokens, i - 1, ",") && tokens->items[i - 1].line == line &&
                          c_token_is_one_of(tokens, after, ", )"));

        names_it |=
            tokens->items[i].kind == C_WORD && is_filled && holds_like(tokens, loop->condition, i);
    }
    return names_nothing || names_it;
}

bool statement_is_unary(const struct c_tokens *tokens, size_t index)
{
    size_t left = index - 1;

    return left >= tokens->count || c_token_is_one_of(tokens, left, "return else") ||
           (tokens->items[left].kind == C_PUNCTUATION &&
            !c_token_is_one_of(tokens, left, ") ] ++ --"));
}

enum c_use statement_use_of(const struct c_tokens *tokens, struct c_span span)
{
    size_t before = span.first - 1;

    if (c_token_is(tokens, before, "&") && statement_is_unary(tokens, before))
        return C_ADDRESSED;
    if (c_token_is_one_of(tokens, before, "++ --") || c_token_is_one_of(tokens, span.end, "++ --"))
        return C_STEPPED;
    return c_token_is(tokens, span.end, "=") ? C_ASSIGNED : C_READ;
}

bool statement_changes(const struct c_tokens *tokens, struct c_span span, const char *name)
{
    for (; (span.first = statement_find(tokens, span, name)) < span.end; span.first++) {
        size_t at = span.first;
        enum c_use use = statement_use_of(tokens, (struct c_span){at, at + 1});
        bool through_it = c_token_is_one_of(tokens, at + 1, "[ ->") ||
                          (c_token_is(tokens, at - 1, "*") && use != C_STEPPED);

        if (!through_it && (use != C_READ || c_token_is(tokens, at + 1, ".") ||
                            c_token_is_one_of(tokens, at + 1, "+= -= *= /= %= &= |= ^= <<= >>=")))
            return true;
    }
    return false;
}

static size_t find_scanf(const struct c_tokens *tokens, size_t line)
{
    struct c_span span = statement_on_line(tokens, line);
    size_t at = statement_find(tokens, span, "scanf");

    at = at < span.end ? at : statement_find(tokens, span, "fscanf");
    return at < span.end ? at : tokens->count;
}

size_t statement_operand_bound(const struct c_tokens *tokens, size_t at, bool forward)
{
    enum { LONGEST_OPERAND = 12 };
    size_t depth = 0;

    for (size_t step = 1; step <= LONGEST_OPERAND && step < at; step++) {
        size_t next = forward ? at + step : at - step;
        bool closes = c_token_is_one_of(tokens, next, forward ? ") ]" : "( [");

        if (!depth && (closes || c_token_is_one_of(tokens, next, "&& || ; ? : , = return")))
            return next;
        depth += c_token_is_one_of(tokens, next, forward ? "( [" : ") ]");
        depth -= closes;
    }
    return 0;
}

bool statement_ignores_scanf(const struct c_tokens *tokens, size_t line)
{
    size_t at = find_scanf(tokens, line);

    return at < tokens->count && c_token_is_one_of(tokens, at - 1, "; { } ) : else do") &&
           c_token_is(tokens, statement_closing(tokens, at + 1) + 1, ";");
}

size_t statement_scanf_target(const struct c_tokens *tokens, size_t line, const char *name)
{
    size_t at = find_scanf(tokens, line), end = statement_closing(tokens, at + 1);
    long target = c_token_is(tokens, at, "fscanf") ? -1 : 0;

    for (size_t i = at + 2; i < end; i++) {
        target += c_token_is(tokens, i, ",");
        if (c_token_is(tokens, i, "["))
            i = statement_closing(tokens, i);
        else if (target > 0 && c_token_is(tokens, i, name))
            return (size_t)target;
    }
    return 0;
}
