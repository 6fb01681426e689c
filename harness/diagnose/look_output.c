/* Which line printed the first wrong character, or where the program ended if none did; and the
 * steps that led there. */
#include "diagnose/look.h"

#include <stdlib.h>

#include "explain/difference.h"
#include "inspect/slice.h"

struct watcher {
    struct example *example;
    struct recording recording;
};

/* In `printf("n? "); scanf("%d", &n);`, `n` has no bearing on the print. */
static void drop_unset_values(struct scene *scene)
{
    size_t kept = 0;

    for (struct value *it = scene->values; it < scene->values + scene->value_count; it++) {
        if (!it->text)
            free(it->name);
        else
            scene->values[kept++] = *it;
    }
    scene->value_count = kept;
}

static void note_print(const struct pause *pause, struct print *print)
{
    scene_take(pause, 0, &print->scene);
    drop_unset_values(&print->scene);
    print->start = pause->details.start;
    print->len = pause->details.len;
}

/* The `return` that main's last step was, or else its closing brace. */
static struct place place_of_return(const struct pause *pause, const struct recording *recording)
{
    const struct function *main = pause->frames[0].function;
    struct place end = debug_place_at(pause->info, main->end - 1);
    const struct site *last = recording->steps[recording->step_count - 1].site;
    bool is_in_main = strcmp(last->file, end.file) == 0 && last->line <= end.line &&
                      last->line >= debug_place_at(pause->info, main->start).line;

    return last->kind == STEP_RETURN && is_in_main ? place_at(last->file, last->line, 0) : end;
}

static bool on_pause(struct pause *pause, void *context)
{
    struct watcher *watcher = context;
    struct example *example = watcher->example;
    const struct probe_details *details = &pause->details;
    bool is_print = details->reason == PAUSE_PRINT;

    if (is_print && details->start < example->wrong_at)
        note_print(pause, &example->printed_before);
    if (details->reason == PAUSE_DEEP ||
        (is_print && details->start + details->len <= example->wrong_at))
        return true;
    if (details->reason == PAUSE_LOOP || details->reason == PAUSE_SIGNAL)
        return false;

    /* A handler of `exit` may print after main has returned. */
    recording_follow(&watcher->recording, pause);
    if (is_print)
        note_print(pause, &example->printed);
    if (details->reason == PAUSE_RETURN && pause->frame_count && watcher->recording.step_count)
        example->ended = place_of_return(pause, &watcher->recording);
    if (details->reason == PAUSE_EXIT && pause->frame_count)
        example->ended = pause->frames[0].place;
    return !is_print;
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
    struct watcher watcher = {example, {.hooks = &look->hooks}};
    struct traced_run run = {.output_at = &example->wrong_at,
                             .records = true,
                             .on_pause = on_pause,
                             .context = &watcher};

    example->wrong_at =
        difference_offset(look->trial->assignment, &example->test, &example->outcome.output);
    look_trace(look, example, &run);
    if (printed_alike(example, &run.outcome)) {
        example->reads_past_end =
            run.reads.past_end.line ? run.reads.past_end : run.reads.stores_eof;
        example->short_read = run.reads.ignored;
        recording_add_unfinished(&watcher.recording);
        example->steps =
            slice_of(&watcher.recording, buf_bytes(&run.outcome.output.text), example->wrong_at);
    } else {
        scene_release(&example->printed.scene);
        scene_release(&example->printed_before.scene);
        example->printed = example->printed_before = (struct print){0};
        example->ended = (struct place){0};
    }
    recording_release(&watcher.recording);
    outcome_release(&run.outcome);
}
