/* A first run only counts the steps. A second pauses after each of those that are to be kept. */
#include "diagnose/playback.h"

#include <stdlib.h>

#include "base/text.h"
#include "diagnose/look.h"
#include "explain/difference.h"
#include "explain/rerun.h"
#include "inspect/states.h"
#include "model/unit_case.h"

enum { STEPS_KEPT = 10000, STEPS_BEFORE_WRONG = 100, ENDLESS_OUTPUT = 64 << 10 };

struct player {
    const struct example *example;
    enum case_end end;
    bool fills_stack;
    size_t output_at; /* of the first wrong character; or where endless output is cut off */
    uint64_t fault_at;

    /* From the first run. */
    uint64_t step_count, wrong_step;
    bool is_printed_outside; /* the wrong character, by the instructor's code */
    int last_pause;

    uint64_t skipped, last_step;
    size_t first_number; /* in the recording, of the first step that is kept */
    struct recording recording;
    struct states *states;
    json_t *steps;
};

static bool is_example_of(const struct example *example, const struct finding *finding)
{
    return example->test.name && strcmp(example->test.name, finding->case_name) == 0;
}

static const struct example *example_of(const struct examples *examples,
                                        const struct finding *finding)
{
    const struct example *wrong =
        finding->only_text ? &examples->wrong_text : &examples->wrong_answer;

    if (!finding->case_name)
        return NULL;
    if (finding->kind == FINDING_WRONG_OUTPUT)
        return is_example_of(wrong, finding) ? wrong : NULL;
    for (const struct example *it = examples->of_faults;
         it < examples->of_faults + examples->fault_count; it++)
        if (fault_kind(&it->fault) == finding->kind && is_example_of(it, finding))
            return it;
    for (int end = 0; end < CASE_END_COUNT; end++)
        if (is_example_of(&examples->endings[end], finding))
            return &examples->endings[end];
    return NULL;
}

static bool on_report(struct pause *pause, void *context)
{
    struct player *player = context;

    if (!pause->frame_count ||
        !place_same_line(&pause->frames[0].place, &player->example->fault.place))
        return true;
    player->fault_at = pause->progress;
    return false;
}

/* A line may run many times before it goes wrong, and only the sanitizers know which time it was.
 */
static void find_fault(const struct trial *trial, struct player *player)
{
    struct hooks hooks = hooks_add(trial->build.files, true);
    struct program sanitized = {0};
    struct outcome outcome = {0};
    struct debug_info info;
    struct build build;

    if (look_build_hooked(trial, &hooks, PROGRAM_SANITIZED, &build, &sanitized)) {
        debug_info_open(&sanitized, &info);
        probe_run(&(struct probe){&sanitized, &info, false, NULL, on_report, player, 0},
                  &player->example->test.input, &outcome);
        debug_info_close(&info);
    }
    outcome_release(&outcome);
    program_release(&sanitized);
    build_close(&build);
    hooks_release(&hooks);
}

static bool goes_on(const struct player *player, int reason)
{
    return reason == PAUSE_STEP || reason == PAUSE_RETURN ||
           (reason == PAUSE_DEEP && !player->fills_stack) ||
           (reason == PAUSE_PRINT && player->end == END_EXITED);
}

/* Of the first run. With neither, it was killed at a limit. */
static bool has_ended(const struct player *player)
{
    return player->last_pause == PAUSE_EXIT || player->last_pause == PAUSE_FAULT ||
           player->last_pause == PAUSE_SIGNAL;
}

static bool is_endless(const struct player *player)
{
    return player->last_pause && !goes_on(player, player->last_pause) && !has_ended(player);
}

static bool count_steps(struct pause *pause, void *context)
{
    struct player *player = context;

    player->step_count = pause->recorded.step_count;
    player->last_pause = pause->details.reason;
    if (player->last_pause == PAUSE_PRINT &&
        pause->details.start + pause->details.len > player->output_at) {
        player->wrong_step = player->step_count;
        player->is_printed_outside = !pause->frame_count;
    }
    return goes_on(player, player->last_pause);
}

