#include "diagnose/look.h"

#include <stdlib.h>

#include "source/reading_habits.h"

/* About 50 ms. A hang is looked for only after so many, so that earlier work is not blamed. */
enum { STEPS = 12000000, UNSET_BYTE = 0xFE };

static int build_traced(void *data, struct error *err)
{
    struct look *look = data;

    look->traced = look->trial->traced.path ? &look->trial->traced : &look->own;
    if (look->traced == &look->own &&
        build_program(&look->trial->build, PROGRAM_TRACED, &look->own, err) < 0)
        return -1;
    if (look->traced->end != BUILD_DONE)
        return 0;
    debug_info_open(look->traced, &look->info);
    look->plan = xcalloc(1, sizeof *look->plan);
    variables_plan(&look->info, look->plan, &look->slots);
    return 0;
}

void look_prepare(struct look *look)
{
    if (!look->building.run)
        task_start(&look->building, build_traced, look);
}

void look_release(struct look *look)
{
    struct error ignored;

    task_join(&look->building, 0, &ignored);
    free(look->plan);
    free(look->slots.items);
    debug_info_close(&look->info);
    program_release(&look->own);
}

static void note_short_read(const struct pause *pause, struct reads *reads)
{
    const struct probe_details *details = &pause->details;
    const struct place *place = &pause->frames[0].place;

    if (reads->short_count == MOST_READS_NOTED)
        return;
    struct c_tokens tokens = tokens_at(pause->info, place);
    reads->short_reads[reads->short_count++] = (struct short_read){
        *place, details->wanted, details->got, details->start, details->at_end != 0};
    if (!reads->ignored.place.line && statement_ignores_scanf(&tokens, place->line))
        reads->ignored = reads->short_reads[reads->short_count - 1];
    free(tokens.items);
}

/* The loop may be in a caller. One that ends by a count is not kept going by what it reads. */
static void note_read_past_end(const struct pause *pause, struct reads *reads)
{
    for (size_t i = 0; i < pause->frame_count && !reads->past_end.line; i++) {
        const struct place *place = &pause->frames[i].place;
        struct c_tokens tokens = tokens_at(pause->info, place);
        struct c_loop loop = statement_loop_around(&tokens, place->line, place->line);

        if (loop.line && statement_loop_awaits(&tokens, &loop, place->line)) {
            reads->past_end = pause->frames[0].place;
            reads->waiting_loop = place_at(place->file, loop.line, 0);
        }
        if (i == 0 && loop.line && !c_span_has(&tokens, loop.turn, "EOF feof if") &&
            c_span_has(&tokens, statement_on_line(&tokens, place->line), "="))
            reads->stores_eof = *place;
        free(tokens.items);
    }
}

/* In a loop over lines, meeting the end is the usual way to stop. */
static void note_no_line_left(const struct pause *pause, struct reads *reads)
{
    bool is_lone = pause->frame_count > 0;

    for (size_t i = 0; i < pause->frame_count && is_lone; i++) {
        const struct place *place = &pause->frames[i].place;
        struct c_tokens tokens = tokens_at(pause->info, place);

        is_lone = i ? !statement_loop_around(&tokens, place->line, place->line).line
                    : reading_takes_one_line(&tokens, place->line);
        free(tokens.items);
    }
    if (is_lone)
        reads->no_line_left = pause->frames[pause->frame_count > 1].place;
}

static bool on_pause(struct pause *pause, void *context)
{
    struct traced_run *run = context;
    struct reads *reads = &run->reads;
    int reason = pause->details.reason;

    if (reason == PAUSE_SHORT_READ && pause->frame_count)
        note_short_read(pause, reads);
    if (reason == PAUSE_PAST_END && pause->details.got == 1 && !reads->no_line_left.line)
        note_no_line_left(pause, reads);
    if (reason == PAUSE_PAST_END && pause->details.got > 1)
        note_read_past_end(pause, reads);
    return reason == PAUSE_SHORT_READ || reason == PAUSE_PAST_END ||
           run->on_pause(pause, run->context);
}

void look_trace(struct look *look, const struct example *example, struct traced_run *run)
{
    struct error ignored;

    look_prepare(look);
    task_join(&look->building, 0, &ignored);

    struct probe_plan *plan = look->plan;
    if (!plan)
        return;
    plan->steps = run->under_valgrind || run->to_the_end ? UINT64_MAX : STEPS;
    plan->output_at = run->output_at ? *run->output_at : UINT64_MAX;
    plan->watched = run->watched ? (int32_t)*run->watched : -1;
    plan->single_steps = run->single_steps;
    plan->discard_output = run->discard_output;
    /* As the judged program was filled, if it was, so that it does the same. */
    plan->fill = look->trial->filling == FILLING_ZERO && !run->watched ? 0 : UNSET_BYTE;
    probe_run(&(struct probe){look->traced, &look->info, run->under_valgrind, plan, on_pause, run},
              &example->test.input, &run->outcome);
}
