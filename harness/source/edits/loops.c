/* Edits of how a loop starts each turn, steps and ends. */
#include "source/edits/proposer.h"

#include <ctype.h>
#include <stdlib.h>

/* A number that lives on from turn to turn, and that the loop changes. */
static bool is_carried(const struct proposer *p, const struct c_node *loop,
                       const struct c_node *variable)
{
    return is_number(variable) && c_change(p->tree, loop->span, variable);
}

/* The last value that it was plainly given before the loop, or NULL. */
static const struct c_node *start_of(const struct proposer *p, const struct c_node *loop,
                                     const struct c_node *variable)
{
    const struct c_node *start = variable->right;

    EACH_NODE (it, p->tree)
        if (c_is(p->tree, it, C_ASSIGNMENT, "=") && it->left->declared == variable &&
            it->left->kind == C_NAME && it->at < loop->at &&
            c_within(it, C_FUNCTION) == c_within(loop, C_FUNCTION))
            start = it->right;
    return start && start->kind != C_UNKNOWN &&
                   (start->kind == C_CONSTANT ||
                    c_span_holds(c_within(loop, C_BLOCK)->span, start->at))
               ? start
               : NULL;
}

static void carry_less(struct proposer *p, const struct c_node *loop, const struct c_node *variable)
{
    static const struct claim_rule
        stale =
            {RANK_NAMED,
             "not-reset",
             "`@` is not set back, so each turn of this loop starts with what the last one left",
             "Decide which value `@` should have as each turn begins.",
             NULL,
             false},
        used_up =
            {RANK_SMALL,
             "used-up",
             "this loop changes `@`, and the code after it needs the value that it had before",
             "Let the loop work on a copy, or decide on `@` before the loop.",
             NULL,
             false},
        shared = {RANK_NAMED,
                  "shared-counter",
                  "a loop around this one also counts with `@`, and so loses its place",
                  "Give the inner loop a counter of its own.",
                  NULL,
                  false};
    const struct c_node *start = start_of(p, loop, variable), *outer = c_within(loop, C_LOOP);
    struct c_span after = {loop->span.end, c_within(loop, C_FUNCTION)->span.end};
    bool is_shared = outer && outer->step && c_change(p->tree, outer->step->span, variable);

    if (start && c_change(p->tree, loop->body->span, variable) &&
        !(loop->step && c_change(p->tree, loop->step->span, variable)))
        propose(p, &stale, loop, text_of(p, loop->body), "{ $1 = $2; $$ }", variable, start);
    if (is_shared || (c_mention(p->tree, after, variable) && loop->condition &&
                      c_mention(p->tree, loop->condition->span, variable)))
        propose(p, is_shared ? &shared : &used_up, loop, text_of(p, loop),
                "{ __typeof__($1) kept = $1; $$ $1 = kept; }", variable);
}

static void end_string(struct proposer *p, const struct c_node *loop)
{
    static const struct claim_rule unended = {
        RANK_NAMED,
        "unended-string",
        "this loop stores characters in `@`, and no '\\0' marks where they end",
        "Work out where the string in `@` should end once the loop is over.",
        NULL,
        false};

    EACH_NODE (it, p->tree) {
        if (it->kind != C_INDEX || !it->right || it->type.base != C_CHAR || it->type.levels ||
            !c_span_holds(loop->span, it->at) || c_use_of(p->tree, it) == C_READ)
            continue;
        const struct c_node *index = it->right->kind == C_UNARY ? it->right->left : it->right;

        if (can_leave(p, it, loop))
            propose(p, &unended, loop, text_of(p, loop), "{ $$ $1[$2] = '\\0'; }", it->left, index);
    }
}