static json_t *last_step_to_json(const struct player *player)
{
    size_t sources[MOST_STEP_VALUES];
    struct step step = recording_step(&player->recording, player->recording.step_count, sources);
    json_t *json = fields_write(step_fields, &step, json_object());

    for (size_t i = 0; i < step.value_count; i++)
        if (sources[i] >= player->first_number)
            json_object_set_new(json_array_get(json_object_get(json, "values"), i), "from",
                                json_integer((json_int_t)(sources[i] - player->first_number)));
    fields_release(step_fields, &step);
    return json;
}

/* Takes over `step`. */
static void add_step(struct player *player, const struct pause *pause, json_t *step)
{
    json_int_t scope =
        states_take(player->states, pause, &player->recording, json_array_size(player->steps));

    json_object_set_new(step, "scope", json_integer(scope));
    json_object_set_new(step, "read", json_integer((json_int_t)pause->details.start));
    json_object_set_new(step, "printed", json_integer((json_int_t)pause->details.len));
    json_array_append_new(player->steps, step);
}

/* The step that never ended: a fault, a crash, or a call of exit. */
static void add_unfinished_step(struct player *player, const struct pause *pause)
{
    struct recording *recording = &player->recording;
    const struct place *place = pause->details.reason == PAUSE_FAULT ? &player->example->fault.place
                                                                     : &pause->frames[0].place;
    bool is_known = recording_add_unfinished(recording) &&
                    recording->steps[recording->step_count - 1].site->line == place->line;
    json_t *step =
        is_known ? last_step_to_json(player) : fields_write(place_fields, place, json_object());

    json_set_flag(step, "unfinished", true);
    add_step(player, pause, step);
}

static bool keep_step(struct pause *pause, void *context)
{
    struct player *player = context;
    int reason = pause->details.reason;
    size_t count = player->recording.step_count;
    bool is_cut = player->last_step < player->step_count || !has_ended(player);

    if (reason != PAUSE_STEP && goes_on(player, reason))
        return true;
    recording_follow(&player->recording, pause);
    if (reason != PAUSE_STEP) {
        if (json_array_size(player->steps) && pause->frame_count)
            add_unfinished_step(player, pause);
        return false;
    }
    if (player->recording.step_count == count)
        return false;
    if (!player->first_number)
        player->first_number = player->recording.step_count;
    add_step(player, pause, last_step_to_json(player));
    return !is_cut || pause->recorded.step_count < player->last_step;
}

static const char *ending_of(const struct player *player)
{
    if (player->last_step != player->step_count || (!has_ended(player) && !is_endless(player)))
        return "goes-on";
    return player->last_pause == PAUSE_EXIT ? "exit" : has_ended(player) ? "fault" : "endless";
}

/* The end of the run, unless that would leave out where it goes wrong. */
static uint64_t last_step_kept(const struct player *player, bool shows_unset)
{
    /* The filling of an unset variable can keep a loop going that would have ended. */
    if (!has_ended(player) && (shows_unset || !is_endless(player)))
        return STEPS_KEPT;
    if (player->wrong_step &&
        player->wrong_step + STEPS_KEPT - STEPS_BEFORE_WRONG < player->step_count)
        return player->wrong_step + STEPS_KEPT / 2;
    return player->step_count;
}

static void play(struct look *look, struct player *player, json_t *json)
{
    const struct example *example = player->example;
    bool shows_unset = example->has_fault && example->fault.type == FAULT_UNINITIALISED;
    bool ends = player->end == END_EXITED || (player->end == END_CRASHED && !player->fills_stack);
    struct traced_run run = {.to_the_end = ends && !shows_unset,
                             .output_at = &player->output_at,
                             .records = true,
                             .draws = true,
                             .fault_at = player->fault_at,
                             .shows_unset = shows_unset,
                             .on_pause = count_steps,
                             .context = player};

    look_trace(look, example, &run);
    player->last_step = last_step_kept(player, shows_unset);
    player->skipped = player->last_step > STEPS_KEPT ? player->last_step - STEPS_KEPT : 0;
    run.paused_steps = STEPS_KEPT;
    run.unpaused_steps = player->skipped;
    run.to_the_end = true;
    run.on_pause = keep_step;
    player->states = states_open(json);
    json_object_set_new(json, "steps", player->steps = json_array());
    if (look->hooked.plan)
        look_trace(look, example, &run);

    struct bytes output = buf_bytes(&run.outcome.output.text),
                 judged = buf_bytes(&example->outcome.output.text);
    json_object_set_new(json, "output", json_of_bytes(output));
    json_object_set_new(json, "skipped", json_integer((json_int_t)player->skipped));
    json_set_flag(json, "differs",
                  example->outcome.end == END_EXITED &&
                      !bytes_equal(output, bytes_slice(judged, 0, output.len)));
    json_set_flag(json, "printed_outside", player->is_printed_outside);
    json_set_string(json, "ending", ending_of(player));
    if (player->end == END_EXITED && player->output_at != SIZE_MAX &&
        bytes_equal(bytes_slice(output, 0, player->output_at + 1),
                    bytes_slice(judged, 0, player->output_at + 1)))
        json_object_set_new(json, "wrong_at", json_integer((json_int_t)player->output_at));
    states_close(player->states);
    recording_release(&player->recording);
    outcome_release(&run.outcome);
}

