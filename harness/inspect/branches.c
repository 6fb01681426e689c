/* Which way a condition went, and on what values. */
#include "inspect/steps.h"

#include <stdlib.h>

#include "inspect/scenes.h"

static void take(const struct pause *pause, const struct c_tree *tree,
                 const struct c_statement *statement, bool with_values, struct branch *branch)
{
    const struct c_tokens *tokens = &tree->tokens;

    branch_release(branch);
    branch->condition = c_span_quote(tokens, statement->condition);
    branch->scene.place =
        place_at(pause->frames[0].place.file, tokens->items[statement->span.first].line, 0);
    if (with_values && c_span_is_pure(tokens, statement->condition))
        scene_add_values(pause, 0, tokens, statement->condition, &branch->scene);
}

/* The one label that can lead to `statement`, which is in the body of a `switch`; or NULL. */
static const struct c_statement *only_label(const struct c_tokens *tokens,
                                            const struct c_statement *body,
                                            const struct c_statement *statement)
{
    const struct c_statement *label = NULL;
    bool has_left = true;

    for (const struct c_statement *it = body->body; it && it->span.end <= statement->span.first;
         it = it->next) {
        if (it->kind == C_LABEL)
            label = has_left ? it : NULL;
        has_left = c_token_is_one_of(tokens, it->span.first, "break return");
    }
    return label;
}

static void take_guard(const struct pause *pause, const struct c_tree *tree,
                       const struct c_statement *statement, enum c_statement_kind kind,
                       bool has_begun, struct branch *branch)
{
    const struct c_statement *arm = statement;

    branch_release(branch);
    while (arm->parent && arm->parent->kind == C_BLOCK)
        arm = arm->parent;
    if (!arm->parent || c_token_is(&tree->tokens, arm->parent->span.first, "do"))
        return;

    const struct c_statement *label = kind == C_IF && arm->parent->kind == C_SWITCH
                                          ? only_label(&tree->tokens, arm, statement)
                                          : NULL;
    if (arm->parent->kind != kind && !label)
        return;

    /* The values are read now, so nothing may have changed them since. */
    struct c_span before = {(label ? label : arm)->span.first, statement->span.first};
    struct c_span after_first_word = {statement->span.first + 1, statement->span.end};
    take(pause, tree, arm->parent,
         c_span_is_pure(&tree->tokens, before) &&
             (!has_begun || c_span_is_pure(&tree->tokens, after_first_word)),
         branch);
    branch->held = arm == arm->parent->body;
    branch->label = label ? c_span_quote(&tree->tokens, label->span) : NULL;
}

void branch_take_choice(const struct pause *pause, const struct c_tree *tree,
                        const struct c_statement *statement, struct branch *branch)
{
    take_guard(pause, tree, statement, C_IF, true, branch);
}

void branch_take_choice_ahead(const struct pause *pause, const struct c_tree *tree,
                              const struct c_statement *statement, struct branch *branch)
{
    take_guard(pause, tree, statement, C_IF, false, branch);
}

void branch_take_turn(const struct pause *pause, const struct c_tree *tree,
                      const struct c_statement *statement, struct branch *branch)
{
    take_guard(pause, tree, statement, C_LOOP, true, branch);
}

/* The block that tests a condition may work out its values first, so they are read after it, but as
 * that block would name them. */
static void take_last_test(struct guard_watch *watch, const struct c_tree *tree,
                           const struct pause *pause)
{
    struct pause *before = xcalloc(1, sizeof *before);

    *before = *pause;
    before->frames[0].pc = watch->tested_at;
    before->frames[0].place.line = tree->tokens.items[watch->guard->condition.end].line;
    take(before, tree, watch->guard, true, &watch->test);
    free(before);
}

static bool is_before(const struct place *place, const struct c_token *token)
{
    return place->line < token->line ||
           (place->line == token->line && place->column < token->column);
}

static const struct place *place_within(const struct block *block, const struct c_tokens *tokens,
                                        struct c_span span)
{
    for (const struct place *it = block->places; it < block->places + block->count; it++)
        if (!is_before(it, &tokens->items[span.first]) &&
            (span.end == tokens->count || is_before(it, &tokens->items[span.end])))
            return it;
    return NULL;
}

static bool is_in_function(const struct c_statement *guard, const struct c_tree *tree,
                           const struct pause *pause)
{
    return c_token_is(&tree->tokens, guard->function, pause->frames[0].function->name);
}

bool guard_watch_test(struct guard_watch *watch, const struct c_tree *tree,
                      const struct pause *pause, const struct block *block)
{
    const struct c_statement *guard = watch->guard;

    if (!is_in_function(guard, tree, pause))
        return false;

    const struct place *tested = place_within(
        block, &tree->tokens, (struct c_span){guard->span.first, guard->body->span.first});
    bool is_new = watch->tested_at && !tested && !pause->details.is_entry;
    if (is_new)
        take_last_test(watch, tree, pause);
    watch->tested_at =
        tested ? debug_address_of(pause->info, pause->frames[0].function, tested) : 0;
    return is_new;
}

bool guard_watch_idle(struct guard_watch *watch, const struct c_tree *tree,
                      const struct pause *pause, const struct block *block)
{
    watch->has_run |= is_in_function(watch->guard, tree, pause) &&
                      place_within(block, &tree->tokens, watch->guard->body->span);
    if (watch->has_run)
        branch_release(&watch->test);
    return !watch->has_run && guard_watch_test(watch, tree, pause, block);
}
