/* Which variable an unset value came from. Valgrind traces the value to a slot of the traced
 * program (run/tracer/tags.c); a run without Valgrind then finds the first line to read it. */
#include "diagnose/look.h"

#include <dwarf.h>
#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"
#include "run/tool_reports.h"

enum { MOST_OTHERS = 3, ORIGIN_GRAIN = 4 };

/* One that is unset, or holds a string with no end. */
struct noted_array {
    const void *variable;
    char *string; /* NULL if it is unset */
};

/* At Valgrind's first report, which is read only when the program has ended. */
struct watcher {
    struct place expected; /* of that report */
    bool paused, in_call;
    struct scene scene;
    struct noted_array *arrays;
    size_t array_count;
    const struct reads *reads;
    size_t earlier_reads; /* how many of the short ones came before it */
};

static void note_arrays(const struct pause *pause, struct watcher *watcher)
{
    struct object object;

    for (size_t i = 0; i < pause->frame_count; i++) {
        struct variables locals = variables_around(&pause->frames[i], false);

        for (Dwarf_Die *variable = locals.items; variable < locals.items + locals.count;
             variable++) {
            if (!object_of(pause, &pause->frames[i], variable, &object) ||
                object_kind(&object) != OBJECT_ARRAY)
                continue;
            struct buf text = {0};
            enum probe_byte state = value_text(&object, &text);

            if (state == BYTE_UNSET || value_is_unended_string(&object))
                *APPEND(watcher->arrays, watcher->array_count) = (struct noted_array){
                    variable->addr,
                    state == BYTE_SET ? text_printable_line(buf_bytes(&text), SIZE_MAX) : NULL};
            buf_release(&text);
        }
        free(locals.items);
    }
}

static bool on_valgrind_pause(struct pause *pause, void *context)
{
    struct watcher *watcher = context;
    struct frame *frame = &pause->frames[0];

    if (pause->details.reason != PAUSE_VALGRIND || watcher->paused || !pause->frame_count)
        return pause->details.reason != PAUSE_EXIT && pause->details.reason != PAUSE_SIGNAL;
    watcher->paused = true;
    watcher->earlier_reads = watcher->reads->short_count;
    watcher->in_call = pause->details.in_call;
    note_arrays(pause, watcher);
    /* After a branch, the program is already in the block that the branch chose. */
    uint64_t pc = watcher->in_call
                      ? frame->pc
                      : debug_address_of(pause->info, frame->function, &watcher->expected);
    if (pc) {
        frame->pc = pc;
        frame->place = debug_place_at(pause->info, pc);
        scene_take(pause, 0, &watcher->scene);
    }
    return true;
}

struct first_use {
    const char *name;
    struct place declared, place;
};

/* 1 if the line reads the variable before it sets it, -1 if it may set it, and else 0. */
static int use_on_line(const struct c_tree *tree, const char *name, size_t line)
{
    struct c_span span = c_span_of_line(tree, line);
    const struct c_node *declared = c_find(tree, span, C_VARIABLE, name);
    const struct c_node *it = c_find(tree, span, C_NAME, name),
                        *given = declared ? declared->right : NULL;

    if (!given && it && c_use_of(tree, it) == C_ASSIGNED)
        given = it->parent->right;
    /* As in `sum = sum + x`. */
    if (given && !(it = c_find(tree, given->span, C_NAME, name)))
        return -1;
    return !it ? 0 : c_use_of(tree, it) == C_READ || c_use_of(tree, it) == C_UPDATED ? 1 : -1;
}

static bool on_still_unset(struct pause *pause, void *context)
{
    struct first_use *use = context;
    size_t count;
    Dwarf_Die meant;
    int how = 0;

    if (pause->details.reason != PAUSE_STILL_UNSET || !pause->frame_count)
        return pause->details.reason == PAUSE_DEEP;

    struct frame *frame = &pause->frames[0];
    struct place *places = debug_block_places(pause->info, frame->pc, &count);
    for (size_t i = 0; i < count && !how; i++) {
        frame->place = place_at(places[i].file, places[i].line, 0);
        frame->pc = debug_address_of(pause->info, frame->function, &frame->place);
        /* Another variable may have the name. */
        if (variable_find(pause->info, frame, bytes_of(use->name), &meant) &&
            debug_declared_at(pause->info, &meant).line == use->declared.line)
            how = use_on_line(debug_tree(pause->info, &use->declared), use->name, places[i].line);
    }
    if (how > 0)
        use->place = frame->place;
    free(places);
    return how <= 0;
}

static enum culprit_shape shape_of(Dwarf_Die *variable)
{
    Dwarf_Die type;
    int tag = type_of(variable, &type) ? dwarf_tag(&type) : 0;

    return tag == DW_TAG_array_type                                   ? SHAPE_ARRAY
           : tag == DW_TAG_structure_type || tag == DW_TAG_union_type ? SHAPE_STRUCT
                                                                      : SHAPE_SINGLE;
}

