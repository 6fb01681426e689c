/* Edits of which statements run, and in what order. */
#include "source/edits/proposer.h"

enum { MOST_TAKEN_IN = 4 };

static bool can_move(const struct c_node *it)
{
    return it && it->kind != C_DECLARATION && it->kind != C_LABEL && it->kind != C_UNKNOWN;
}

/* The part that it ends with: for an `if`, its last branch. */
static const struct c_node *last_part(const struct c_node *it)
{
    while (it->otherwise && it->otherwise->kind == C_IF)
        it = it->otherwise;
    return it->otherwise ? it->otherwise : it->body;
}

static void take_in_what_follows(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        empty = {RANK_NAMED,
                 "empty-body",
                 "the ';' straight after this heading is all of its body",
                 "Decide which lines should belong to it.",
                 NULL,
                 true},
        unbraced = {RANK_NAMED,
                    "missing-braces",
                    "line # should belong to this, but with no braces only one statement does",
                    "Put braces around all that belongs to it.",
                    NULL,
                    false},
        unindented =
            {RANK_BLUNT, "missing-braces", "with line # as a part of this", FOLLOW_IT, NULL, false},
        outside = {
            RANK_WIDE, "missing-braces", "with this inside the braces of line #", FOLLOW_IT, NULL,
            false};
    const struct c_node *part = last_part(it), *last = it->next;
    bool is_empty = part->kind == C_SIMPLE && !part->left;

    if (is_empty && can_move(last))
        propose(p, &empty, it, text_of(p, part), "", NULL);
    for (size_t i = 0; i < MOST_TAKEN_IN && can_move(last); i++, last = last->next) {
        struct c_node followers = {.span = {it->next->span.first, last->span.end}};
        bool is_indented =
            p->tokens->items[last->span.first].column > p->tokens->items[it->at].column;

        if (part->kind != C_BLOCK)
            propose(p,
                    is_empty      ? &empty
                    : is_indented ? &unbraced
                                  : &unindented,
                    it, text_between(p, part, last), "{ $$ }", last);
        else if (i < 2)
            propose(p, &outside, it->next,
                    c_tokens_span(p->tokens, part->span.end - 1, last->span.end - 1), "$2 }", it,
                    &followers);
    }
}

static void add_else(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule missing = {
        RANK_NAMED,
        "missing-else",
        "this also runs when the condition on line # has already been true",
        "Decide whether both should ever happen. If not, join them so that only one can.",
        NULL,
        false};
    const struct c_node *open = it, *last = it->next;

    while (open->otherwise && open->otherwise->kind == C_IF)
        open = open->otherwise;
    for (size_t i = 0; i < 2 * MOST_TAKEN_IN && !open->otherwise && can_move(last);
         i++, last = last->next) {
        struct c_node followers = {.span = {it->next->span.first, last->span.end}};

        propose(p, &missing, it->next, text_between(p, it, last),
                i ? "$1 else { $2 }" : "$1 else $2", it, &followers);
    }
    /* if, if, if: each later one needs it. */
    if (!open->otherwise && it->next && it->next->kind == C_IF && !it->next->otherwise &&
        it->next->next && it->next->next->kind == C_IF)
        propose(p, &missing, it->next, text_between(p, it, it->next->next), "$1 else $0 else $2",
                it, it->next->next);
}

static void change_branches(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        dangling = {RANK_NAMED,
                    "missing-braces",
                    "this belongs to the `if` on line #, whatever its indentation",
                    "Put braces around the body of the outer `if`.",
                    NULL,
                    false},
        covered =
            {RANK_SMALL,
             "unreachable",
             "the condition on line # is tested first, and takes a value that belongs to this one",
             "Only the first true condition of an `else if` chain counts, so test the narrowest "
             "first.",
             NULL,
             false},
        both = {RANK_WIDE,
                NULL,
                "this is skipped when the condition on line # is true, and must run then too",
                FOLLOW_IT,
                NULL,
                false},
        once = {RANK_WIDE, NULL, "this tests `@` only once, and may need to do so again",
                FOLLOW_IT, NULL, false};
    const struct c_node *inner = it->body, *other = it->otherwise;

    if (!other && inner->kind == C_IF && inner->otherwise) {
        struct c_node tail = {.span = {inner->body->span.end, inner->span.end}};
        struct c_node first = {.span = {inner->at, inner->body->span.end}};

        propose(p, &dangling, inner->otherwise,
                c_tokens_span(p->tokens, inner->at - 1, inner->span.end - 1), ") { $2 } $3", inner,
                &first, &tail);
    }
    if (other && other->kind == C_IF) {
        struct c_node first = {.span = {it->at, it->body->span.end}},
                      second = {.span = {other->at, other->body->span.end}};

        propose(p, &covered, other, text_between(p, it, other->body), "$3 else $2", it, &first,
                &second);
    }
    if (other && it->parent->kind == C_BLOCK)
        propose(p, &both, other, text_at(p, other->span.first - 1), "", it);
    if (!other && it->condition)
        propose(p, &once, it, text_at(p, it->at), "while", it->condition);
}

