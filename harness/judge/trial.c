#include "judge/trial.h"

#include <stdlib.h>

#include "base/processes/task.h"
#include "judge/plain_batch.h"

/* Twice what any case gives and expects, so that a wrong file is compared and not cut off. */
static struct limits limits_of(const struct assignment *assignment)
{
    struct limits limits = assignment->limits;

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct files *given = &assignment->suite.cases[i].input.files;
        const struct files *expected = &assignment->suite.cases[i].expected.files;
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

int trial_build_once(struct trial *trial, enum program_kind kind, struct program *program,
                     struct error *err)
{
    return program->path ? 0 : build_program(&trial->build, kind, program, err);
}

/* Builds what judging and the closer look will need, while Valgrind confirms its suspicion. */
static int prepare_for_unset_value(struct trial *trial, struct error *err)
{
    if (trial->options->status_only)
        return 0;
    if (trial_build_once(trial, PROGRAM_ZEROED, &trial->zeroed, err) < 0)
        return -1;
    return trial_build_once(trial, PROGRAM_TRACED, &trial->traced, err);
}

static int run_valgrind(void *data, struct error *err)
{
    struct trial *trial = data;

    if (!trial->build.toolchain->valgrind)
        return 0;
    int result = memory_pass_sweep(&trial->valgrind, err);
    if (result == 0 && faults_find(&trial->valgrind.suspects, FINDING_UNINITIALISED))
        result = prepare_for_unset_value(trial, err);
    return memory_pass_finish(&trial->valgrind, result, err);
}

static int run_sanitizers(struct trial *trial, struct error *err)
{
    if (trial_build_once(trial, PROGRAM_SANITIZED, &trial->sanitized, err) < 0)
        return -1;
    if (trial->sanitizers.program->end != BUILD_DONE)
        return 0;
    return memory_pass_finish(&trial->sanitizers, memory_pass_sweep(&trial->sanitizers, err), err);
}

int trial_run_functions(struct trial *trial, struct error *err)
{
    if (trial->functions.program ||
        (trial->options->status_only && !trial->assignment->function_points))
        return 0;
    /* With no points at stake, a function need not be waited for as long as the cases were. */
    trial->functions = (struct function_pass){
        .assignment = trial->assignment,
        .program = &trial->as_written,
        .limits = trial->assignment->function_points ? full_limits(&trial->as_written)
                                                     : plain_pass_limits_after(&trial->plain)};
    return function_pass_run(&trial->functions, err);
}

struct plain_pass trial_plain_pass(const struct trial *trial, const struct program *program)
{
    return (struct plain_pass){.assignment = trial->assignment,
                               .program = program,
                               .isolate = trial->options->isolate,
                               .stop_at_first_fault = trial->options->status_only};
}

bool trial_faults_explain(const struct trial *trial)
{
    return faults_can_sway_output(&trial->sanitizers.faults) ||
           faults_can_sway_output(&trial->valgrind.faults);
}

/* In a batch, one fault can keep ASan quiet about another at the same place. */
static int follow_up_valgrind(struct trial *trial, struct error *err)
{
    const struct faults *sanitizers = &trial->sanitizers.faults;
    const enum finding_kind kinds[] = {FINDING_OUT_OF_BOUNDS, FINDING_UNDEFINED_BEHAVIOUR};

    for (size_t i = 0; sanitizers->count && i < COUNT_OF(kinds); i++) {
        const struct fault *seen = faults_find(&trial->valgrind.faults, kinds[i]);

        if (seen && !faults_find(sanitizers, kinds[i]) &&
            memory_pass_add_faults_of(&trial->sanitizers, seen->case_index, err) < 0)
            return -1;
    }
    return 0;
}

/* Valgrind's pass takes as long as the rest together, so they take turns and leave it a CPU. */
int trial_run_memory_passes(struct trial *trial, bool with_valgrind, struct error *err)
{
    struct task valgrind = {0};

    trial->valgrind.program = trial->plain.program;
    if (with_valgrind)
        task_start(&valgrind, run_valgrind, trial);
    int result = trial->plain.is_over ? 0 : plain_batch_run(&trial->plain, err);
    if (result == 0)
        result = trial_run_functions(trial, err);
    if (result == 0)
        result = run_sanitizers(trial, err);
    result = task_join(&valgrind, result, err);
    if (result == 0)
        result = memory_pass_settle_doubts(&trial->sanitizers, trial_faults_explain(trial), err);
    if (result == 0 && with_valgrind)
        result = memory_pass_settle_doubts(&trial->valgrind, trial_faults_explain(trial), err);
    return result < 0 ? -1 : follow_up_valgrind(trial, err);
}

enum case_end trial_cut_like(const struct trial *trial)
{
    size_t counts[CASE_END_COUNT] = {0};
    enum case_end commonest = END_CPU_LIMIT;

    for (size_t i = 0; trial->plain.results && i < trial->assignment->suite.count; i++)
        counts[trial->plain.results[i].end] +=
            trial->plain.results[i].end != END_CRASHED || trial->plain.results[i].filled_stack;
    for (int end = END_CRASHED; end < CASE_END_COUNT; end++)
        commonest = counts[end] > counts[commonest] ? (enum case_end)end : commonest;
    return counts[commonest] && !trial->plain.out_of_time ? commonest : END_NOT_RUN;
}

void trial_swap_readings(struct trial *trial)
{
    struct suite *suite = &trial->surveyed.suite;
    struct function_result *functions = trial->functions.results;

    if (!trial->own_cases) {
        trial->own_cases = xcalloc(suite->count, sizeof *suite->cases);
        suite->cases = memcpy(trial->own_cases, suite->cases, suite->count * sizeof *suite->cases);
    }
    assignment_swap_readings(&trial->surveyed);
    for (struct case_result *it = trial->plain.results; it < trial->plain.results + suite->count;
         it++) {
        struct comparison_result own = it->compared;

        it->compared = it->otherwise;
        it->otherwise = own;
    }
    trial->functions.results = trial->functions.otherwise;
    trial->functions.otherwise = functions;
}

struct evidence trial_evidence(const struct trial *trial)
{
    return (struct evidence){.assignment = trial->assignment,
                             .files = trial->build.files,
                             .check_command = trial->options->check_command,
                             .program = trial->unbuilt ? trial->unbuilt : &trial->as_written,
                             .results = trial->unbuilt ? NULL : trial->plain.results,
                             .faults = &trial->faults,
                             .functions = trial->functions.results,
                             .functions_otherwise = trial->functions.otherwise,
                             .finished = trial->counts.finished,
                             .under_valgrind = trial->counts.checked,
                             .cut_like = trial_cut_like(trial),
                             .filling = trial->filling,
                             .varies = trial->varies};
}

void trial_release(struct trial *trial)
{
    answers_release(&trial->surveyed.answers);
    free(trial->own_cases);
    free(trial->faults.items);
    files_release(&trial->expanded);
    function_pass_release(&trial->functions);
    memory_pass_release(&trial->valgrind);
    memory_pass_release(&trial->sanitizers);
    plain_pass_release(&trial->plain);
    program_release(&trial->as_written);
    program_release(&trial->zeroed);
    program_release(&trial->patterned);
    program_release(&trial->traced);
    program_release(&trial->sanitized);
    program_release(&trial->sanitized_patterned);
    program_release(&trial->started);
    program_release(&trial->large);
    program_release(&trial->sanitized_large);
    if (trial->started_build.files)
        build_close(&trial->started_build);
    files_release(&trial->started_files);
    build_close(&trial->build);
}