static bool is_pointer(Dwarf_Die *variable)
{
    Dwarf_Die type;

    return type_of(variable, &type) && dwarf_tag(&type) == DW_TAG_pointer_type;
}

static bool is_named_at(const struct look *look, const struct place *place, const char *name)
{
    const struct c_tree *tree = debug_tree(&look->plain.info, place);

    return c_find(tree, c_span_of_line(tree, place->line), C_NAME, name) != NULL;
}

/* Valgrind keeps one origin for four bytes, which small variables may share. */
static bool share_origin(const struct probe_slot *a, const struct probe_slot *b)
{
    int64_t mask = -(int64_t)ORIGIN_GRAIN;

    return a->function == b->function && a->base == b->base &&
           (a->offset & mask) < b->offset + (int64_t)b->size &&
           (b->offset & mask) < a->offset + (int64_t)a->size;
}

struct suspect {
    Dwarf_Die variable;
    struct place first_use;
    int likelihood; /* 0 if there is none */
};

static void weigh_slot(struct look *look, const struct example *example, const struct fault *fault,
                       size_t slot, struct suspect *best)
{
    Dwarf_Die *variable = &look->plain.slots.items[slot];
    struct first_use use = {.name = variable_name(variable),
                            .declared = debug_declared_at(&look->plain.info, variable)};
    struct traced_run run = {
        .discard_output = true, .watched = &slot, .on_pause = on_still_unset, .context = &use};

    if (shape_of(variable) == SHAPE_SINGLE)
        look_trace(look, example, &run);
    int likelihood = 1 + (slot + 1 == fault->origin_slot) +
                     2 * is_named_at(look, &fault->place, use.name) + 4 * (use.place.line > 0);

    if (likelihood > best->likelihood)
        *best = (struct suspect){*variable, use.place, likelihood};
    outcome_release(&run.outcome);
}

static bool is_part_of(const char *path, const char *name)
{
    size_t len = strlen(name);

    return strncmp(path, name, len) == 0 && (!path[len] || strchr("[.", path[len]));
}

/* An array whose length is a variable has no slot. Its origin is the line that declares it, or that
 * of an earlier one in its function. */
static void weigh_variable_arrays(const struct look *look, const struct example *example,
                                  const struct fault *fault, struct suspect *best)
{
    const char *unset = scene_first_unset(&example->scene);
    size_t found = 0;

    for (size_t i = 0; i < look->plain.info.function_count; i++) {
        struct variables locals = variables_of(&look->plain.info.functions[i], false);
        bool is_after_origin = false;

        for (Dwarf_Die *variable = locals.items; variable < locals.items + locals.count;
             variable++) {
            struct place declared = debug_declared_at(&look->plain.info, variable);
            const char *name = variable_name(variable);

            if (variable_has_fixed_size(variable))
                continue;
            is_after_origin |= place_same_line(&declared, &fault->origin);
            int likelihood = is_after_origin * (1 + is_named_at(look, &fault->place, name) +
                                                (unset && is_part_of(unset, name)));
            found = likelihood > best->likelihood ? 1 : found + (likelihood == best->likelihood);
            if (likelihood > best->likelihood)
                *best = (struct suspect){.variable = *variable, .likelihood = likelihood};
        }
        free(locals.items);
    }
    if (found > 1)
        best->likelihood = 0;
}

static void find_suspect(struct look *look, const struct example *example,
                         const struct fault *fault, struct suspect *best)
{
    const struct probe_slot *slots = look->plain.plan->slots;

    if (!fault->origin_slot && !fault->on_heap && fault->origin.line)
        weigh_variable_arrays(look, example, fault, best);
    for (size_t i = 0;
         fault->origin_slot - 1 < look->plain.slots.count && i < look->plain.slots.count; i++)
        if (share_origin(&slots[i], &slots[fault->origin_slot - 1]))
            weigh_slot(look, example, fault, i, best);
}

/* Is that variable among those that the read did not get to? */
static bool was_left_unread(const struct c_tree *tree, const struct short_read *read,
                            const char *name)
{
    const struct c_node *call =
        c_find(tree, c_span_of_line(tree, read->place.line), C_CALL, "scanf fscanf");
    size_t first = (size_t)read->got + 1 + c_is(tree, call, C_CALL, "fscanf");

    for (const struct c_node *it = call ? c_item(call->right, first) : NULL; it; it = it->next)
        if (c_is(tree, c_root_name(it), C_NAME, name))
            return true;
    return false;
}

static void blame_scanf(const struct look *look, const struct reads *reads, struct example *example)
{
    const struct culprit *culprit = &example->culprit;

    /* scanf fills what a pointer points to, and never the pointer. */
    for (size_t i = reads->short_count; !culprit->is_pointer && i--;) {
        const struct short_read *read = &reads->short_reads[i];

        if (strcmp(read->place.file, culprit->declared.file) == 0 &&
            read->place.line >= culprit->declared.line &&
            was_left_unread(debug_tree(&look->plain.info, &read->place), read, culprit->name))
            example->short_read = *read;
    }
}

