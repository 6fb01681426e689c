/* A variable is read between blocks, and a new value is put down to a line of the block before. */
#include "inspect/steps.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"

static size_t changing_line(const struct follower *follower, const char *name,
                            const struct block *block)
{
    const struct c_tokens *tokens = &follower->tree->tokens;

    for (size_t i = block->count; i--;)
        if (statement_changes(tokens, statement_on_line(tokens, block->places[i].line), name))
            return block->places[i].line;
    return 0;
}

/* NULL unless there is just one. */
static const struct c_statement *changing_statement(const struct follower *follower)
{
    const struct c_tree *tree = follower->tree;
    const struct c_statement *found = NULL;

    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++) {
        if (it->kind != C_SIMPLE ||
            tree->tokens.items[it->span.first].line != follower->changing_line ||
            !statement_changes(&tree->tokens, it->span, follower->trail.name))
            continue;
        if (found)
            return NULL;
        found = it;
    }
    return found;
}

static void add_step(struct follower *follower, const char *value)
{
    const struct c_tokens *tokens = &follower->tree->tokens;
    struct trail *trail = &follower->trail;
    size_t line = follower->changing_line;

    /* A counter that another `for` takes over has a new life. */
    if (c_token_is(tokens, statement_on_line(tokens, line).first, "for") && trail->count &&
        trail->steps[trail->count - 1].line != line)
        while (trail->count)
            free(trail->steps[--trail->count].text);
    *APPEND(trail->steps, trail->count) = (struct trail_step){line, xstrdup(value)};
    branch_release(&trail->why);
    trail->why = follower->why;
    follower->why = (struct branch){0};
}

static void note_value(struct follower *follower, const struct pause *pause)
{
    struct trail *trail = &follower->trail;
    struct buf text = {0};
    struct object object;
    Dwarf_Die variable;

    if (!variable_find(pause->info, &pause->frames[0], follower->name->text, &variable))
        return;
    /* Two variables of one name would make one muddled trail. */
    follower->is_lost |= follower->variable && follower->variable != dwarf_dieoffset(&variable);
    follower->variable = dwarf_dieoffset(&variable);
    if (object_of(pause, &pause->frames[0], &variable, &object) &&
        object_kind(&object) == OBJECT_NUMBER && value_text(&object, &text) == BYTE_SET) {
        char *value = text_printable_line(buf_bytes(&text), SIZE_MAX);
        bool is_new = !trail->count || strcmp(trail->steps[trail->count - 1].text, value) != 0;

        follower->is_lost |= is_new && trail->count && !follower->changing_line;
        if (is_new && follower->changing_line)
            add_step(follower, value);
        free(value);
    }
    buf_release(&text);
}

void follower_step(struct follower *follower, const struct pause *pause, const struct block *block)
{
    const struct function *function = pause->frames[0].function;

    if (!follower->name ||
        !c_token_is(&follower->tree->tokens, follower->function->function, function->name))
        return;
    /* Only the last call counts. */
    if (block && pause->details.is_entry)
        trail_release(&follower->trail);
    else
        note_value(follower, pause);
    if (!follower->trail.name)
        follower->trail.name = text_printable_line(follower->name->text, SIZE_MAX);
    if (!block)
        return;
    follower->changing_line = changing_line(follower, follower->trail.name, block);

    const struct c_statement *change =
        follower->changing_line ? changing_statement(follower) : NULL;
    branch_release(&follower->why);
    if (change)
        branch_take_choice_ahead(pause, follower->tree, change, &follower->why);
}
