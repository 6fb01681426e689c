/* Conditions that cannot choose as they were meant to. */
#include "source/pitfalls/search.h"

#include <stdio.h>
#include <stdlib.h>

/* `operand sign constant`, as in `v[i] <= 9`. */
struct test {
    struct c_span operand;
    struct bytes sign;
    double constant;
};

static bool read_constant(const struct c_tokens *tokens, struct c_span span, double *value)
{
    bool is_negative = c_token_is(tokens, span.first, "-");

    if (span.end != span.first + is_negative + 1)
        return false;

    const struct c_token *token = &tokens->items[span.end - 1];
    char *text = xstrndup(token->text.data, token->text.len), *rest = text;
    bool known = true;
    if (token->kind == C_CHARACTER && token->text.len == 3)
        *value = text[1];
    else if (c_token_is_one_of(tokens, span.end - 1, "'\\n' '\\t' '\\0'"))
        *value = text[2] == 'n' ? '\n' : text[2] == 't' ? '\t' : 0;
    else if (c_token_is(tokens, span.end - 1, "EOF"))
        *value = EOF;
    else {
        *value = strtod(text, &rest);
        known = token->kind == C_NUMBER && !*rest;
    }
    free(text);
    *value = is_negative ? -*value : *value;
    return known;
}

static bool read_test(const struct c_tokens *tokens, struct c_span span, struct test *test)
{
    if (c_token_is(tokens, span.first, "(") &&
        statement_closing(tokens, span.first) + 1 == span.end)
        span = (struct c_span){span.first + 1, span.end - 1};

    size_t sign = c_span_find(tokens, span, "== != < <= > >=");
    if (sign >= span.end || sign == span.first)
        return false;
    *test = (struct test){.operand = {span.first, sign}, .sign = tokens->items[sign].text};
    return c_span_is_pure(tokens, test->operand) &&
           !c_span_has(tokens, test->operand, "&& || ? & | ^ !") &&
           read_constant(tokens, (struct c_span){sign + 1, span.end}, &test->constant);
}

static bool passes(const struct test *test, double value)
{
    if (bytes_equal(test->sign, bytes_of("!=")))
        return value != test->constant;
    return bytes_find(test->sign, value == test->constant  ? "="
                                  : value < test->constant ? "<"
                                                           : ">") != NULL;
}

/* Which outcomes two tests of one operand can have together. */
struct outcomes {
    bool can[2][2];
};

static bool compare_tests(const struct c_tokens *tokens, struct c_span first, struct c_span second,
                          struct outcomes *outcomes)
{
    struct test a, b;

    *outcomes = (struct outcomes){0};
    if (!read_test(tokens, first, &a) || !read_test(tokens, second, &b) ||
        !c_spans_equal(tokens, a.operand, b.operand))
        return false;

    /* One value from each stretch that the two constants cut the numbers into. */
    double values[] = {a.constant - 1, a.constant, a.constant + 1, (a.constant + b.constant) / 2,
                       b.constant - 1, b.constant, b.constant + 1};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        outcomes->can[passes(&a, values[i])][passes(&b, values[i])] = true;
    return true;
}

static void find_in_pair(struct pitfall_search *search, size_t at)
{
    const struct c_tokens *tokens = search->tokens;
    size_t start = statement_operand_bound(tokens, at, false),
           end = statement_operand_bound(tokens, at, true);
    struct c_span left = {start + 1, at}, right = {at + 1, end}, both = {start + 1, end};
    bool is_and = c_token_is(tokens, at, "&&");
    struct outcomes outcomes;

    if (!start || !end)
        return;
    /* `x == 1 && "why"` is how an assert is given a message. */
    if (end == at + 2 && !(is_and && tokens->items[at + 1].kind == C_STRING) &&
        c_span_has(tokens, left, "== !=") && !c_token_is(tokens, at + 1, "0") &&
        tokens->items[at + 1].kind != C_WORD)
        pitfall_note(search, PITFALL_BARE_CONSTANT, at, right, at);
    /* && binds first, so beside one these are not the two sides of the ||. */
    if (!is_and && (c_token_is(tokens, start, "&&") || c_token_is(tokens, end, "&&")))
        return;
    if (c_spans_equal(tokens, left, right) && c_span_is_pure(tokens, left))
        pitfall_note(search, PITFALL_SAME_TEST, at, left, at);
    if (!compare_tests(tokens, left, right, &outcomes))
        return;
    if (!outcomes.can[is_and][is_and])
        pitfall_note(search, is_and ? PITFALL_NEVER_TRUE : PITFALL_ALWAYS_TRUE, at, both, at);
}

