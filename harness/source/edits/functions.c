/* Edits of what a function is given, and of what becomes of its result. */
#include "source/edits/proposer.h"

enum { MOST_TOKENS_REWRITTEN = 2500 };

static bool has_result(const struct c_node *function)
{
    return function && function->kind == C_FUNCTION &&
           (function->type.base != C_VOID || function->type.levels);
}

static void use_result(struct proposer *p, const struct c_node *call)
{
    static const struct claim_rule
        unreturned = {RANK_NAMED,
                      "missing-return",
                      "the value that `$` gives is thrown away, and not handed back to the caller",
                      "A call's result does not pass on by itself. Decide what this function gives "
                      "on this path.",
                      NULL,
                      true},
        dropped = {RANK_NAMED,
                   "result-dropped",
                   "the value that `$` gives is thrown away",
                   "A function changes only its own copy of a parameter. Keep its result.",
                   NULL,
                   false};
    struct bytes start = bytes_slice(text_of(p, call), 0, 0);

    if (!has_result(call->declared) &&
        !c_is(p->tree, call, C_CALL, "toupper tolower abs fabs sqrt round"))
        return;
    if (has_result(c_within(call, C_FUNCTION)))
        propose(p, &unreturned, call, start, "return ", NULL);
    for (const struct c_node *argument = call->right; argument; argument = argument->next)
        if ((argument->kind == C_INDEX ||
             (argument->kind == C_NAME && argument->declared && !argument->declared->left)) &&
            argument->type.levels == call->type.levels)
            propose(p, &dropped, call, start, "$1 = ", argument);
}

static void pass_addresses(struct proposer *p, const struct c_node *call)
{
    static const struct claim_rule value = {
        RANK_NAMED,
        "missing-ampersand",
        "this passes the value of `$`, where `@` needs a pointer",
        "Give the function the address of what it should change.",
        NULL,
        true};
    const struct c_node *parameter = call->declared->left;

    for (const struct c_node *it = call->right; it && parameter;
         it = it->next, parameter = parameter->next)
        if (parameter->left && parameter->left->type.levels && is_number(it) && c_root_name(it))
            propose(p, &value, it, bytes_slice(text_of(p, it), 0, 0), "&", call->left);
}

/* The parameter of that number, if it is a plain value that the function changes; or NULL. */
static const struct c_node *changed_parameter(const struct proposer *p,
                                              const struct c_node *function, size_t number)
{
    const struct c_node *it = c_item(function->left, number);

    return it && it->left && !it->left->type.levels &&
                   c_change(p->tree, function->body->span, it->left)
               ? it->left
               : NULL;
}

/* What to write in the place of the token at `at`, for those parameters to be pointers; or NULL. */
static const char *as_pointer(const struct proposer *p, const struct c_node *function, size_t at)
{
    for (size_t i = 0; c_item(function->left, i); i++) {
        const struct c_node *parameter = changed_parameter(p, function, i);

        if (!parameter)
            continue;
        if (c_mention(p->tree, (struct c_span){at, at + 1}, parameter))
            return "(*$$)";
        EACH_NODE (it, p->whole) {
            const struct c_node *item = (it->kind == C_CALL || it->kind == C_FUNCTION) &&
                                                c_tokens_alike(p->tokens, it->at, function->at)
                                            ? c_item(it->kind == C_CALL ? it->right : it->left, i)
                                            : NULL;

            if (item && it->kind == C_CALL && item->span.first == at)
                return "&$$";
            if (item && it->kind == C_FUNCTION && item->span.end == at + 1)
                return item->left ? "*$$" : "$$ *";
        }
    }
    return NULL;
}

static void change_originals(struct proposer *p, const struct c_node *function)
{
    static const struct claim_rule copy = {
        RANK_NAMED,
        "changes-a-copy",
        "this changes only the function's own copy of `$`, which the caller never sees",
        "Return the new value; or take a pointer to the caller's variable, and assign through it.",
        NULL,
        false};
    const struct c_node *first = NULL;

    for (size_t i = 0; !first && !has_result(function) && c_item(function->left, i); i++)
        first = c_change(p->tree, function->body->span, changed_parameter(p, function, i));
    for (size_t at = 0, edits = 0;
         first && at < p->tokens->count && p->tokens->count < MOST_TOKENS_REWRITTEN; at++) {
        const char *replacement =
            p->tokens->items[at].kind == C_WORD ? as_pointer(p, function, at) : NULL;

        if (replacement && edits++)
            propose_also(p, text_at(p, at), replacement);
        else if (replacement)
            propose(p, &copy, first, text_at(p, at), replacement, NULL);
    }
}

static void add_returns(struct proposer *p, const struct c_node *function)
{
    static const struct claim_rule
        missing = {RANK_NAMED,
                   "missing-return",
                   "`$` can reach its end without returning a value",
                   "Make every path through `$` end in a `return` with a value.",
                   NULL,
                   false},
        zero = {RANK_CASE,
                "missing-case",
                "`$` gives the wrong result when `@` is 0",
                "Follow `$` by hand for that value.",
                NULL,
                false},
        one = {RANK_CASE,
               "missing-case",
               "`$` gives the wrong result when `@` is 1",
               "Follow `$` by hand for that value.",
               NULL,
               false},
        low = {RANK_BLUNT,
               "missing-case",
               "`$` gives the wrong result when `@` is below 2",
               "Follow `$` by hand for such a value.",
               NULL,
               false};
    const struct c_node *last = c_last(function->body->body);
    struct bytes opening = text_at(p, function->body->at),
                 closing = text_at(p, function->span.end - 1);

    if (!last || !is_number(function) || c_token_is(p->tokens, function->at, "main"))
        return;
    if (!c_is(p->tree, last, C_JUMP, "return")) {
        propose(p, &missing, function, closing, "return 0; }|return 1; }", NULL);
        EACH_VARIABLE (variable, p, last)
            if (is_number(variable))
                propose(p, &missing, function, closing, "return $1; }", variable);
    }
    for (const struct c_node *it = function->left; it; it = it->next) {
        if (!c_is_whole_number(it->left))
            continue;
        propose(p, &zero, function, opening, "{ if ($1 == 0) return 0;|{ if ($1 == 0) return 1;",
                it->left);
        propose(p, &one, function, opening, "{ if ($1 == 1) return 0;|{ if ($1 == 1) return 1;",
                it->left);
        propose(p, &low, function, opening, "{ if ($1 < 2) return 0;|{ if ($1 < 2) return 1;",
                it->left);
    }
}

void propose_functions(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule whole = {RANK_WIDE,
                                            "integer-division",
                                            "`$` returns a whole number, which drops the fraction",
                                            "Give its result a type that can hold a fraction.",
                                            NULL,
                                            false};

    if (c_is_definition(it) && it->body->kind == C_BLOCK) {
        add_returns(p, it);
        change_originals(p, it);
    }
    if (c_is_definition(it) && c_token_is(p->tokens, it->at - 1, "int") &&
        !c_token_is(p->tokens, it->at, "main"))
        propose(p, &whole, it, text_at(p, it->at - 1), "double", NULL);
    if (statement_as(p, it, C_CALL, NULL))
        use_result(p, it->left);
    if (it->kind == C_CALL && it->declared && it->declared->kind == C_FUNCTION)
        pass_addresses(p, it);
}
