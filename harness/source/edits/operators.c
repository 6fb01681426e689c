/* Edits of an operator, or of how an expression is put together. */
#include <stdlib.h>

#include "source/edits/proposer.h"

#define LOOP_ADVICE                                                                                \
    "Work out the first and the last value that this loop should handle, and make it fit them."
#define EQUAL_ADVICE "Decide what should happen when the two are equal."
#define IN_FULL "Write each comparison in full, and join them with && or ||."

static void move_boundary(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule rules[2][2] = {
        {{RANK_BOUNDARY, "equal-case",
          "`$` is true when its two sides are equal, and that is where it goes wrong", EQUAL_ADVICE,
          "operator", true},
         {RANK_BOUNDARY, "equal-case",
          "`$` is false when its two sides are equal, and that is where it goes wrong",
          EQUAL_ADVICE, "operator", true}},
        {{RANK_BOUNDARY, "off-by-one",
          "this loop runs one turn too many, when the two sides of `$` are equal", LOOP_ADVICE,
          "operator", true},
         {RANK_BOUNDARY, "off-by-one",
          "this loop stops one turn too soon, when the two sides of `$` are equal", LOOP_ADVICE,
          "operator", true}}};
    const struct c_node *loop = c_within(it, C_LOOP);
    struct bytes sign = text_at(p, it->at);
    bool is_strict = sign.len == 1,
         ends_loop = loop && loop->condition && c_span_holds(loop->condition->span, it->at);

    propose(p, &rules[ends_loop][is_strict], it, sign,
            is_strict             ? "$$="
            : sign.data[0] == '<' ? "<"
                                  : ">",
            NULL);
}

static void swap_operator(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        planted = {RANK_SMALL, NULL, "with another operator in `$`", BY_HAND, "operator", true},
        other = {RANK_SMALL, NULL, "with another operator in `$`", BY_HAND, NULL, false};
    /* An operator, what an audit plants for it, and what else may be meant between two numbers. */
    static const char *const swaps[][3] = {{"<", ">", ">=|==|!="},
                                           {"<=", ">", ">=|=="},
                                           {">", "<", "<=|==|!="},
                                           {">=", "<", "<=|=="},
                                           {"==", "!=|>=|<=", "<|>"},
                                           {"!=", "==|>", "<|<=|>="},
                                           {"&&", "||"},
                                           {"||", "&&"},
                                           {"+", "-", "*"},
                                           {"-", "+"},
                                           {"*", "+", "/"},
                                           {"/", "*"},
                                           {"%", "/"},
                                           {"++", "--"},
                                           {"--", "++"},
                                           {"+=", "-=|=", "*="},
                                           {"-=", "+=|="},
                                           {"*=", "+="},
                                           {"/=", "*="},
                                           {"!", "!!"},
                                           {"<<", ">>"},
                                           {">>", "<<"},
                                           {"|", "&"}};
    bool has_pointer = it->left->type.levels || (it->right && it->right->type.levels);

    if (it->kind == C_UNARY && c_token_is_one_of(p->tokens, it->at, "* +"))
        return;
    for (size_t i = 0; i < COUNT_OF(swaps); i++) {
        if (!c_token_is(p->tokens, it->at, swaps[i][0]))
            continue;
        propose(p, &planted, it, text_at(p, it->at), swaps[i][1], NULL);
        if (swaps[i][2] && !has_pointer)
            propose(p, &other, it, text_at(p, it->at), swaps[i][2], NULL);
    }
    if (c_is(p->tree, it, C_BINARY, "/") && c_is_whole_number(it))
        propose(p, &other, it, text_at(p, it->at), "%", NULL);
}

static bool may_keep_fraction(const struct proposer *p, const struct c_node *it)
{
    bool is_stored = it->parent->kind == C_VARIABLE || it->parent->kind == C_ASSIGNMENT;

    return !(is_stored && c_is_whole_number(it->parent)) && !c_within(it, C_INDEX) &&
           !c_span_has(p->tokens, it->parent->span, "%");
}

