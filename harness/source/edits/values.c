/* Edits that put another value in the place of one. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "source/edits/proposer.h"

static const struct claim_rule wrong_number = {RANK_SMALL, NULL,       "with another number in `$`",
                                               BY_HAND,    "constant", true};

/* All the arithmetic that `it` is a part of, since a change to another part may do as well; or else
 * whatever uses it. */
static const struct c_node *context_of(const struct proposer *p, const struct c_node *it)
{
    const struct c_node *whole = it;

    while (whole->parent->kind == C_GROUP || c_is(p->tree, whole->parent, C_BINARY, "+ - * / %") ||
           c_is(p->tree, whole->parent, C_UNARY, "& -"))
        whole = whole->parent;
    return whole->kind != C_BINARY && c_is_expression(whole->parent) &&
                   whole->parent->kind != C_CHOICE
               ? whole->parent
               : whole;
}

static void move_by_one(struct proposer *p, const struct claim_rule *rule,
                        const struct c_node *subject, struct bytes number,
                        const struct c_node *second)
{
    char *digits = xstrndup(number.data, number.len), *end;
    long value = strtol(digits, &end, 0);

    if (*end || value >= INT_MAX)
        replace_string(&digits, xstrdup("($$ + 1)|($$ - 1)"));
    else
        replace_printf(&digits, value ? "%ld|%ld" : "%ld|(%ld)", value + 1, value - 1);
    propose(p, rule, subject, number, digits, second);
    free(digits);
}

void propose_macros(struct proposer *p)
{
    static const struct claim_rule defined = {
        RANK_SMALL,
        NULL,
        "with another value for this constant",
        "Check it against the statement, and against each line that uses it.",
        "constant",
        false};
    const struct c_tokens *directives = &p->tree->directives;

    for (size_t at = 2; at < directives->count; at++)
        if (directives->items[at].kind == C_NUMBER && c_token_is(directives, at - 2, "define"))
            move_by_one(p, &defined, NULL, directives->items[at].text, NULL);
}

/* The variable that this is the whole new value of, or NULL. */
static const struct c_node *variable_given(const struct proposer *p, const struct c_node *it)
{
    if (it->parent->right != it)
        return NULL;
    return it->parent->kind == C_VARIABLE                 ? it->parent
           : c_is(p->tree, it->parent, C_ASSIGNMENT, "=") ? it->parent->left->declared
                                                          : NULL;
}

static bool is_character(const struct proposer *p, const struct c_node *it)
{
    return c_is_whole_number(it) &&
           (it->type.base == C_CHAR || (it->kind == C_NAME && c_keeps_character(p->tree, it)));
}

static void mend_digit(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule digit = {
        RANK_NAMED,
        "digit-code",
        "`$` mixes up a digit with its character: '0' is the code 48, and not the number 0",
        "Decide whether this is about a character or a number.",
        NULL,
        true};
    const struct c_node *other = it->parent->left == it ? it->parent->right : it->parent->left;
    struct bytes text = text_of(p, it);

    if (it->kind != C_CONSTANT || !c_is(p->tree, it->parent, C_BINARY, "== != < <= > >="))
        return;
    if (text.len == 1 && is_character(p, other))
        propose(p, &digit, it->parent, text, "'$$'", NULL);
    if (text.len == 3 && text.data[0] == '\'' && isdigit((unsigned char)text.data[1]) &&
        !is_character(p, other))
        propose(p, &digit, it->parent, text, (char[]){text.data[1], '\0'}, NULL);
}

