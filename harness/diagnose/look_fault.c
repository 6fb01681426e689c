/* The scene of a sanitizer's fault, a crash or a hang. */
#include "diagnose/look.h"

#include <stdlib.h>

#include "base/text.h"
#include "inspect/values.h"

enum { LARGE_ARRAY = 1 << 20, NEARLY_ALL_THE_STACK = 15 << 19, MANY_FRAMES = 16 };

struct watcher {
    struct example *example;
    bool met_end_of_input, filled_stack;
    const struct c_node *loop;
    struct scene deep; /* far down a recursion */
    const struct function *deep_function;
};

/* A library function that reads past an array is looking for the end of a string. */
static void note_unended_string(const struct pause *pause, struct example *example)
{
    const struct fault *fault = &example->fault;
    struct object object;
    Dwarf_Die variable;

    if (fault->type != FAULT_OVERRUN || fault->writes || fault->before_start ||
        debug_function_at(pause->info, fault->frames[0]) ||
        !variable_find(pause->info, &pause->frames[0], bytes_of(fault->subject), &variable))
        return;
    example->culprit.is_unended_string =
        object_of(pause, &pause->frames[0], &variable, &object) && value_is_unended_string(&object);
    if (example->culprit.is_unended_string)
        example->culprit.name = text_printable(bytes_of(fault->subject));
}

static bool on_report(struct pause *pause, void *context)
{
    struct watcher *watcher = context;
    struct example *example = watcher->example;

    if (!pause->frame_count || !place_same_line(&pause->frames[0].place, &example->fault.place))
        return true;
    scene_take(pause, 0, &example->scene);
    note_unended_string(pause, example);
    watcher->met_end_of_input = pause->details.at_end;
    return false;
}

/* Only a read that the endless loop itself waits on can be said to keep it going. */
static void blame_reads(const struct look *look, const struct reads *reads,
                        const struct c_node *loop, struct example *example)
{
    const struct place *header = &example->fault.place;
    const struct c_tree *tree = debug_tree(&look->plain.info, header);

    if (place_same_line(&reads->waiting_loop, header))
        example->reads_past_end = reads->past_end;
    for (size_t i = reads->short_count; i--;) {
        const struct short_read *read = &reads->short_reads[i];

        if (!read->at_end && strcmp(read->place.file, header->file) == 0 &&
            c_span_holds(loop->span, c_span_of_line(tree, read->place.line).end - 1) &&
            loop_awaits(tree, loop, read->place.line))
            example->short_read = *read;
    }
}

static bool until_it_ends(struct pause *pause, void *context)
{
    (void)context;
    return pause->details.reason == PAUSE_DEEP;
}

static void look_for_reads(struct look *look, struct example *example)
{
    struct traced_run run = {.discard_output = true, .on_pause = until_it_ends};
    look_trace(look, example, &run);

    example->reads_past_end = run.reads.past_end;
    outcome_release(&run.outcome);
}

void look_at_fault(struct look *look, struct example *example)
{
    const struct program *sanitized = look->trial->sanitizers.program;
    struct watcher watcher = {.example = example};
    struct outcome outcome = {0};
    struct debug_info info;

    if (!example->fault.place.line)
        return;
    debug_info_open(sanitized, &info);
    probe_run(&(struct probe){sanitized, &info, false, NULL, on_report, &watcher, 0},
              &example->test.input, &outcome);
    if (watcher.met_end_of_input && (fault_kind(&example->fault) == FINDING_OUT_OF_BOUNDS ||
                                     example->fault.type == FAULT_OVERFLOW))
        look_for_reads(look, example);
    outcome_release(&outcome);
    debug_info_close(&info);
}

/* Only for local variables, which no other function can reach by name. */
static void note_unchanged(const struct pause *pause, const struct c_tree *tree,
                           const struct c_node *loop, struct strlist *names)
{
    const struct c_node *condition = loop->condition;
    struct c_span turn = loop_turn(loop);
    bool is_stuck = condition && !c_span_has(&tree->tokens, turn, "break return goto exit");
    Dwarf_Die variable;

    EACH_NODE (it, tree) {
        if (!is_stuck || !c_span_holds(condition->span, it->at))
            continue;
        is_stuck = it->kind != C_CALL && it->kind != C_UNKNOWN;
        if (it->kind != C_NAME ||
            !variable_find(pause->info, pause->frames, tree->tokens.items[it->at].text, &variable))
            continue;

        /* What is no number may be changed through any mention of it. */
        bool is_mentioned = c_mention(tree, loop->body->span, it->declared) ||
                            (loop->step && c_mention(tree, loop->step->span, it->declared));
        is_stuck = it->declared && variable_is_on_stack(&variable) &&
                   !c_change(tree, turn, it->declared) &&
                   (c_is_whole_number(it) || c_is_fraction(it) || !is_mentioned);
        if (!strlist_has(names, variable_name(&variable)))
            strlist_take(names, text_printable(bytes_of(variable_name(&variable))));
    }
    if (!is_stuck)
        strlist_release(names);
}