static void mend_arithmetic(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        division = {RANK_NAMED,
                    "integer-division",
                    "`$` divides two whole numbers, which drops the fraction",
                    "Make one side of the / a number with a fraction.",
                    NULL,
                    true},
        caret = {RANK_NAMED,
                 "wrong-operator",
                 "`$` is not a power: in C, ^ works on bits",
                 "Multiply the number by itself, as in x * x.",
                 NULL,
                 false},
        ampersand = {RANK_NAMED,
                     "wrong-operator",
                     "`$` is not a remainder: in C, & works on bits",
                     "Look up the operator for the remainder of a division.",
                     NULL,
                     true};
    const struct c_node *base = it->left, *power = it->right;

    if (c_is(p->tree, it, C_BINARY, "/") && c_is_whole_number(it) && may_keep_fraction(p, it))
        propose(p, &division, it, text_at(p, it->at), "/ (double)", NULL);
    if (c_is(p->tree, it, C_BINARY, "&"))
        propose(p, &ampersand, it, text_at(p, it->at), "%", NULL);
    if (!c_is(p->tree, it, C_BINARY, "^"))
        return;
    /* It binds loosely, so the neighbours of the sign lie deep in its operands. */
    while (base->kind == C_BINARY)
        base = base->right;
    while (power->kind == C_BINARY)
        power = power->left;
    propose(p, &caret, it, text_between(p, base, power), "($1 * $1)|($1 * $1 * $1)", base);
}

/* Whether `x < 3`, or the like, holds for that x; -1 if it has another form. */
static int holds_for(const struct proposer *p, const struct c_node *test, double x)
{
    if (!c_is(p->tree, test, C_BINARY, "< <= > >= == !=") || test->right->kind != C_CONSTANT ||
        !is_number(test->right))
        return -1;

    struct bytes constant = text_of(p, test->right);
    double bound =
        constant.data[0] == '\'' ? constant.data[constant.len - 2] : strtod(constant.data, NULL);
    return c_token_is_one_of(p->tokens, test->at,
                             x < bound   ? "< <= !="
                             : x > bound ? "> >= !="
                                         : "<= >= ==");
}

/* Both sides compare one thing with a constant, and && is never true of them, or || always. */
static bool is_foregone(const struct proposer *p, const struct c_node *it)
{
    enum { HALVES = 4000 };
    const struct c_node *left = c_bare(it->left), *right = c_bare(it->right);
    bool is_or = c_token_is(p->tokens, it->at, "||");

    if (holds_for(p, left, 0) < 0 || holds_for(p, right, 0) < 0 ||
        !c_spans_equal(p->tokens, left->left->span, right->left->span) ||
        text_of(p, left->right).len > 3 || text_of(p, right->right).len > 3)
        return false;
    for (int x = -1; x < HALVES; x++)
        if (holds_for(p, left, x / 2.0) != is_or && holds_for(p, right, x / 2.0) != is_or)
            return false;
    return true;
}

static void mend_logic(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        never = {RANK_NAMED,
                 "constant-condition",
                 "`$` is never true",
                 "&& needs both sides to hold. Decide whether either is enough.",
                 NULL,
                 true},
        always = {RANK_NAMED,
                  "constant-condition",
                  "`$` is always true",
                  "|| needs only one side to hold. Decide whether both must.",
                  NULL,
                  true},
        bare = {RANK_NAMED,
                "constant-condition",
                "`$` stands alone in this condition, where it is compared with nothing",
                IN_FULL,
                NULL,
                true};
    const struct c_node *first = it->left;
    bool is_or = c_token_is(p->tokens, it->at, "||");

    if (is_foregone(p, it))
        propose(p, is_or ? &always : &never, it, text_at(p, it->at), is_or ? "&&" : "||", NULL);
    while (c_is(p->tree, first, C_BINARY, "&& ||"))
        first = first->left;
    if (it->right->kind == C_CONSTANT && c_is(p->tree, first, C_BINARY, "== !="))
        propose(p, &bare, it->right, bytes_slice(text_of(p, it->right), 0, 0),
                c_token_is(p->tokens, first->at, "==") ? "$1 == " : "$1 != ", first->left);
}

