#include "diagnose/look.h"

#include <stdlib.h>

/* About 50 ms. A hang is looked for only after so many, so that earlier work is not blamed. */
enum { STEPS = 12000000, UNSET_BYTE = 0xFE };

static void make_plan(const struct trial *trial, struct traced *traced)
{
    debug_info_open(traced->program, &traced->info);
    /* Hooked files have the same paths and lines. */
    traced->info.files = trial->build.files;
    traced->plan = xcalloc(1, sizeof *traced->plan);
    variables_plan(&traced->info, traced->plan, &traced->slots);
}

static int build_plain(void *data, struct error *err)
{
    struct look *look = data;
    struct traced *plain = &look->plain;

    plain->program = look->trial->traced.path ? &look->trial->traced : &plain->own;
    if (plain->program == &plain->own &&
        build_program(&look->trial->build, PROGRAM_TRACED, &plain->own, err) < 0)
        return -1;
    if (plain->program->end == BUILD_DONE)
        make_plan(look->trial, plain);
    return 0;
}

bool look_build_hooked(const struct trial *trial, const struct hooks *hooks, enum program_kind kind,
                       struct build *build, struct program *program)
{
    struct error ignored;

    *build = build_for(trial->assignment, trial->build.toolchain);
    build->files = &hooks->files;
    return build_open(build, &ignored) == 0 && build_once(build, kind, program, &ignored) == 0 &&
           program->end == BUILD_DONE;
}

static int build_hooked(void *data, struct error *err)
{
    struct look *look = data;

    (void)err;
    look->hooks = hooks_add(look->trial->build.files, false);
    look->hooked.program = &look->hooked.own;
    if (look_build_hooked(look->trial, &look->hooks, PROGRAM_TRACED, &look->hooked_build,
                          &look->hooked.own))
        make_plan(look->trial, &look->hooked);
    return 0;
}

void look_prepare(struct look *look)
{
    if (!look->plain.building.run)
        task_start(&look->plain.building, build_plain, look);
}

void look_prepare_steps(struct look *look)
{
    if (!look->hooked.building.run)
        task_start(&look->hooked.building, build_hooked, look);
}

static void release_traced(struct traced *traced)
{
    struct error ignored;

    task_join(&traced->building, 0, &ignored);
    free(traced->plan);
    free(traced->slots.items);
    debug_info_close(&traced->info);
    program_release(&traced->own);
}

void look_release(struct look *look)
{
    release_traced(&look->plain);
    release_traced(&look->hooked);
    if (look->hooked_build.files)
        build_close(&look->hooked_build);
    hooks_release(&look->hooks);
}

size_t loop_line(const struct c_tree *tree, const struct c_node *loop)
{
    return c_line(tree, c_is(tree, loop, C_LOOP, "do") && loop->condition ? loop->condition : loop);
}

struct c_span loop_turn(const struct c_node *loop)
{
    return (struct c_span){loop->start ? loop->start->span.end : loop->span.first, loop->span.end};
}

static bool is_filled(const struct c_tree *tree, const struct c_node *it)
{
    while (c_next_part(tree, it))
        it = it->parent;
    return c_use_of(tree, it) == C_ADDRESSED || c_is(tree, it->parent, C_CALL, READ_CALLS) ||
           (c_use_of(tree, it) == C_ASSIGNED && c_span_has(&tree->tokens, it->parent->span, "("));
}

bool loop_awaits(const struct c_tree *tree, const struct c_node *loop, size_t line)
{
    struct c_span read = c_span_of_line(tree, line);
    struct c_span condition = loop->condition ? loop->condition->span : (struct c_span){0};
    bool names_nothing = true;

    EACH_NODE (it, tree) {
        bool is_tested = c_span_holds(condition, it->at);

        names_nothing &= !is_tested || it->kind != C_NAME || c_is(tree, it, C_NAME, "true TRUE");
        if (c_span_holds(read, it->at) &&
            (it->kind == C_CALL ? is_tested
                                : it->kind == C_NAME && is_filled(tree, it) &&
                                      c_mention(tree, condition, it->declared)))
            return true;
    }
    return names_nothing;
}

