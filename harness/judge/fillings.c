#include "judge/fillings.h"

#include "judge/plain_batch.h"
#include "source/starting_values.h"

enum { MOST_CASES_SAMPLED = 32 };

bool fillings_are_possible(const struct trial *trial)
{
    return trial->build.toolchain->flags[FLAGS_PATTERNED].count > 0;
}

static int build_started_as(struct trial *trial, enum program_kind kind, struct program *program,
                            struct error *err)
{
    struct build *build = &trial->started_build;

    if (!build->files) {
        starting_values_add(trial->build.files, &trial->started_files);
        *build = build_for(trial->assignment, trial->build.toolchain);
        build->files = &trial->started_files;
        if (build_open(build, err) < 0)
            return -1;
    }
    return program->path ? 0 : build_program(build, kind, program, err);
}

int fillings_build_started(struct trial *trial, struct error *err)
{
    return build_started_as(trial, PROGRAM_PLAIN, &trial->started, err);
}

const struct program *fillings_sanitized(struct trial *trial, enum filling filling,
                                         struct error *err)
{
    struct program *program = filling == FILLING_LARGE     ? &trial->sanitized_large
                              : filling == FILLING_PATTERN ? &trial->sanitized_patterned
                                                           : &trial->sanitized;
    enum program_kind kind =
        filling == FILLING_PATTERN ? PROGRAM_SANITIZED_PATTERNED : PROGRAM_SANITIZED;
    int result = filling == FILLING_LARGE ? build_started_as(trial, kind, program, err)
                                          : trial_build_once(trial, kind, program, err);

    return result < 0 ? NULL : program;
}

int fillings_judge_zeroed(struct trial *trial, struct error *err)
{
    if (trial_build_once(trial, PROGRAM_ZEROED, &trial->zeroed, err) < 0)
        return -1;
    if (trial->zeroed.end != BUILD_DONE)
        return 0;
    plain_pass_release(&trial->plain);
    trial->plain = trial_plain_pass(trial, &trial->zeroed);
    trial->filling = fillings_are_possible(trial) ? FILLING_ZERO : FILLING_NONE;
    plain_pass_prepare(&trial->plain);
    return plain_batch_run(&trial->plain, err);
}

/* The whole suite decides. Case by case, a program that answers by an unset value would pass all.
 */
static void keep_if_kinder(struct trial *trial, struct plain_pass *other, enum filling filling)
{
    struct case_result *results = trial->plain.results;

    if (plain_pass_credit(other) <= plain_pass_credit(&trial->plain))
        return;
    trial->plain.results = other->results;
    trial->plain.program = other->program;
    trial->plain.out_of_time = other->out_of_time;
    other->results = results;
    trial->filling = filling;
}

static int try_filled(struct trial *trial, enum filling filling, struct error *err)
{
    struct program *program = filling == FILLING_LARGE ? &trial->large : &trial->patterned;
    struct plain_pass other = trial_plain_pass(trial, program);

    if (plain_pass_is_flawless(&trial->plain))
        return 0;
    int result = filling == FILLING_LARGE
                     ? build_started_as(trial, PROGRAM_ZEROED, program, err)
                     : trial_build_once(trial, PROGRAM_PATTERNED, program, err);
    if (result < 0 || program->end != BUILD_DONE)
        return result;
    plain_pass_prepare(&other);
    result = plain_batch_run(&other, err);
    if (result == 0)
        keep_if_kinder(trial, &other, filling);
    plain_pass_release(&other);
    return result;
}

int fillings_try_others(struct trial *trial, struct error *err)
{
    if (trial->filling == FILLING_NONE)
        return 0;
    return try_filled(trial, FILLING_PATTERN, err) < 0 ? -1 : try_filled(trial, FILLING_LARGE, err);
}

/* One that hangs would take its whole time again. */
static bool could_gain(const struct case_result *result)
{
    return !case_has_passed(result) &&
           (result->end == END_EXITED || (result->end == END_CRASHED && !result->filled_stack));
}

static size_t count_could_gain(const struct trial *trial)
{
    size_t count = 0;

    for (size_t i = 0; i < trial->assignment->suite.count; i++)
        count += could_gain(&trial->plain.results[i]);
    return count;
}

static bool is_better(const struct comparison_result *after, const struct comparison_result *before)
{
    return after->credit > before->credit || after->match > before->match;
}

static bool does_better(const struct case_result *after, const struct case_result *before)
{
    return is_better(&after->compared, &before->compared) ||
           is_better(&after->otherwise, &before->otherwise);
}

/* Returns 1 if `other` does better on one of a spread of the failing cases. Room mends few
 * programs, and a whole suite is slow under the sanitizers. */
static int gains_on_sample(const struct trial *trial, struct plain_pass *other, struct error *err)
{
    const struct suite *suite = &trial->assignment->suite;
    const struct case_result *before = trial->plain.results;
    size_t step = (count_could_gain(trial) - 1) / MOST_CASES_SAMPLED + 1, seen = 0;
    struct launch_spec spec = plain_launch(other->program, other->isolate);
    struct session *session = session_open(&spec, err);
    struct outcome outcome = {0};
    int result = session ? 0 : -1;

    for (size_t i = 0; result == 0 && outcome.end <= END_CRASHED && i < suite->count; i++) {
        if (!could_gain(&before[i]) || seen++ % step)
            continue;
        result = session_run(session, &suite->cases[i].input, full_limits(spec.program), &outcome,
                             err) < 0 ||
                         plain_pass_keep(other, i, &outcome, err) < 0
                     ? -1
                     : does_better(&other->results[i], &before[i]);
    }
    outcome_release(&outcome);
    session_close(session);
    return result;
}

static int try_room_with(struct trial *trial, enum filling filling, int beside, struct error *err)
{
    struct program *roomy = &trial->roomy[filling];
    struct plain_pass other = trial_plain_pass(trial, roomy);

    if (!count_could_gain(trial))
        return 0;
    const struct program *sanitized = fillings_sanitized(
        trial, trial->saw_unset && fillings_are_possible(trial) ? filling : FILLING_ZERO, err);
    if (!sanitized || sanitized->end != BUILD_DONE)
        return sanitized ? 0 : -1;
    *roomy = *sanitized;
    roomy->is_roomy = true;
    roomy->beside_arrays = beside;
    plain_pass_prepare(&other);
    int result = gains_on_sample(trial, &other, err);
    if (result > 0 && (result = plain_pass_run(&other, err)) == 0)
        keep_if_kinder(trial, &other, filling);
    plain_pass_release(&other);
    return result;
}

int fillings_try_room(struct trial *trial, struct error *err)
{
    enum { PATTERN = -0x01010102 }; /* each byte is gcc's 0xFE */

    if (try_room_with(trial, FILLING_ZERO, 0, err) < 0 ||
        try_room_with(trial, FILLING_PATTERN, PATTERN, err) < 0)
        return -1;
    return try_room_with(trial, FILLING_LARGE, LARGE_START, err);
}