/* Against another string, the program may well be asking whether they differ. */
static bool tests_strcmp_as_truth(const struct c_tokens *tokens, size_t at)
{
    size_t close = statement_closing(tokens, at + 1);

    return c_token_is(tokens, at - 2, "if") && c_token_is(tokens, close + 1, ")") &&
           tokens->items[close - 1].kind == C_STRING;
}

static void find_no_last_letter(struct pitfall_search *search, size_t at)
{
    const struct c_tokens *tokens = search->tokens;
    size_t start = statement_operand_bound(tokens, at, false);

    if (start && !c_span_has(tokens, (struct c_span){0, tokens->count}, "'z' 122 123 isalpha"))
        pitfall_note(search, PITFALL_NO_LAST_LETTER, at, (struct c_span){start + 1, at + 2}, at);
}

void pitfall_conditions(struct pitfall_search *search, size_t at)
{
    if (c_token_is_one_of(search->tokens, at, "&& ||"))
        find_in_pair(search, at);
    if (c_token_is(search->tokens, at, ">=") && c_token_is(search->tokens, at + 1, "'a'"))
        find_no_last_letter(search, at);
    if (c_token_is(search->tokens, at, "strcmp") && tests_strcmp_as_truth(search->tokens, at))
        pitfall_note(search, PITFALL_STRCMP_AS_TRUTH, at, c_span_at(at), at);
}

static void find_missing_else(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    struct assigning first, second;
    struct outcomes outcomes;

    if (!it->otherwise && it->next && it->next->kind == C_IF &&
        pitfall_assigning(tokens, c_statement_unbraced(it->body), &first) &&
        pitfall_assigning(tokens, c_statement_unbraced(it->next->body), &second) &&
        c_spans_equal(tokens, first.target, second.target) &&
        !pitfall_mentions(tokens, it->next->condition, first.target.first) &&
        !pitfall_mentions(tokens, second.value, first.target.first) &&
        compare_tests(tokens, it->condition, it->next->condition, &outcomes) &&
        !outcomes.can[true][false])
        pitfall_note(search, PITFALL_MISSING_ELSE, it->next->span.first, first.target,
                     it->span.first);
}

void pitfall_branches(struct pitfall_search *search, const struct c_statement *it)
{
    const struct c_tokens *tokens = search->tokens;
    struct outcomes outcomes;

    if (it->kind != C_IF)
        return;
    find_missing_else(search, it);
    /* At the end of a chain, two alike may only spell out cases that have one answer. */
    if (it->otherwise && it->parent->otherwise != it &&
        c_spans_equal(tokens, c_statement_unbraced(it->body)->span,
                      c_statement_unbraced(it->otherwise)->span))
        pitfall_note(search, PITFALL_SAME_BRANCHES, it->span.first, it->condition, it->span.first);
    for (const struct c_statement *later = it->otherwise; later && later->kind == C_IF;
         later = later->otherwise)
        if (compare_tests(tokens, it->condition, later->condition, &outcomes) &&
            !outcomes.can[false][true])
            pitfall_note(search, PITFALL_COVERED_BRANCH, later->span.first, later->condition,
                         it->span.first);
}