static const struct c_node *loop_of_blocks(const struct pause *pause, const struct c_tree *tree)
{
    size_t first = SIZE_MAX, last = 0, count;

    for (size_t i = 0; i < PROBE_MOST_BLOCKS && pause->details.blocks[i]; i++) {
        struct place *places = debug_block_places(pause->info, pause->details.blocks[i], &count);

        for (size_t k = 0; k < count; k++) {
            first = places[k].line < first ? places[k].line : first;
            last = places[k].line > last ? places[k].line : last;
        }
        free(places);
    }
    return last ? c_loop_around(tree, first, last) : NULL;
}

static void note_loop(struct pause *pause, struct watcher *watcher)
{
    struct example *example = watcher->example;
    struct frame *frame = &pause->frames[0];
    const struct c_tree *tree = debug_tree(pause->info, &frame->place);
    const struct c_node *loop = watcher->loop = loop_of_blocks(pause, tree);

    example->in_loop = loop != NULL;
    if (loop) {
        frame->place.line = loop_line(tree, loop);
        note_unchanged(pause, tree, loop, &example->unchanged);
    }
    /* Where a clock stopped it, the values would differ from run to run. */
    if (!pause->details.by_clock)
        scene_take(pause, 0, &example->scene);
    if (!pause->details.by_clock && loop && !example->scene.value_count) {
        frame->place.line = tree->tokens.items[loop->span.end - 1].line;
        scene_add_values(pause, 0, loop_turn(loop), &example->scene);
        frame->place.line = loop_line(tree, loop);
    }
    example->fault = (struct fault){.type = FAULT_STOPPED, .place = frame->place};
    example->has_fault = true;
}

static void note_largest_array(const struct pause *pause, struct example *example)
{
    struct culprit *culprit = &example->culprit;
    struct object object;
    uint64_t size;

    for (const struct frame *frame = pause->frames; frame < pause->frames + pause->frame_count;
         frame++) {
        struct variables locals = variables_of(frame->function, false);

        for (size_t i = 0; i < locals.count; i++) {
            Dwarf_Die *variable = &locals.items[i];
            struct place declared = debug_declared_at(pause->info, variable);

            /* The place of an array whose length is a variable may not be known yet, and one that
             * comes later has no length. A static one has no place on the stack. */
            object_of(pause, frame, variable, &object);
            if (variable_is_on_stack(variable) && object_size(&object, &size) &&
                (variable_has_fixed_size(variable) || declared.line <= frame->place.line) &&
                size >= LARGE_ARRAY && size > culprit->size) {
                replace_string(&culprit->name, text_printable(bytes_of(variable_name(variable))));
                culprit->declared = declared;
                culprit->size = size;
            }
        }
        free(locals.items);
    }
}

/* The innermost frame that has called its own function, perhaps by way of others; or none. */
static const struct frame *recursive_call(const struct pause *pause)
{
    for (size_t i = 1; i < pause->frame_count; i++)
        for (size_t k = i + 1; k < pause->frame_count; k++)
            if (pause->frames[i].pc == pause->frames[k].pc)
                return &pause->frames[i];
    return NULL;
}

static void note_full_stack(const struct pause *pause, struct watcher *watcher)
{
    struct example *example = watcher->example;
    const struct frame *call = pause->frame_count >= MANY_FRAMES ? recursive_call(pause) : NULL;

    example->has_fault = true;
    example->in_recursion = call != NULL;
    example->fault = (struct fault){.type = FAULT_STACK_EXHAUSTED,
                                    .place = call ? call->place : pause->frames[0].place};
    /* How deep it gets depends on the machine, so the values are from a fixed depth. */
    if (call && call->function == watcher->deep_function) {
        scene_move(&watcher->deep, &example->scene);
        example->fault.place = example->scene.place;
    }
    if (!call)
        note_largest_array(pause, example);
    if (example->culprit.declared.line)
        example->fault.place = example->culprit.declared;
}