static void note_short_read(const struct pause *pause, struct reads *reads)
{
    const struct probe_details *details = &pause->details;
    const struct place *place = &pause->frames[0].place;
    const struct c_tree *tree = debug_tree(pause->info, place);
    const struct c_node *call =
        c_find(tree, c_span_of_line(tree, place->line), C_CALL, "scanf fscanf");

    if (reads->short_count == MOST_READS_NOTED)
        return;
    reads->short_reads[reads->short_count++] = (struct short_read){
        *place, details->wanted, details->got, details->start, details->at_end != 0};
    if (!reads->ignored.place.line && call && call->parent && call->parent->kind == C_SIMPLE)
        reads->ignored = reads->short_reads[reads->short_count - 1];
}

/* The loop may be in a caller. One that ends by a count is not kept going by what it reads. */
static void note_read_past_end(const struct pause *pause, struct reads *reads)
{
    for (size_t i = 0; i < pause->frame_count && !reads->past_end.line; i++) {
        const struct place *place = &pause->frames[i].place;
        const struct c_tree *tree = debug_tree(pause->info, place);
        const struct c_node *loop = c_loop_around(tree, place->line, place->line);

        if (loop && loop_awaits(tree, loop, place->line)) {
            reads->past_end = pause->frames[0].place;
            reads->waiting_loop = place_at(place->file, loop_line(tree, loop), 0);
        }
        if (i == 0 && loop && !c_span_has(&tree->tokens, loop_turn(loop), "EOF feof if") &&
            c_span_has(&tree->tokens, c_span_of_line(tree, place->line), "="))
            reads->stores_eof = *place;
    }
}

static bool on_pause(struct pause *pause, void *context)
{
    struct traced_run *run = context;
    struct reads *reads = &run->reads;
    int reason = pause->details.reason;

    if (reason == PAUSE_SHORT_READ && pause->frame_count)
        note_short_read(pause, reads);
    if (reason == PAUSE_PAST_END)
        note_read_past_end(pause, reads);
    return reason == PAUSE_SHORT_READ || reason == PAUSE_PAST_END ||
           run->on_pause(pause, run->context);
}

static const struct traced *await_traced(struct look *look, bool is_hooked)
{
    struct traced *traced = is_hooked ? &look->hooked : &look->plain;
    struct error ignored;

    (is_hooked ? look_prepare_steps : look_prepare)(look);
    task_join(&traced->building, 0, &ignored);
    return is_hooked && !traced->plan ? await_traced(look, false) : traced;
}

void look_trace(struct look *look, const struct example *example, struct traced_run *run)
{
    const struct traced *traced = await_traced(look, run->records);
    struct probe_plan *plan = traced->plan;

    if (!plan)
        return;
    plan->steps = run->under_valgrind || run->to_the_end ? UINT64_MAX : STEPS;
    plan->output_at = run->output_at ? *run->output_at : UINT64_MAX;
    plan->watched = run->watched ? (int32_t)*run->watched : -1;
    plan->records = run->records;
    plan->lists_blocks = run->draws;
    plan->unpaused_steps = run->paused_steps ? run->unpaused_steps : UINT64_MAX;
    plan->fault_at = run->fault_at;
    plan->discard_output = run->discard_output;
    /* As the judged program was filled, if it was, so that it does the same. */
    plan->fill =
        look->trial->filling == FILLING_ZERO && !run->watched && !run->shows_unset ? 0 : UNSET_BYTE;
    probe_run(&(struct probe){traced->program, &traced->info, run->under_valgrind, plan, on_pause,
                              run, run->paused_steps},
              &example->test.input, &run->outcome);
}