static void mend_comparison(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        chained = {RANK_NAMED,
                   "chained-comparison",
                   "`$` compares the 0 or 1 of its first comparison with its last value",
                   IN_FULL,
                   NULL,
                   true},
        strings = {RANK_NAMED,
                   "string-comparison",
                   "`$` compares where two strings lie in memory, and not their letters",
                   "Compare strings with strcmp, which gives 0 for equal ones.",
                   NULL,
                   true},
        fractions = {RANK_NAMED,
                     "exact-fraction",
                     "a fraction is seldom stored exactly, so the test `$` cannot be trusted",
                     "Test whether the two are close, or compare whole numbers.",
                     NULL,
                     false};
    bool is_equal = c_token_is(p->tokens, it->at, "==");

    if (it->left->kind == C_BINARY &&
        c_token_binds(p->tokens, it->left->at) == c_token_binds(p->tokens, it->at))
        propose(p, &chained, it, text_at(p, it->at), "&& $1 $$", it->left->right);
    if (!c_token_is_one_of(p->tokens, it->at, "== !="))
        return;
    if (it->left->type.levels && it->right->type.levels && it->left->type.base == C_CHAR)
        propose(p, &strings, it, text_of(p, it),
                is_equal ? "strcmp($1, $2) == 0" : "strcmp($1, $2) != 0", it->left, it->right);
    if (c_is_fraction(it->left) && is_number(it->right))
        propose(p, &fractions, it, text_of(p, it),
                is_equal ? "fabs($1 - ($2)) < 1e-5" : "fabs($1 - ($2)) >= 1e-5", it->left,
                it->right);
}

/* Then every turn counts, though the variable is overwritten. */
static bool steers_its_loop(const struct proposer *p, const struct c_node *assignment)
{
    const struct c_node *test = c_within(assignment, C_LOOP)->condition;

    return test && c_mention(p->tree, test->span, assignment->left->declared);
}

static void mend_assignment(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        tested = {RANK_NAMED,
                  "assignment-in-condition",
                  "`$` stores a value, and compares nothing",
                  "Look up the operator that tests whether two values are equal.",
                  NULL,
                  true},
        reversed = {RANK_NAMED,
                    "reversed-operator",
                    "`$` only stores a value, and the old one is lost",
                    "To add or subtract, the sign goes before the =.",
                    NULL,
                    true},
        overwritten = {RANK_NAMED,
                       "overwritten",
                       "each turn of the loop overwrites `@`, so only the last turn counts",
                       "To build up a result, use the old value of `@` too.",
                       NULL,
                       false},
        replaced = {RANK_BLUNT, NULL, "with the old value of `@` used too in `$`",
                    BY_HAND,    NULL, false};
    struct bytes sign = text_at(p, it->at);

    if (is_tested(p, it))
        propose(p, &tested, it, sign, "==", NULL);
    if (!is_number(it->left))
        return;
    if (sign.data[1] == '+' || sign.data[1] == '-')
        propose(p, &reversed, it, (struct bytes){sign.data, 2},
                sign.data[1] == '+' ? "+=" : "-=", NULL);
    else if (it->parent->kind == C_SIMPLE && c_within(it, C_LOOP) &&
             !c_mention(p->tree, it->right->span, it->left->declared))
        propose(p, steers_its_loop(p, it) ? &replaced : &overwritten, it, sign, "+=|*=", it->left);
}

static void guard_letters(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        all = {RANK_NAMED,
               "unguarded-case-change",
               "this changes every character, and not only the letters of the other case",
               "Test the character first; or use toupper or tolower.",
               NULL,
               false},
        marks = {RANK_NAMED,
                 "unguarded-case-change",
                 "`$` is true of the marks that come after the letters too",
                 "Test both ends of the range; or use islower or isupper.",
                 NULL,
                 false};

    if (it->kind == C_ASSIGNMENT && it->parent->kind == C_SIMPLE && c_is_whole_number(it->left) &&
        c_span_has(p->tokens, it->right->span, "32 'a' 'A'"))
        propose(p, &all, it, text_of(p, it->parent),
                "{ if ($1 >= 'a' && $1 <= 'z') $$ }|{ if ($1 >= 'A' && $1 <= 'Z') $$ }", it->left);
    if (c_is(p->tree, it, C_BINARY, ">=") && c_is(p->tree, it->right, C_CONSTANT, "'a' 'A'"))
        propose(p, &marks, it, text_of(p, it), "$$ && $1 <= $2 + 25", it->left, it->right);
}

