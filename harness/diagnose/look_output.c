/* Which line printed the first wrong character, or where the program ended if none did. */
#include "diagnose/look.h"

#include <stdlib.h>

#include "explain/difference.h"

/* In `printf("n? "); scanf("%d", &n);`, `n` has no bearing on the print. */
static void drop_values_still_to_read(const struct pause *pause, struct scene *scene)
{
    struct c_tokens tokens = tokens_at(pause->info, &scene->place);
    size_t kept = 0;

    for (struct value *it = scene->values; it < scene->values + scene->value_count; it++) {
        if (!it->text && statement_scanf_target(&tokens, scene->place.line, it->name))
            free(it->name);
        else
            scene->values[kept++] = *it;
    }
    scene->value_count = kept;
    free(tokens.items);
}

static void note_print(const struct pause *pause, struct print *print)
{
    scene_take(pause, 0, &print->scene);
    if (print->scene.value_count)
        drop_values_still_to_read(pause, &print->scene);
    print->start = pause->details.start;
    print->len = pause->details.len;
    print->loop = (struct place){0};
    for (size_t i = 0; i < pause->frame_count && !print->loop.line; i++) {
        const struct place *place = &pause->frames[i].place;
        struct c_tokens tokens = tokens_at(pause->info, place);

        print->loop =
            place_at(place->file, statement_loop_around(&tokens, place->line, place->line).line, 0);
        free(tokens.items);
    }
}

static bool is_in_return(const struct c_tokens *tokens, const struct place *place)
{
    struct c_span line = statement_on_line(tokens, place->line);
    size_t at = statement_find(tokens, line, "return");

    return at < line.end && tokens->items[at].column <= place->column;
}

/* The `return` that main's last blocks passed through, or else its closing brace. */
static struct place place_of_return(const struct pause *pause)
{
    const struct frame *frame = &pause->frames[0];
    struct place ended = debug_place_at(pause->info, frame->function->end - 1);
    struct c_tokens tokens = tokens_at(pause->info, &frame->place);

    for (size_t block = 0; block < 2; block++) {
        size_t count;
        struct place *places =
            debug_block_places(pause->info, pause->details.blocks[block], &count);

        for (size_t i = 0; i < count; i++)
            if (is_in_return(&tokens, &places[i]))
                ended = place_at(places[i].file, places[i].line, 0);
        free(places);
    }
    free(tokens.items);
    return ended;
}

static bool on_pause(struct pause *pause, void *context)
{
    struct example *example = context;
    const struct probe_details *details = &pause->details;

    if (details->reason == PAUSE_PRINT && details->start < example->wrong_at)
        note_print(pause, &example->printed_before);
    if (details->reason == PAUSE_PRINT && details->start + details->len > example->wrong_at) {
        note_print(pause, &example->printed);
        return false;
    }
    if (details->reason == PAUSE_RETURN && pause->frame_count)
        example->ended = place_of_return(pause);
    if (details->reason == PAUSE_EXIT && pause->frame_count)
        example->ended = pause->frames[0].place;
    return details->reason != PAUSE_LOOP && details->reason != PAUSE_SIGNAL;
}

/* Did the traced program print what the judged one did, up to the end of the wrong call? */
static bool printed_alike(const struct example *example, const struct outcome *traced)
{
    size_t len = example->printed.len ? example->printed.start + example->printed.len : SIZE_MAX;

    return bytes_equal(bytes_slice(buf_bytes(&example->outcome.output.text), 0, len),
                       bytes_slice(buf_bytes(&traced->output.text), 0, len));
}

void look_at_output(struct look *look, struct example *example)
{
    struct traced_run run = {
        .output_at = &example->wrong_at, .on_pause = on_pause, .context = example};

    example->wrong_at =
        difference_offset(look->trial->assignment, &example->test, &example->outcome.output);
    look_trace(look, example, &run);
    if (printed_alike(example, &run.outcome)) {
        example->reads_past_end =
            run.reads.past_end.line ? run.reads.past_end : run.reads.stores_eof;
        /* A last line with no newline also meets the end, and is read all the same. */
        if (bytes_end_with(buf_bytes(&example->test.input.text), "\n"))
            example->no_line_left = run.reads.no_line_left;
        example->short_read = run.reads.ignored;
    } else {
        scene_release(&example->printed.scene);
        scene_release(&example->printed_before.scene);
        example->printed = example->printed_before = (struct print){0};
        example->ended = (struct place){0};
    }
    outcome_release(&run.outcome);
}
