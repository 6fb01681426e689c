#include "judge/trial.h"

#include <stdlib.h>

#include "base/task.h"

struct build build_for(const struct assignment *assignment, const struct toolchain *toolchain)
{
    return (struct build){.toolchain = toolchain,
                          .source_name = assignment->source_name,
                          .flags = &assignment->flags,
                          .limits = assignment->limits};
}

int trial_open(struct trial *trial, const struct toolchain *toolchain,
               const struct assignment *assignment, const struct judge_options *options,
               struct bytes source, struct error *err)
{
    *trial = (struct trial){
        .assignment = assignment,
        .options = options,
        .build = build_for(assignment, toolchain),
    };
    return build_open(&trial->build, source, err);
}

static int run_valgrind(void *data, struct error *err)
{
    struct trial *trial = data;

    return trial->build.toolchain->valgrind ? memory_pass_run(&trial->valgrind, err) : 0;
}

static int run_sanitizers(void *data, struct error *err)
{
    struct trial *trial = data;

    if (!trial->sanitized.path &&
        build_program(&trial->build, PROGRAM_SANITIZED, NULL, &trial->sanitized, err) < 0)
        return -1;
    return trial->sanitized.end == BUILD_DONE ? memory_pass_run(&trial->sanitizers, err) : 0;
}

static int run_functions(void *data, struct error *err)
{
    return function_pass_run(&((struct trial *)data)->functions, err);
}

static bool passed_every_case(const struct trial *trial)
{
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        size_t passed = 0;

        while (passed < trial->assignment->suite.count &&
               case_has_answer(&trial->plain.results[passed], reading))
            passed++;
        if (passed == trial->assignment->suite.count)
            return true;
    }
    return false;
}

/* A batch that cannot be squared with the plain pass is done again in separate processes. */
static int settle_doubts(struct trial *trial, struct error *err)
{
    struct memory_pass *passes[] = {&trial->sanitizers, &trial->valgrind};

    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        bool explained = sightings_can_sway_output(&trial->sanitizers.sightings) ||
                         sightings_can_sway_output(&trial->valgrind.sightings);

        if (!passes[i]->batched || !passes[i]->in_doubt || explained)
            continue;
        passes[i]->avoid_batch = true;
        if (memory_pass_run(passes[i], err) < 0)
            return -1;
    }
    return 0;
}

static int run_round(struct trial *trial, const struct program *program, bool with_valgrind,
                     struct error *err)
{
    bool verdict_only = trial->options->verdict_only;
    struct task valgrind = {0}, sanitizers = {0};

    plain_pass_release(&trial->plain);
    trial->plain = (struct plain_pass){.assignment = trial->assignment,
                                       .program = program,
                                       .isolate = trial->options->isolate,
                                       .stop_at_first_fault = verdict_only};
    plain_pass_prepare(&trial->plain);
    if (verdict_only && plain_pass_run(&trial->plain, err) < 0)
        return -1;
    if (verdict_only && !passed_every_case(trial))
        return 0;

    trial->valgrind.program = program;
    if (with_valgrind)
        task_start(&valgrind, run_valgrind, trial);
    task_start(&sanitizers, run_sanitizers, trial);
    int result = verdict_only ? 0 : plain_pass_run(&trial->plain, err);
    result = task_join(&valgrind, result, err);
    result = task_join(&sanitizers, result, err);
    return result < 0 ? -1 : settle_doubts(trial, err);
}

static void gather_sightings(struct trial *trial)
{
    const struct sightings *first = &trial->sanitizers.sightings;
    const struct sightings *second = &trial->valgrind.sightings;

    for (size_t i = 0; i < first->count; i++)
        sightings_add(&trial->sightings, &first->items[i]);
    for (size_t i = 0; i < second->count; i++) {
        const struct sighting *seen = &second->items[i];
        bool is_access =
            seen->kind == FINDING_OUT_OF_BOUNDS || seen->kind == FINDING_UNDEFINED_BEHAVIOUR;

        /* The sanitizers see a stray access sooner, and Valgrind may see only what it led to. */
        if (seen->kind != FINDING_UNINITIALISED &&
            !(is_access && sightings_find(first, FINDING_OUT_OF_BOUNDS)))
            sightings_add(&trial->sightings, seen);
    }
}