static void reshape(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        grouping =
            {RANK_SMALL,
             "precedence",
             "`$` is not worked out in the order that you need",
             "C does * and / before + and -, and && before ||. Show the order with parentheses.",
             NULL,
             false},
        order = {RANK_SMALL, NULL, "with the parts of `$` in another order", BY_HAND, NULL, false},
        spare = {RANK_WIDE, NULL, "without a part of `$`", BY_HAND, NULL, false};
    static const char alike[] = "+ - * / && ||";
    const struct c_node *left = it->left, *right = it->right;
    bool is_logic = c_token_is_one_of(p->tokens, it->at, "&& ||");

    if (!c_token_is_one_of(p->tokens, it->at, "+ - * / % && ||") || left->type.levels ||
        right->type.levels)
        return;
    if (left->kind == C_BINARY && is_logic == c_token_is_one_of(p->tokens, left->at, "&& ||") &&
        !(c_tokens_alike(p->tokens, it->at, left->at) &&
          !c_token_is_one_of(p->tokens, it->at, "- /")))
        propose(p, &grouping, it, text_between(p, left->right, right), "($$)", NULL);
    if (c_is(p->tree, right, C_BINARY, is_logic ? "&&" : alike) ||
        c_is(p->tree, right, C_BINARY, "%"))
        propose(p, &grouping, it, text_between(p, left, right->left), "($$)", NULL);
    /* `2 / n` for `n / 2` would only be a way to write 0. */
    if (c_is(p->tree, it, C_BINARY, right->kind == C_CONSTANT ? "-" : "- / %"))
        propose(p, &order, it, text_of(p, it),
                c_token_is(p->tokens, it->at, "-")   ? "$2 - ($1)"
                : c_token_is(p->tokens, it->at, "/") ? "$2 / ($1)"
                                                     : "$2 % ($1)",
                left, right);
    propose(p, &spare, it, text_of(p, it), "$1|$2", left, right);
}

static void change_condition(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        truth = {RANK_NAMED,
                 "string-comparison",
                 "strcmp gives 0 for equal strings, so `$` is true when they differ",
                 "Compare what strcmp gives with 0.",
                 NULL,
                 true},
        opposite = {RANK_SMALL, NULL, "with the condition `$` changed", BY_HAND, NULL, false},
        fixed = {RANK_BLUNT, NULL,        "with another condition in place of `$`",
                 BY_HAND,    "condition", false};

    if (c_is(p->tree, it, C_CALL, "strcmp strncmp"))
        propose(p, &truth, it, bytes_slice(text_of(p, it), 0, 0), "!", NULL);
    else if (!c_is(p->tree, it, C_BINARY, "< <= > >= == !=") && it->kind != C_GROUP &&
             it->kind != C_CONSTANT)
        propose(p, &opposite, it, text_of(p, it), "!($$)", NULL);
    if (it->parent->condition == it && !c_is(p->tree, it->parent, C_LOOP, "for"))
        propose(p, &fixed, it, text_of(p, it), "0|1", NULL);
}

void propose_operators(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule moment = {
        RANK_SMALL,
        NULL,
        "`$` changes `@` at the wrong moment",
        "x++ gives the old value, and ++x the new. Decide which you need here.",
        NULL,
        false};

    if (c_is_expression(it) && is_tested(p, it))
        change_condition(p, it);
    if (it->kind == C_UNARY || it->kind == C_BINARY || it->kind == C_ASSIGNMENT)
        swap_operator(p, it);
    if (c_is(p->tree, it, C_UNARY, "++ --") && it->parent->kind != C_SIMPLE &&
        it->parent->step != it) {
        bool rises = c_token_is(p->tokens, it->at, "++");

        propose(p, &moment, it, text_of(p, it),
                it->at == it->span.first ? (rises ? "($1)++" : "($1)--")
                                         : (rises ? "++$1" : "--$1"),
                it->left);
    }
    if (c_is(p->tree, it, C_ASSIGNMENT, "="))
        mend_assignment(p, it);
    guard_letters(p, it);
    if (it->kind != C_BINARY)
        return;
    if (c_is(p->tree, it, C_BINARY, "< <= > >="))
        move_boundary(p, it);
    if (c_is(p->tree, it, C_BINARY, "< <= > >= == !="))
        mend_comparison(p, it);
    if (c_is(p->tree, it, C_BINARY, "&& ||"))
        mend_logic(p, it);
    mend_arithmetic(p, it);
    reshape(p, it);
}
