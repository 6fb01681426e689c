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

void branch_take_choice(const struct pause *pause, const struct c_tree *tree,
                        const struct c_statement *statement, struct branch *branch)
{
    const struct c_statement *arm = statement;

    branch_release(branch);
    while (arm->parent && arm->parent->kind == C_BLOCK)
        arm = arm->parent;
    if (!arm->parent || arm->parent->kind != C_IF)
        return;

    /* The values are read now, so nothing may have changed them since. */
    struct c_span before = {arm->span.first, statement->span.first};
    struct c_span after_first_word = {statement->span.first + 1, statement->span.end};
    take(pause, tree, arm->parent,
         c_span_is_pure(&tree->tokens, before) && c_span_is_pure(&tree->tokens, after_first_word),
         branch);
    branch->held = arm == arm->parent->body;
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

bool guard_watch_step(struct guard_watch *watch, const struct c_tree *tree,
                      const struct pause *pause, const struct block *block)
{
    const struct c_statement *guard = watch->guard, *body = guard->body;
    const struct c_token *tokens = tree->tokens.items;
    const struct frame *frame = &pause->frames[0];
    size_t body_line = tokens[body->span.first + (body->kind == C_BLOCK)].line;
    struct place tested = {0};

    if (watch->has_run || !c_token_is(&tree->tokens, guard->function, frame->function->name))
        return false;
    /* Lines are all that is known, so a body on the condition's line may have run. */
    for (size_t i = 0; i < block->count; i++) {
        size_t line = block->places[i].line;

        watch->has_run |= line >= body_line && line <= tokens[body->span.end - 1].line;
        if (line >= tokens[guard->span.first].line && line < body_line)
            tested = block->places[i];
    }

    bool is_new = watch->tested_at && !tested.line && !watch->has_run && !pause->details.is_entry;
    if (is_new)
        take_last_test(watch, tree, pause);
    if (watch->has_run)
        branch_release(&watch->test);
    watch->tested_at = tested.line ? debug_address_of(pause->info, frame->function, &tested) : 0;
    return is_new;
}