static void change_constant(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        start = {RANK_CASE,
                 "off-by-one",
                 "the value that `@` gets here is off by one",
                 "Work out which value `@` should have at this point.",
                 "constant",
                 true},
        product = {RANK_NAMED,
                   "zero-product",
                   "`@` starts at 0, and what is multiplied by 0 stays 0",
                   "Work out the value that a product should start from.",
                   NULL,
                   false},
        best = {RANK_CASE,
                "starts-at-zero",
                "`@` starts at `$`, and on this input no value beats that",
                "Start `@` at the first of the values.",
                NULL,
                false},
        digits = {RANK_SMALL, NULL, "with another number in `$`", BY_HAND, NULL, false},
        mark = {RANK_SMALL, NULL, "with another character in `$`", BY_HAND, NULL, true};
    const struct c_node *variable = variable_given(p, it), *context = context_of(p, it);
    struct bytes text = text_of(p, it);

    if (text.len > 1 && strspn(text.data, "0123456789") == text.len)
        propose(p, &digits, context, bytes_slice(text, text.len - 1, 1), "$$0|", NULL);
    move_by_one(p, variable ? &start : &wrong_number, context, text, variable);
    mend_digit(p, it);
    if (c_token_is_one_of(p->tokens, it->at, "'\\n' '\\0' EOF") ||
        c_token_is(p->tokens, it->at, "' '"))
        propose(p, &mark, context, text, "'\\n'|'\\0'|' '|(-1)", NULL);
    if (!is_number(variable) || !c_token_is_one_of(p->tokens, it->at, "0 0.0"))
        return;
    EACH_NODE (use, p->tree) {
        if (c_is(p->tree, use, C_ASSIGNMENT, "*=") || c_is(p->tree, use, C_BINARY, "*")) {
            const struct c_node *stored = use->kind == C_BINARY ? use->parent : use;

            if (use->left->declared == variable && stored->kind == C_ASSIGNMENT &&
                stored->left->declared == variable)
                propose(p, &product, it, text, "1", variable);
        }
        if (use->kind == C_IF && use->condition && c_within(use, C_LOOP) &&
            c_mention(p->tree, use->condition->span, variable) &&
            c_change(p->tree, use->body->span, variable))
            propose(p, &best, it, text, "-2000000000|2000000000", variable);
    }
}

static bool could_stand_for(const struct c_node *variable, const struct c_node *it)
{
    if (variable->type.levels || it->type.levels)
        return variable->type.levels == it->type.levels && variable->type.base == it->type.base;
    return is_number(variable) && is_number(it) && c_is_fraction(variable) == c_is_fraction(it);
}

static void use_other_variables(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule wrong = {RANK_WIDE, NULL, "with another variable in `$`",
                                            BY_HAND,   NULL, false},
                                   fixed = {RANK_BLUNT,
                                            NULL,
                                            "with a variable for a fixed number in `$`",
                                            BY_HAND,
                                            NULL,
                                            true};
    const struct c_node *context = context_of(p, it);

    EACH_VARIABLE (variable, p, it)
        if (could_stand_for(variable, it) && (!variable->left || c_use_of(p->tree, it) == C_READ))
            propose(p, it->declared ? &wrong : &fixed, context, text_of(p, it), "$1", variable);
}

/* It is passed, stored, returned, compared or used as an index, as a whole. */
static bool is_whole_value(const struct proposer *p, const struct c_node *it)
{
    const struct c_node *user = it->parent;

    if (user->kind == C_CALL || user->kind == C_INDEX || user->kind == C_ASSIGNMENT)
        return user->left != it;
    return user->kind == C_JUMP || user->kind == C_VARIABLE ||
           c_is(p->tree, user, C_BINARY, "< <= > >= == !=");
}

static void adjust_value(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        offset = {RANK_WIDE, "off-by-one", "with a value that is one more or less than `$`",
                  BY_HAND,   NULL,         false},
        negative = {RANK_WIDE,
                    "wrong-sign",
                    "`$` can be negative, and its sign spoils the answer",
                    "Decide what the answer should be when that value is below 0.",
                    NULL,
                    false},
        opposite = {RANK_WIDE, "wrong-sign", "with another sign for `$`", BY_HAND, NULL, false},
        cut = {RANK_CASE,
               "not-rounded",
               "storing in `@` cuts off the fraction, and 4.20 * 100 may come to just under 420",
               "Round the value before you store it.",
               NULL,
               false},
        code = {RANK_NAMED,
                "digit-code",
                "`$` is the code of a character, and not a digit's value: '1' is 49",
                "Work out how to get a digit's value from its character.",
                NULL,
                false};
    struct bytes text = text_of(p, it);
    bool is_plain = it->kind != C_BINARY && it->kind != C_CHOICE && it->kind != C_ASSIGNMENT;
    bool is_result = it->parent->kind != C_INDEX && it->parent->kind != C_BINARY;

    if (c_is_whole_number(it))
        propose(p, &offset, it, text,
                is_plain || c_is(p->tree, it, C_BINARY, "+ - * / %") ? "$$ + 1|$$ - 1"
                                                                     : "($$) + 1|($$) - 1",
                NULL);
    if (c_is_fraction(it) && c_is_whole_number(variable_given(p, it)))
        propose(p, &cut, it, text, "($$) + 0.5", variable_given(p, it));
    if (is_result && it->type.base != C_CHAR) {
        propose(p, &negative, it, text, "($$) < 0 ? -($$) : ($$)", NULL);
        propose(p, &opposite, it, text, "-($$)", NULL);
    }
    if (it->parent->kind == C_ASSIGNMENT && c_is_whole_number(it) &&
        !c_is(p->tree, it, C_CALL, READ_CALLS))
        EACH_NODE (part, p->tree)
            if (part->kind == C_NAME && c_span_holds(it->span, part->at) &&
                part->parent->kind != C_CALL && is_character(p, part))
                propose(p, &code, part, text_of(p, part), "($$ - '0')", NULL);
}