static void change_heading(struct proposer *p, const struct c_node *loop)
{
    static const struct claim_rule
        wrong_way = {RANK_NAMED,
                     "wrong-way",
                     "each step takes `@` the wrong way",
                     "Count up towards a bound that you test with <, and down towards one that you "
                     "test with >.",
                     NULL,
                     false},
        once = {RANK_WIDE, NULL, "this repeats something that should happen only once",
                FOLLOW_IT, NULL, false},
        end = {RANK_NAMED,
               "ignores-eof",
               "this loop goes on after the input has ended",
               "Also stop the loop at the end of the input.",
               NULL,
               false},
        newline = {RANK_SMALL,
                   "newline-as-digit",
                   "this loop takes the newline at the end of the input for one more item",
                   "Decide what should happen when it reads '\\n'.",
                   NULL,
                   false},
        string = {RANK_SMALL,
                  "past-string-end",
                  "this loop does not stop at the '\\0' that ends a string",
                  "Also stop the loop at the end of the string.",
                  NULL,
                  false};
    const struct c_node *test = loop->condition;

    if (c_is(p->tree, loop->step, C_UNARY, "++ --"))
        propose(p, &wrong_way, loop->step, text_at(p, loop->step->at), "++|--", loop->step->left);
    if (c_is(p->tree, loop, C_LOOP, "while") &&
        !c_span_has(p->tokens, loop->span, "break continue"))
        propose(p, &once, loop, text_at(p, loop->at), "if", NULL);
    while (c_is(p->tree, test, C_BINARY, "&&"))
        test = test->left;
    if (!c_is(p->tree, test, C_BINARY, "!=") || !c_is_whole_number(test->left))
        return;

    const struct c_node *item =
        c_bare(test->left)->kind == C_ASSIGNMENT ? c_bare(test->left)->left : test->left;
    if (c_find(p->tree, loop->span, C_CALL, READ_CALLS)) {
        propose(p, &end, loop, text_of(p, test), "$$ && $1 != EOF", item);
        propose(p, &newline, loop, text_of(p, test), "$$ && $1 != '\\n'", item);
    } else if (item->type.base == C_CHAR) {
        propose(p, &string, loop, text_of(p, test), "$$ && $1 != '\\0'", item);
    }
}

/* `it` is a statement in `loop`, and in no other within that. */
static void change_turn(struct proposer *p, const struct c_node *loop, const struct c_node *it)
{
    static const struct claim_rule
        feof_loop = {RANK_NAMED,
                     "feof-loop",
                     "feof is true only after a read has failed, so the loop goes on once more "
                     "after this has read nothing",
                     "Make the read itself the loop's condition.",
                     NULL,
                     false},
        end_mark = {RANK_NAMED,
                    "end-mark-used",
                    "the value that ends the input is read here, and used like any other before "
                    "line # tests it",
                    "Test each value straight after you read it.",
                    NULL,
                    false},
        goes_on = {RANK_SMALL,
                   NULL,
                   "the loop on line # goes on after this, when its answer is already settled",
                   FOLLOW_IT,
                   NULL,
                   false},
        skipped = {RANK_NAMED,
                   "skipped-step",
                   "this skips line #, so the same turn comes again",
                   "Make sure that the loop moves on in every turn.",
                   NULL,
                   false},
        skips = {RANK_NAMED,
                 "skips-next",
                 "this moves the next item into place `@`, and the loop around it then steps past "
                 "that unchecked",
                 "After taking an item out, look at the same place again.",
                 NULL,
                 false},
        no_step = {RANK_BLUNT, NULL, "with `@` changing along with this", FOLLOW_IT, NULL, false},
        no_reset = {RANK_WIDE,
                    "not-reset",
                    "`@` is not set back after this has used it",
                    "Decide which value `@` should have from here on.",
                    NULL,
                    false};
    const struct c_node *last = c_last(loop->body->body);

    if (c_is(p->tree, it, C_JUMP, "continue") && loop->body->kind == C_BLOCK &&
        last->kind == C_SIMPLE)
        propose(p, &skipped, it, text_of(p, it), "{ $1 $$ }", last);
    if (c_is(p->tree, loop->step, C_UNARY, "++") && it->kind == C_LOOP && it->parent != loop &&
        c_within(it, C_IF) && c_within(it, C_IF)->at > loop->at)
        propose_after(p, &skips, it, "$1--;", loop->step->left);
    if (it->kind != C_SIMPLE && !(it->kind == C_IF && it == last && loop->body->kind == C_BLOCK))
        return;
    if (loop->condition && it->next && c_find(p->tree, it->span, C_CALL, READ_CALLS) &&
        !c_find(p->tree, loop->condition->span, C_CALL, READ_CALLS))
        propose_after(p,
                      c_span_has(p->tokens, loop->condition->span, "feof") ? &feof_loop : &end_mark,
                      it, "if (!($1)) break;", loop->condition);
    if (it->next && it->parent->kind == C_BLOCK)
        return;
    if (c_within(it, C_IF) && c_within(it, C_IF)->at > loop->at)
        propose_after(p, &goes_on, it, "break;", loop);
    EACH_VARIABLE (variable, p, it) {
        if (!c_is_whole_number(variable) || !c_mention(p->tree, loop->span, variable))
            continue;
        propose_after(p, &no_step, it, "$1++;", variable);
        propose_after(p, &no_step, it, "$1--;", variable);
        const struct c_node *start = start_of(p, loop, variable);
        struct bytes value =
            start && start->kind == C_CONSTANT && isdigit((unsigned char)text_of(p, start).data[0])
                ? text_of(p, start)
                : bytes_of("0");
        char *reset = xasprintf("$1 = %.*s;", (int)value.len, value.data);

        if (variable->at < loop->at && is_carried(p, loop, variable))
            propose_after(p, &no_reset, it, reset, variable);
        free(reset);
    }
}

