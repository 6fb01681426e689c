#include "inspect/states.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/things.h"
#include "inspect/values.h"

/* With so many frames, a pause may lack the outer ones. */
enum { MANY_FRAMES = PROBE_MOST_FRAMES - 8, MOST_THINGS = 100000 };

struct things {
    struct thing **items;
    size_t count;
};

struct running_call {
    const struct function *function;
    uint64_t top, pc;
    struct things variables; /* those that are out of scope too */
    json_int_t scope;
};

struct states {
    json_t *things, *cells, *scopes;
    struct things all, alive, globals, blocks;
    struct things lent;         /* structs in the frames of the instructor's code */
    struct running_call *calls; /* the outermost first */
    size_t call_count;
    struct probe_block listed[PROBE_MOST_HEAP_BLOCKS];
    size_t listed_count;

    /* Of the step under way. */
    const struct pause *pause;
    const struct recording *recording;
    json_int_t index;
};

struct states *states_open(json_t *json)
{
    struct states *states = xcalloc(1, sizeof *states);

    json_object_set_new(json, "things", states->things = json_array());
    json_object_set_new(json, "cells", states->cells = json_array());
    json_object_set_new(json, "scopes", states->scopes = json_array());
    return states;
}

static void list_add(struct things *list, struct thing *thing)
{
    list->items = grow_by_one(list->items, list->count, sizeof(struct thing *));
    list->items[list->count++] = thing;
}

static void bring_to_life(struct states *states, struct thing *thing)
{
    if (thing->is_alive)
        return;
    thing->is_alive = true;
    list_add(&states->alive, thing);
}

static struct thing *add_thing(struct states *states, struct things *list, uint64_t key,
                               const char *name, const struct object *first, uint64_t count)
{
    struct thing *thing = thing_make(name, first, count, states->things, states->cells);

    thing->key = key;
    list_add(&states->all, thing);
    list_add(list, thing);
    if (list == &states->globals || list == &states->blocks || list == &states->lent)
        json_object_set_new(thing->json, "from", json_integer(states->index));
    return thing;
}

/* NULL if it is not the student's, or its declaration has yet to run. */
static struct thing *thing_of(struct states *states, struct things *list, const struct frame *frame,
                              Dwarf_Die *variable)
{
    size_t line = debug_declared_at(states->pause->info, variable).line;
    struct object object;
    uint64_t size;

    if (!line ||
        (list != &states->globals &&
         line + !variable_has_fixed_size(variable) > frame->place.line) ||
        !object_of(states->pause, frame, variable, &object) || !object_size(&object, &size))
        return NULL;
    for (size_t i = list->count; i--;) {
        struct thing *known = list->items[i];

        if (known->key == (uintptr_t)variable->addr && known->address == object.address &&
            known->size == size)
            return known;
    }
    return states->all.count < MOST_THINGS ? add_thing(states, list, (uintptr_t)variable->addr,
                                                       variable_name(variable), &object, 1)
                                           : NULL;
}

/* Takes over `variables`. Adds the things' numbers to `numbers`, if that is given. */
static void show_variables(struct states *states, struct things *list, const struct frame *frame,
                           struct variables variables, json_t *numbers)
{
    for (size_t i = 0; i < variables.count; i++) {
        struct thing *thing = thing_of(states, list, frame, &variables.items[i]);

        if (!thing)
            continue;
        bring_to_life(states, thing);
        json_array_append_new(numbers, json_integer((json_int_t)thing->number));
    }
    free(variables.items);
}