static void note_crash(const struct pause *pause, struct watcher *watcher)
{
    struct example *example = watcher->example;
    struct fault *fault = &example->fault;
    const struct place *place = &pause->frames[0].place;

    if (pause->details.signal_number == SIGSEGV &&
        pause->details.stack_top - pause->frames[0].registers[PROBE_SP] > NEARLY_ALL_THE_STACK) {
        note_full_stack(pause, watcher);
    } else if (!fault->place.line || place_same_line(&fault->place, place)) {
        scene_take(pause, 0, &example->scene);
        example->has_fault = true;
        fault->place = *place;
        if (fault->type == FAULT_STACK_EXHAUSTED ||
            (fault->type == FAULT_NULL_POINTER && scene_first_unset(&example->scene)))
            fault->type = FAULT_STOPPED;
    }
}

static bool on_traced_pause(struct pause *pause, void *context)
{
    struct watcher *watcher = context;
    const struct example *example = watcher->example;
    const struct probe_details *details = &pause->details;
    const struct frame *call = recursive_call(pause);
    bool crashed = example->outcome.end == END_CRASHED;

    if (details->reason == PAUSE_DEEP && call) {
        scene_take(pause, (size_t)(call - pause->frames), &watcher->deep);
        watcher->deep_function = call->function;
    }
    if (details->reason == PAUSE_LOOP && !crashed && pause->frame_count)
        note_loop(pause, watcher);
    /* A slow recursion need not be followed all the way down. */
    if (details->reason == PAUSE_LOOP && watcher->filled_stack && call &&
        call->function == watcher->deep_function && pause->frame_count >= MANY_FRAMES)
        note_full_stack(pause, watcher);
    if (details->reason == PAUSE_SIGNAL && crashed && pause->frame_count &&
        details->signal_number == example->outcome.signal_number)
        note_crash(pause, watcher);
    return details->reason == PAUSE_DEEP;
}

static void trace_ending(struct look *look, struct example *example)
{
    const struct case_result *plain = &look->trial->plain.results[example->case_index];
    struct watcher watcher = {.example = example,
                              .filled_stack = plain->filled_stack ||
                                              example->fault.type == FAULT_STACK_EXHAUSTED};
    struct traced_run run = {.discard_output = true,
                             .to_the_end = plain->end == END_CRASHED && !watcher.filled_stack,
                             .on_pause = on_traced_pause,
                             .context = &watcher};
    look_trace(look, example, &run);

    if (example->in_loop)
        blame_reads(look, &run.reads, watcher.loop, example);
    scene_release(&watcher.deep);
    outcome_release(&run.outcome);
}

/* The sanitizers stop at the first stray access, which says more than where it led. */
static void ask_sanitizers(const struct trial *trial, struct example *example)
{
    const struct case_result *result = &trial->plain.results[example->case_index];
    struct faults faults = {0};
    struct error ignored;

    example->fault.type = FAULT_STOPPED;
    memory_pass_examine(&trial->sanitizers, &example->test.input, result, &faults, &ignored);
    faults_locate(trial->sanitizers.program, &faults);

    for (size_t i = 0; i < faults.count; i++) {
        example->has_fault = true;
        example->fault = faults.items[i];
        /* An overflow on the way is not where it ended. */
        if (example->fault.type != FAULT_OVERFLOW && example->fault.type != FAULT_MISALIGNED)
            break;
    }
    faults_release(&faults);
}

void look_at_ending(struct look *look, struct example *example)
{
    const struct case_result *result = &look->trial->plain.results[example->case_index];
    bool runs_on = result->end == END_CPU_LIMIT || result->end == END_OUTPUT_LIMIT;

    example->outcome.end = result->end;
    example->outcome.signal_number = result->signal_number;
    if (runs_on || result->filled_stack)
        trace_ending(look, example);
    if (example->has_fault || result->end == END_MEMORY_LIMIT ||
        look->trial->sanitizers.program->end != BUILD_DONE)
        return;
    ask_sanitizers(look->trial, example);
    if (result->end != END_CRASHED)
        return;

    enum fault_type type = example->fault.type;
    if (type != FAULT_STACK_EXHAUSTED)
        look_at_fault(look, example);
    /* The sanitized program has a larger stack, and its unset variables hold 0. */
    if (!example->fault.place.line || type == FAULT_STACK_EXHAUSTED || type == FAULT_NULL_POINTER ||
        type == FAULT_DIVISION)
        trace_ending(look, example);
}
