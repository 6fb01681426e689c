/* An array may be changed by any function, so it is read after each block that stores anything. */
#include "inspect/steps.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"

static bool may_store(const struct c_tokens *tokens, size_t line)
{
    struct c_span span = statement_on_line(tokens, line);

    for (size_t at = span.first; at < span.end; at++)
        if (c_token_is_one_of(tokens, at, "= += -= *= /= %= ^= ++ --") &&
            (c_token_is(tokens, at - 1, "]") || c_token_is(tokens, span.first, "*")))
            return true;
    return c_span_has(tokens, span,
                      "scanf fscanf sscanf gets fgets strcpy strncpy strcat strncat sprintf "
                      "snprintf strtok memcpy memmove memset qsort");
}

/* A call or a print comes in the middle of a block, whose later lines have yet to run. */
static size_t last_store(const struct array_follower *follower, const struct pause *pause,
                         bool is_in_block)
{
    size_t line = 0, reached = is_in_block && pause->frame_count >= follower->depth
                                   ? pause->frames[pause->frame_count - follower->depth].place.line
                                   : SIZE_MAX;

    for (size_t i = 0; i < follower->store_count; i++)
        if (follower->stores[i] <= reached)
            line = follower->stores[i];
    return line;
}

/* NULL if it is not there yet, or has no value. */
static char *read_array(const struct array_follower *follower, const struct pause *pause)
{
    const struct frame *frame = pause->frames, *end = frame + pause->frame_count;
    struct buf text = {0};
    struct object object;
    Dwarf_Die variable;

    while (frame < end && !c_token_is(&follower->tree->tokens, follower->function->function,
                                      frame->function->name))
        frame++;
    if (frame == end || !variable_find(pause->info, frame, follower->name->text, &variable) ||
        !object_of(pause, frame, &variable, &object))
        return NULL;
    object_find_array(&object);

    char *value = object_kind(&object) == OBJECT_ARRAY && value_text(&object, &text) == BYTE_SET
                      ? text_printable_line(buf_bytes(&text), SIZE_MAX)
                      : NULL;
    buf_release(&text);
    return value;
}

static const struct c_statement *outermost_loop_at(const struct c_tree *tree, size_t line)
{
    for (const struct c_statement *it = tree->items; it < tree->items + tree->count; it++)
        if (it->kind == C_LOOP && tree->tokens.items[it->span.first].line <= line &&
            line <= tree->tokens.items[it->span.end - 1].line)
            return it;
    return NULL;
}

/* Only what a whole loop leaves is kept, and a string only once it has its end. */
static bool is_outdated(const struct c_tree *tree, const struct trail_step *step, size_t line)
{
    const struct c_statement *loop = outermost_loop_at(tree, line);

    return step->line == line || strstr(step->text, "with no") ||
           (loop && loop == outermost_loop_at(tree, step->line));
}

static void note_array(struct array_follower *follower, char *value, size_t line)
{
    struct trail *trail = &follower->trail;
    struct trail_step *last = trail->count ? &trail->steps[trail->count - 1] : NULL;

    /* What is cut off may change unseen. */
    follower->is_lost |= strstr(value, "...") && !strstr(value, "?, ...");
    if (last && strcmp(last->text, value) == 0) {
        free(value);
    } else if (!line) {
        follower->is_lost |= last != NULL;
        free(value);
    } else if (last && is_outdated(follower->tree, last, line)) {
        /* To give a string its end is not to change its letters. */
        if (!bytes_start_with(bytes_of(last->text), value))
            last->line = line;
        replace_string(&last->text, value);
    } else {
        *APPEND(trail->steps, trail->count) = (struct trail_step){line, value};
    }
}

void array_follower_step(struct array_follower *follower, const struct pause *pause,
                         const struct block *block)
{
    if (!follower->name || follower->is_lost)
        return;

    size_t line = last_store(follower, pause, !block || pause->details.is_entry);
    /* After a return, the rest of the caller's block has run too. */
    char *value = line || !block || pause->frame_count != follower->depth
                      ? read_array(follower, pause)
                      : NULL;
    if (value)
        note_array(follower, value, line);
    if (!follower->trail.name)
        follower->trail.name = text_printable_line(follower->name->text, SIZE_MAX);
    follower->store_count = 0;
    follower->depth = pause->frame_count;
    for (size_t i = 0; block && i < block->count; i++)
        if (follower->store_count < COUNT_OF(follower->stores) &&
            (!i || block->places[i].line != block->places[i - 1].line) &&
            may_store(&follower->tree->tokens, block->places[i].line))
            follower->stores[follower->store_count++] = block->places[i].line;
}