static void drop_dead(struct things *list)
{
    size_t kept = 0;

    for (size_t i = 0; i < list->count; i++)
        if (list->items[i]->is_alive)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void leave_scope(struct states *states, const struct running_call *call)
{
    for (size_t i = 0; i < call->variables.count; i++)
        call->variables.items[i]->is_alive = false;
    drop_dead(&states->alive);
}

static void end_life(const struct states *states, struct thing *thing)
{
    thing->is_alive = false;
    json_object_set_new(thing->json, "until", json_integer(states->index));
}

static void end_calls_from(struct states *states, size_t depth)
{
    while (!depth && states->lent.count)
        end_life(states, states->lent.items[--states->lent.count]);
    while (states->call_count > depth) {
        leave_scope(states, &states->calls[--states->call_count]);
        free(states->calls[states->call_count].variables.items);
    }
}

static void follow_call(struct states *states, size_t depth, const struct frame *frame)
{
    struct running_call *call = &states->calls[depth];
    json_t *numbers = json_array();
    char *name = text_printable(bytes_of(frame->function->name));

    call->pc = frame->pc;
    leave_scope(states, call);
    show_variables(states, &call->variables, frame, variables_of(frame->function, true), numbers);
    show_variables(states, &call->variables, frame, variables_around(frame, false), numbers);

    json_t *scope = json_pack("{ss so sI}", "name", name, "things", numbers, "caller",
                              depth ? call[-1].scope : -1);
    if (call->scope < 0 ||
        !json_equal(scope, json_array_get(states->scopes, (size_t)call->scope))) {
        call->scope = (json_int_t)json_array_size(states->scopes);
        json_array_append(states->scopes, scope);
    }
    json_decref(scope);
    free(name);
}

static void follow_calls(struct states *states, bool has_entered)
{
    const struct pause *pause = states->pause;
    size_t depth = 0;

    while (pause->frame_count >= MANY_FRAMES && depth < states->call_count &&
           states->calls[depth].top > pause->frames[pause->frame_count - 1].top)
        depth++;
    for (size_t i = pause->frame_count; i--; depth++) {
        const struct frame *frame = &pause->frames[i];

        if (depth == states->call_count || states->calls[depth].top != frame->top ||
            states->calls[depth].function != frame->function || (i == 0 && has_entered)) {
            end_calls_from(states, depth);
            *APPEND(states->calls, states->call_count) =
                (struct running_call){frame->function, frame->top, .scope = -1};
            show_variables(states, &states->globals, frame, variables_around(frame, true), NULL);
        }
        if (states->calls[depth].pc != frame->pc) {
            end_calls_from(states, depth + 1);
            follow_call(states, depth, frame);
        }
    }
    end_calls_from(states, depth);
}

static void follow_blocks(struct states *states)
{
    const struct probe_recorded *recorded = &states->pause->recorded;
    size_t count = recorded->block_count;

    if (!count || count > PROBE_MOST_HEAP_BLOCKS ||
        !pause_copy(states->pause, recorded->blocks, count * sizeof *states->listed,
                    states->listed))
        count = 0;
    states->listed_count = count;
    for (size_t i = 0; i < states->blocks.count; i++) {
        struct thing *block = states->blocks.items[i];
        size_t at = 0;

        while (at < count && states->listed[at].serial != block->key)
            at++;
        if (at == count)
            end_life(states, block);
    }
    drop_dead(&states->blocks);
    drop_dead(&states->alive);
}

/* A block has no type until a pointer to its start gives it one. */
static const struct thing *find_target(struct states *states, const struct object *pointee)
{
    uint64_t size;

    for (size_t i = 0; i < states->alive.count; i++)
        if (pointee->address - states->alive.items[i]->address < states->alive.items[i]->size)
            return states->alive.items[i];
    for (const struct probe_block *block = states->listed;
         block < states->listed + states->listed_count; block++) {
        if (block->address != pointee->address || !object_size(pointee, &size) || !size ||
            block->size < size || states->all.count >= MOST_THINGS)
            continue;
        struct thing *thing =
            add_thing(states, &states->blocks, block->serial, NULL, pointee, block->size / size);
        bring_to_life(states, thing);
        return thing;
    }
    if (!states->call_count || pointee->address < states->calls->top ||
        pointee->address >= states->pause->details.stack_top ||
        object_kind(pointee) != OBJECT_STRUCT || states->all.count >= MOST_THINGS)
        return NULL;

    struct thing *thing = add_thing(states, &states->lent, 0, "", pointee, 1);
    bring_to_life(states, thing);
    return thing;
}

static json_t *pointer_value(struct states *states, struct thing_cell *cell)
{
    struct object pointee;
    uint64_t size = 0;

    cell->target =
        object_element(&cell->object, 0, &pointee) ? find_target(states, &pointee) : NULL;
    if (cell->target)
        object_size(&pointee, &size);
    for (size_t i = 0; cell->target && i < cell->target->cell_count; i++)
        if (cell->target->cells[i].object.address - pointee.address < size)
            return json_pack("{sI sI sb}", "thing", (json_int_t)cell->target->number, "cell",
                             (json_int_t)cell->target->cells[i].number, "whole",
                             object_kind(&pointee) >= OBJECT_ARRAY);
    return NULL;
}

static json_t *value_of(struct states *states, struct thing_cell *cell)
{
    json_t *value = cell->is_pointer ? pointer_value(states, cell) : NULL;
    struct buf text = {0};

    if (value)
        return value;

    enum probe_byte state = value_text(&cell->object, &text);
    char *printable = text_printable_line(buf_bytes(&text), SIZE_MAX);
    value = state == BYTE_SET                           ? json_string(printable)
            : state == BYTE_FOREIGN && cell->is_pointer ? json_object()
                                                        : json_null();
    free(printable);
    buf_release(&text);
    return value;
}

/* Storing the value that it had already counts too. */
static bool was_set(const struct recording *recording, const struct thing_cell *cell)
{
    for (size_t at = recording->steps[recording->step_count - 1].last_access; at;) {
        const struct access *access = &recording->accesses[at - 1];

        if (access_sets(access) &&
            cell->object.address - access->event.address < access->event.size)
            return true;
        at = access->previous;
    }
    return false;
}

static void follow_cell(struct states *states, struct thing_cell *cell)
{
    const void *bytes = pause_peek(states->pause, cell->object.address, cell->size);
    bool differs = bytes && (!cell->was_read || memcmp(cell->bytes, bytes, cell->size) != 0);
    bool is_set = (differs && cell->was_read) || was_set(states->recording, cell);
    bool is_stranded = !differs && cell->target && !cell->target->is_alive;

    if (differs)
        memcpy(cell->bytes, bytes, cell->size);
    cell->was_read |= differs;
    if (!differs && !is_set && !is_stranded && !cell->shows_string)
        return;

    json_t *value = value_of(states, cell);
    if (is_stranded && !cell->target) {
        json_decref(value);
        value = json_pack("{sb}", "gone", true);
    }
    cell->shows_string = cell->is_pointer && json_is_string(value) && !json_is_text(value, "NULL");

    json_t *last = json_array_get(cell->history, json_array_size(cell->history) - 1);
    if (is_set || !json_equal(value, json_array_get(last, 1)))
        json_array_append_new(cell->history, json_pack("[IOb]", states->index, value, is_set));
    json_decref(value);
}

json_int_t states_take(struct states *states, const struct pause *pause,
                       const struct recording *recording, size_t index)
{
    const struct site *site = recording->steps[recording->step_count - 1].site;

    states->pause = pause;
    states->recording = recording;
    states->index = (json_int_t)index;
    follow_calls(states, site->kind == STEP_CALL && pause->details.reason == PAUSE_STEP);
    follow_blocks(states);
    /* The list grows as pointers lead to blocks. */
    for (size_t i = 0; i < states->alive.count; i++)
        for (size_t k = 0; k < states->alive.items[i]->cell_count; k++)
            follow_cell(states, &states->alive.items[i]->cells[k]);
    return states->call_count ? states->calls[states->call_count - 1].scope : -1;
}

void states_close(struct states *states)
{
    for (size_t i = 0; i < states->call_count; i++)
        free(states->calls[i].variables.items);
    for (size_t i = 0; i < states->all.count; i++)
        thing_free(states->all.items[i]);
    free(states->all.items);
    free(states->alive.items);
    free(states->globals.items);
    free(states->blocks.items);
    free(states->lent.items);
    free(states->calls);
    free(states);
}