static void add_case(const struct trial *trial, const struct test_case *test, json_t *json)
{
    char *name = text_printable(bytes_of(test->name));
    char *command =
        is_unit_case(test) ? NULL : rerun_command_line(&trial->assignment->suite, &test->input);

    json_set_string(json, "case", name);
    json_set_string(json, "command_line", command);
    json_object_set_new(json, "input", json_of_bytes(buf_bytes(&test->input.text)));
    if (!test->expected.any_text && !test->lacks_expected && !is_unit_case(test) &&
        assignment_comparison_of(trial->assignment, test) != COMPARE_REGEX)
        json_object_set_new(json, "expected", json_of_bytes(buf_bytes(&test->expected.text)));
    free(command);
    free(name);
}

static void add_run(const struct trial *trial, const struct example *example,
                    const struct finding *finding, json_t *json)
{
    const struct case_result *result = &trial->plain.results[example->case_index];
    size_t half_limit = (size_t)trial->build.limits.output_kb << 9;
    struct look look = {.trial = trial};
    struct player player = {.example = example,
                            .end = result->end,
                            .fills_stack = result->filled_stack ||
                                           (example->has_fault && example->in_recursion),
                            .output_at = SIZE_MAX,
                            .recording.hooks = &look.hooks};
    enum finding_kind kind = example->has_fault ? fault_kind(&example->fault) : FINDING_NOTE;

    look_prepare_steps(&look);
    if (result->end != END_EXITED && result->end != END_CRASHED)
        player.output_at = half_limit < ENDLESS_OUTPUT ? half_limit : ENDLESS_OUTPUT;
    else if (finding && finding->kind == FINDING_WRONG_OUTPUT && !result->compared.message)
        player.output_at =
            difference_offset(trial->assignment, &example->test, &example->outcome.output);
    if (example->fault.place.line && example->fault.type != FAULT_STOPPED && !player.fills_stack &&
        kind != FINDING_UNINITIALISED && kind != FINDING_LEAK)
        find_fault(trial, &player);
    add_case(trial, &example->test, json);
    play(&look, &player, json);
    look_release(&look);
}

json_t *playback_of(const struct trial *trial, const struct examples *examples,
                    const struct findings *findings)
{
    const struct suite *suite = &trial->assignment->suite;
    const struct files *files = trial->build.files;
    char *hash = files_hash(files);
    json_t *sources = json_array(),
           *json = json_pack("{ss so}", "source_sha256", hash, "files", sources);

    free(hash);
    json_set_string(json, "reading", assignment_reading_name(trial->assignment));
    for (const struct file *file = files->items; file < files->items + files->count; file++)
        if (!build_instructor_file(&trial->build, file->path))
            json_array_append_new(sources,
                                  json_pack("{so so}", "name", json_of_bytes(bytes_of(file->path)),
                                            "text", json_of_bytes(buf_bytes(&file->contents))));
    for (const struct finding *it = findings->items; it < findings->items + findings->count; it++) {
        const struct example *example = example_of(examples, it);

        if (example && !suite->cases[example->case_index].hidden) {
            json_set_string(json, "kind", finding_kind_name(it->kind));
            add_run(trial, example, it, json);
            return json;
        }
    }
    for (size_t i = 0; i < suite->count; i++) {
        if (!suite->cases[i].hidden) {
            add_run(trial, &(struct example){.case_index = i, .test = suite->cases[i]}, NULL, json);
            break;
        }
    }
    return json;
}