static void change_arguments(struct proposer *p, const struct c_node *call)
{
    static const struct claim_rule
        order = {RANK_SMALL,
                 NULL,
                 "with the arguments of `$` in another order",
                 "Check each argument against what the function expects in that place.",
                 NULL,
                 false},
        whole = {RANK_NAMED,
                 "integer-division",
                 "abs takes a whole number, so `$` drops the fraction",
                 "Look up the function of math.h that does the same for fractions.",
                 NULL,
                 true};

    for (const struct c_node *a = call->right; a; a = a->next) {
        for (const struct c_node *b = a->next; b; b = b->next) {
            if (!could_stand_for(a, b) || p->tokens->items[a->at].kind == C_STRING)
                continue;
            if (b == a->next) {
                propose(p, &order, call, text_between(p, a, b), "$2, $1", a, b);
            } else {
                struct c_node between = {.span = {a->span.end + 1, b->span.first - 1}};

                propose(p, &order, call, text_between(p, a, b), "$2, $3, $1", a, b, &between);
            }
        }
    }
    if (c_is(p->tree, call, C_CALL, "abs") && c_is_fraction(call->right))
        propose(p, &whole, call, text_at(p, call->at), "fabs", NULL);
}

/* Other edits would add these parentheses by the way, and take the credit. */
static void enclose_macro(struct proposer *p, const struct c_node *call)
{
    static const struct claim_rule pasted = {
        RANK_NAMED,
        "precedence",
        "`@` is a macro, so `$` is pasted in as text, and not worked out in the order that you "
        "need",
        "Write out what the macro makes of this. Show the order with parentheses in its #define.",
        NULL,
        false};

    if (call->right && !c_item(call->right, 2) && c_calls_own_macro(p->tree, call))
        propose(p, &pasted, call, text_of(p, call),
                call->right->next ? "($1(($2), ($3)))" : "($1(($2)))", call->left, call->right,
                call->right->next);
}

static void change_index(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        first = {RANK_BLUNT, NULL, "with another element in place of `$`", BY_HAND, "index", false},
        crossed = {RANK_SMALL, NULL,    "with the row and the column of `$` in another order",
                   BY_HAND,    "index", false};

    propose(p, &first, it, text_of(p, it->right), "0", NULL);
    if (it->left->kind == C_INDEX && it->left->right)
        propose(p, &crossed, it, text_between(p, it->left->right, it->right), "$2][$1",
                it->left->right, it->right);
}

void propose_values(struct proposer *p, const struct c_node *it)
{
    bool is_constant = it->kind == C_CONSTANT || (it->kind == C_NAME && !it->declared);

    if (!c_is_expression(it) || (it->parent->kind == C_CALL && it->parent->left == it))
        return;
    if (it->kind == C_CALL) {
        change_arguments(p, it);
        enclose_macro(p, it);
    }
    if (it->kind == C_INDEX && it->right)
        change_index(p, it);
    if (is_constant && (is_number(it) || c_token_is(p->tokens, it->at, "EOF")) &&
        it->span.end == it->at + 1)
        change_constant(p, it);
    /* A size that is a variable would make an array that cannot be started. */
    if (it->parent->kind == C_VARIABLE && it->parent->right != it && is_constant)
        return;
    if (it->kind == C_NAME || it->kind == C_CONSTANT)
        use_other_variables(p, it);
    if (!is_constant && is_number(it) && is_whole_value(p, it))
        adjust_value(p, it);
}