/* To Valgrind, the memory beside an array is uninitialised, and one fault must not cost twice. */
static bool overruns_on_line(const struct sightings *sightings, size_t line)
{
    for (size_t i = 0; i < sightings->count; i++)
        if (sightings->items[i].kind == FINDING_OUT_OF_BOUNDS &&
            sightings->items[i].fault.line == line)
            return true;
    return false;
}

/* Whatever hangs on an uninitialised value can differ from run to run. So once one is found, all
 * else is judged from a build in which such values are 0. */
static int judge_again_zeroed(struct trial *trial, struct sighting uninitialised, struct error *err)
{
    bool needs_valgrind = trial->as_written.traits.allocates ||
                          sightings_find(&trial->sanitizers.sightings, FINDING_OUT_OF_BOUNDS);

    trial->valgrind.sightings.count = 0;
    trial->valgrind.batched = false;
    if (build_program(&trial->build, PROGRAM_ZEROED, NULL, &trial->zeroed, err) < 0)
        return -1;
    if (trial->zeroed.end == BUILD_DONE &&
        run_round(trial, &trial->zeroed, needs_valgrind, err) < 0)
        return -1;
    gather_sightings(trial);
    /* A value that zeroing did not reach lies in no variable, so it was an overrun that read it. */
    if (!sightings_find(&trial->valgrind.sightings, FINDING_UNINITIALISED) ||
        !sightings_find(&trial->sightings, FINDING_OUT_OF_BOUNDS))
        sightings_add(&trial->sightings, &uninitialised);
    return 0;
}

static int run_passes(struct trial *trial, struct error *err)
{
    trial->valgrind = (struct memory_pass){.plain = &trial->plain, .under_valgrind = true};
    trial->sanitizers = (struct memory_pass){.plain = &trial->plain, .program = &trial->sanitized};
    if (run_round(trial, &trial->as_written, true, err) < 0)
        return -1;
    /* Or a program could escape the sanitizers by refusing to build with them. */
    if (trial->sanitized.end != BUILD_DONE)
        trial->unbuilt = &trial->sanitized;

    const struct sighting *uninitialised =
        sightings_find(&trial->valgrind.sightings, FINDING_UNINITIALISED);
    if (uninitialised && !overruns_on_line(&trial->sanitizers.sightings, uninitialised->fault.line))
        return judge_again_zeroed(trial, *uninitialised, err);
    gather_sightings(trial);
    return 0;
}

int trial_run(struct trial *trial, struct error *err)
{
    struct task functions = {0};

    if (build_program(&trial->build, PROGRAM_PLAIN, NULL, &trial->as_written, err) < 0)
        return -1;
    if (trial->as_written.end != BUILD_DONE) {
        trial->unbuilt = &trial->as_written;
        return 0;
    }
    trial->functions =
        (struct function_pass){.assignment = trial->assignment, .program = &trial->as_written};
    if (!trial->options->verdict_only || trial->assignment->function_points)
        task_start(&functions, run_functions, trial);
    int result = task_join(&functions, run_passes(trial, err), err);
    return result < 0 ? -1 : workspace_check_space(&trial->build.workspace, err);
}

void trial_release(struct trial *trial)
{
    free(trial->sightings.items);
    function_pass_release(&trial->functions);
    memory_pass_release(&trial->valgrind);
    memory_pass_release(&trial->sanitizers);
    plain_pass_release(&trial->plain);
    program_release(&trial->as_written);
    program_release(&trial->zeroed);
    program_release(&trial->sanitized);
    build_close(&trial->build);
}
