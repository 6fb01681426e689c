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
            *APPEND(trail->steps, trail->count) =
                (struct trail_step){follower->changing_line, xstrdup(value)};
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
    if (block)
        follower->changing_line = changing_line(follower, follower->trail.name, block);
}