/* To Valgrind, what was worked out from an unset value is unset too; to a student it was set. */
static void show_only_culprit_as_unset(struct example *example, const struct noted_array *array)
{
    struct scene *scene = &example->scene;
    const struct culprit *culprit = &example->culprit;
    size_t kept = 0;
    bool shown = false;

    for (size_t i = 0; i < scene->value_count; i++) {
        bool is_culprit = is_part_of(scene->values[i].name, culprit->name);

        shown |= is_culprit;
        if (scene->values[i].text || is_culprit || culprit->shape != SHAPE_SINGLE)
            scene->values[kept++] = scene->values[i];
        else
            free(scene->values[i].name);
    }
    scene->value_count = kept;
    if (!shown && (array || culprit->shape == SHAPE_SINGLE))
        *APPEND(scene->values, scene->value_count) =
            (struct value){xstrdup(culprit->name), array ? xstrdup(array->string) : NULL};
}

static void name_culprit(const struct look *look, struct suspect *suspect,
                         const struct watcher *watcher, struct example *example)
{
    struct culprit *culprit = &example->culprit;
    struct place *place = &example->fault.place;
    const struct noted_array *array = NULL;

    for (size_t i = 0; i < watcher->array_count; i++)
        if (watcher->arrays[i].variable == suspect->variable.addr)
            array = &watcher->arrays[i];
    *culprit =
        (struct culprit){.name = text_printable(bytes_of(variable_name(&suspect->variable))),
                         .declared = debug_declared_at(&look->plain.info, &suspect->variable),
                         .shape = shape_of(&suspect->variable),
                         .is_pointer = is_pointer(&suspect->variable),
                         .is_unended_string = array && array->string,
                         .first_use = suspect->first_use};
    culprit->is_on_line = is_named_at(look, place, culprit->name);
    /* Valgrind speaks only where the value decides something, which may be far from the slip. */
    if (!culprit->is_on_line && culprit->first_use.line) {
        *place = culprit->first_use;
        culprit->is_on_line = true;
        scene_release(&example->scene);
    }
    show_only_culprit_as_unset(example, array);
}

static void name_others(const struct look *look, const struct faults *faults,
                        struct culprit *culprit)
{
    for (size_t i = 1; i < faults->count && culprit->others.count < MOST_OTHERS; i++) {
        size_t slot = faults->items[i].origin_slot - 1;

        if (slot >= look->plain.slots.count || look->plain.plan->slots[slot].size < ORIGIN_GRAIN ||
            shape_of(&look->plain.slots.items[slot]) != SHAPE_SINGLE)
            continue;
        char *name = text_printable(bytes_of(variable_name(&look->plain.slots.items[slot])));
        if (strcmp(name, culprit->name) != 0 && !strlist_has(&culprit->others, name))
            strlist_add(&culprit->others, name);
        free(name);
    }
}

/* Nothing has run between the report and the pause if it came in a call, or just at a branch. */
static bool scene_is_exact(const struct look *look, const struct watcher *watcher,
                           const struct fault *fault)
{
    return place_same_line(&watcher->scene.place, &fault->place) &&
           (watcher->in_call ||
            (fault->at_branch && debug_place_at(&look->plain.info, fault->frames[0]).line));
}

void look_at_unset_value(struct look *look, struct example *example)
{
    struct watcher watcher = {.expected = example->fault.place};
    struct traced_run run = {
        .under_valgrind = true, .on_pause = on_valgrind_pause, .context = &watcher};
    struct faults faults = {0};
    struct suspect suspect = {0};

    watcher.reads = &run.reads;
    look_trace(look, example, &run);
    valgrind_xml_parse(buf_bytes(&run.outcome.report), look->trial->build.files, &faults);
    const struct fault *fault = faults_find(&faults, FINDING_UNINITIALISED);
    /* An earlier one may be only what a stray read found. */
    for (size_t i = 0; fault && i < faults.count; i++)
        if (faults.items[i].type == FAULT_UNINITIALISED &&
            !place_same_line(&fault->place, &watcher.expected) &&
            place_same_line(&faults.items[i].place, &watcher.expected))
            fault = &faults.items[i];
    if (fault) {
        example->fault = *fault;
        example->fault.case_index = example->case_index;
        example->was_seen_again = true;
        if (fault == faults.items && scene_is_exact(look, &watcher, fault))
            scene_move(&watcher.scene, &example->scene);
        find_suspect(look, example, fault, &suspect);
    }
    if (suspect.likelihood) {
        name_culprit(look, &suspect, &watcher, example);
        name_others(look, &faults, &example->culprit);
        if (watcher.paused && fault == faults.items)
            run.reads.short_count = watcher.earlier_reads;
        blame_scanf(look, &run.reads, example);
    }
    for (size_t i = 0; i < watcher.array_count; i++)
        free(watcher.arrays[i].string);
    free(watcher.arrays);
    scene_release(&watcher.scene);
    faults_release(&faults);
    outcome_release(&run.outcome);
}