/* for (...) if (c) A else B, where B can only be known once every item has been seen. */
static void decide_afterwards(struct proposer *p, const struct c_node *loop)
{
    static const struct claim_rule
        one_turn = {RANK_NAMED,
                    "one-turn-loop",
                    "this ends the loop on line # before every item has been looked at",
                    "An answer that needs every item to be looked at belongs after the loop.",
                    NULL,
                    false},
        last_turn = {
            RANK_NAMED,
            "overwritten",
            "this undoes what an earlier turn of the loop on line # found, so only the last turn "
            "counts",
            "Give the answer a starting value before the loop, and change it in only one branch.",
            NULL,
            false};
    const struct c_node *choice =
        loop->body->kind == C_BLOCK ? c_last(loop->body->body) : loop->body;

    if (!choice || choice->kind != C_IF || !choice->otherwise ||
        c_token_is(p->tokens, loop->at, "do"))
        return;
    for (int i = 0; i < 2; i++) {
        const struct c_node *branch = c_bare(i ? choice->body : choice->otherwise);
        struct c_node before = {.span = {loop->span.first, branch->span.first}};
        struct c_node after = {.span = {branch->span.end, loop->span.end}};
        bool is_last = after.span.first == after.span.end;

        if (!can_leave(p, branch, loop))
            continue;
        if (c_is(p->tree, branch, C_JUMP, "return"))
            propose(p, &one_turn, branch, text_of(p, loop),
                    is_last ? "{ $2 ; $0 }" : "{ $2 ; $3 $0 }", loop, &before, &after);
        if (statement_as(p, branch, C_ASSIGNMENT, "="))
            propose(p, &last_turn, branch, text_of(p, loop),
                    is_last ? "{ $0 $2 ; }" : "{ $0 $2 ; $3 }", loop, &before, &after);
    }
}

void propose_loops(struct proposer *p, const struct c_node *it)
{
    if (c_is_statement(it) && c_within(it, C_LOOP))
        change_turn(p, c_within(it, C_LOOP), it);
    if (it->kind != C_LOOP)
        return;
    change_heading(p, it);
    end_string(p, it);
    decide_afterwards(p, it);
    EACH_VARIABLE (variable, p, it)
        if (is_carried(p, it, variable))
            carry_less(p, it, variable);
}
