#include "judge/trial.h"

#include <stdlib.h>

#include "base/task.h"

/* Twice what any case gives and expects, so that a wrong file is compared and not cut off. */
static struct limits limits_of(const struct assignment *assignment)
{
    struct limits limits = assignment->limits;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct files *given = &assignment->suite.cases[i].input.files;
        const struct files *expected = &assignment->suite.cases[i].expected[0].files;
        size_t files = 2 * (given->count + expected->count);
        size_t kb = 2 * (files_size(given) + files_size(expected)) / 1024;

        limits.more_files = files > limits.more_files ? (unsigned)files : limits.more_files;
        limits.more_file_kb = kb > limits.more_file_kb ? (unsigned)kb : limits.more_file_kb;
    }
    return limits;
}

struct build build_for(const struct assignment *assignment, const struct toolchain *toolchain)
{
    return (struct build){.toolchain = toolchain,
                          .assignment = assignment,
                          .flags = &assignment->flags,
                          .limits = limits_of(assignment)};
}

int trial_open(struct trial *trial, const struct toolchain *toolchain,
               const struct assignment *assignment, const struct judge_options *options,
               const struct files *files, struct error *err)
{
    *trial = (struct trial){
        .assignment = assignment,
        .options = options,
        .build = build_for(assignment, toolchain),
    };
    trial->build.files = files;
    return build_open(&trial->build, err);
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
        bool explained = faults_can_sway_output(&trial->sanitizers.faults) ||
                         faults_can_sway_output(&trial->valgrind.faults);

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
    bool status_only = trial->options->status_only;
    struct task valgrind = {0}, sanitizers = {0};

    plain_pass_release(&trial->plain);
    trial->plain = (struct plain_pass){.assignment = trial->assignment,
                                       .program = program,
                                       .isolate = trial->options->isolate,
                                       .stop_at_first_fault = status_only};
    plain_pass_prepare(&trial->plain);
    if (status_only && plain_pass_run(&trial->plain, err) < 0)
        return -1;
    if (status_only && !passed_every_case(trial))
        return 0;

    trial->valgrind.program = program;
    if (with_valgrind)
        task_start(&valgrind, run_valgrind, trial);
    task_start(&sanitizers, run_sanitizers, trial);
    int result = status_only ? 0 : plain_pass_run(&trial->plain, err);
    result = task_join(&valgrind, result, err);
    result = task_join(&sanitizers, result, err);
    return result < 0 ? -1 : settle_doubts(trial, err);
}

/* Whatever hangs on an uninitialised value can differ from run to run. So once one is found, all
 * else is judged from a build in which such values are 0. */
static int judge_again_zeroed(struct trial *trial, struct fault uninitialised, struct error *err)
{
    bool needs_valgrind = trial->as_written.traits.allocates ||
                          faults_find(&trial->sanitizers.faults, FINDING_OUT_OF_BOUNDS);

    trial->valgrind.faults.count = 0;
    trial->valgrind.batched = false;
    if (build_program(&trial->build, PROGRAM_ZEROED, NULL, &trial->zeroed, err) < 0)
        return -1;
    if (trial->zeroed.end == BUILD_DONE &&
        run_round(trial, &trial->zeroed, needs_valgrind, err) < 0)
        return -1;
    charges_merge(&trial->sanitizers.faults, &trial->valgrind.faults, &trial->faults);
    /* A value that zeroing did not reach lies in no variable, so it was an overrun that read it. */
    if (!faults_find(&trial->valgrind.faults, FINDING_UNINITIALISED) ||
        !faults_find(&trial->faults, FINDING_OUT_OF_BOUNDS))
        charges_add(&trial->faults, &uninitialised);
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

    const struct fault *uninitialised = faults_find(&trial->valgrind.faults, FINDING_UNINITIALISED);
    if (uninitialised && !charges_overrun_at(&trial->sanitizers.faults, &uninitialised->place))
        return judge_again_zeroed(trial, *uninitialised, err);
    charges_merge(&trial->sanitizers.faults, &trial->valgrind.faults, &trial->faults);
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
    if (!trial->options->status_only || trial->assignment->function_points)
        task_start(&functions, run_functions, trial);
    int result = task_join(&functions, run_passes(trial, err), err);
    return result < 0 ? -1 : workspace_check_space(&trial->build.workspace, err);
}

struct evidence trial_evidence(const struct trial *trial, size_t reading)
{
    return (struct evidence){.assignment = trial->assignment,
                             .files = trial->build.files,
                             .check_command = trial->options->check_command,
                             .reading = reading,
                             .program = trial->unbuilt ? trial->unbuilt : &trial->as_written,
                             .results = trial->unbuilt ? NULL : trial->plain.results,
                             .faults = &trial->faults,
                             .functions = trial->functions.results,
                             .lacks_check = trial->functions.lacks_check,
                             .finished = trial->valgrind.eligible,
                             .under_valgrind = trial->valgrind.checked,
                             .out_of_time = trial->plain.out_of_time,
                             .varies = (trial->valgrind.in_doubt || trial->sanitizers.in_doubt) &&
                                       !trial->zeroed.path &&
                                       !faults_can_sway_output(&trial->faults)};
}

void trial_release(struct trial *trial)
{
    free(trial->faults.items);
    function_pass_release(&trial->functions);
    memory_pass_release(&trial->valgrind);
    memory_pass_release(&trial->sanitizers);
    plain_pass_release(&trial->plain);
    program_release(&trial->as_written);
    program_release(&trial->zeroed);
    program_release(&trial->sanitized);
    build_close(&trial->build);
}