static void change_statement(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        spare = {RANK_BLUNT,
                 NULL,
                 "without this statement",
                 "Decide what it is for, and when it should run.",
                 "statement",
                 false},
        printed = {RANK_TEXT,
                   NULL,
                   "this prints something that is not asked for",
                   "Decide what it is for, and when it should run.",
                   "statement",
                   false},
        jump = {RANK_SMALL,
                NULL,
                "this leaves the loop's turn in the wrong way",
                "`break` ends the whole loop, and `continue` only this turn.",
                "operator",
                false},
        goes_on = {RANK_WIDE, NULL, "the function goes on after this, when its work is done",
                   FOLLOW_IT, NULL, false};
    const struct c_node *function = c_within(it, C_FUNCTION);
    bool prints = statement_as(p, it, C_CALL, PRINT_CALLS);

    if (it->kind == C_JUMP || it->left)
        propose(p, prints ? &printed : &spare, it, text_of(p, it), ";", NULL);
    if (c_is(p->tree, it, C_JUMP, "break continue") && c_within(it, C_LOOP))
        propose(p, &jump, it, text_at(p, it->at), "break|continue", NULL);
    if (prints && (!it->next || it->parent->kind != C_BLOCK) && c_within(it, C_IF))
        propose_after(p, &goes_on, it, function->type.base == C_VOID ? "return;" : "return 0;",
                      NULL);
}

static void move_statement(struct proposer *p, const struct c_node *it)
{
    static const struct claim_rule
        unreachable = {RANK_NAMED,
                       "unreachable",
                       "this never runs: it comes straight after the jump on line #",
                       "Decide when it should run, and move it there.",
                       NULL,
                       false},
        order = {RANK_WIDE, NULL, "with this and line # in another order", FOLLOW_IT, NULL, false},
        inside = {RANK_WIDE,
                  "missing-braces",
                  "with this outside the braces of line #",
                  FOLLOW_IT,
                  NULL,
                  false},
        runs_on = {RANK_NAMED,
                   "missing-break",
                   "this case has no `break`, so it runs on into the one on line #",
                   "Decide where each case should end.",
                   NULL,
                   true};
    const struct c_node *block = it->parent, *owner = block->parent;
    bool is_governed = owner->kind == C_LOOP || owner->kind == C_IF;

    if (it->next && it->next->kind == C_LABEL && it->kind != C_JUMP && owner->kind == C_SWITCH)
        propose_after(p, &runs_on, it, "break;", it->next);
    if (it->kind == C_JUMP && can_move(it->next))
        propose(p, &unreachable, it->next, text_between(p, it, it->next), "$0 $1", it);
    else if (can_move(it->next) && it->next->kind != C_JUMP)
        propose(p, &order, it, text_between(p, it, it->next), "$1 $0", it->next);
    if (!is_governed || owner->parent->kind != C_BLOCK || owner->span.end != block->span.end ||
        !can_leave(p, it, owner))
        return;
    if (!it->next)
        propose(p, &inside, it, c_tokens_span(p->tokens, it->span.first, block->span.end - 1),
                "} $0", owner);
    if (it == block->body && it->next && it->kind == C_SIMPLE) {
        struct c_node heading = {.span = {owner->span.first, it->span.first}};

        propose(p, &inside, it, text_between(p, owner, it), "$0 $2", owner, &heading);
    }
}

void propose_flow(struct proposer *p, const struct c_node *it)
{
    if (it->kind == C_SIMPLE || it->kind == C_JUMP)
        change_statement(p, it);
    if (it->kind == C_IF) {
        add_else(p, it);
        change_branches(p, it);
    }
    if (it->kind == C_IF || c_is(p->tree, it, C_LOOP, "for while"))
        take_in_what_follows(p, it);
    if (c_is_statement(it) && can_move(it) && it->parent->kind == C_BLOCK)
        move_statement(p, it);
}
