#include "judge/unset_values.h"

#include "judge/plain_batch.h"
#include "judge/suspects.h"

static bool can_fill(const struct trial *trial)
{
    return trial->build.toolchain->flags[FLAGS_PATTERNED].count > 0;
}

/* Returns 1 if the filling changes what the case prints under the sanitizers. A stray read finds
 * their padding, which no filling reaches, so only a real unset variable can do that. */
static int filling_shows(struct trial *trial, size_t index, const struct outcome *zeroed,
                         struct error *err)
{
    struct memory_pass pass = {.plain = &trial->plain, .program = &trial->other_sanitized};
    struct outcome patterned = {0};
    struct faults faults = {0};

    if (!can_fill(trial))
        return 0;
    int result = trial_build_once(trial, PROGRAM_SANITIZED_PATTERNED, &trial->other_sanitized, err);
    if (result == 0 && trial->other_sanitized.end == BUILD_DONE &&
        (result = memory_pass_rerun(&pass, index, &patterned, &faults, err)) == 0)
        result = patterned.end != zeroed->end ||
                 (zeroed->end == END_EXITED &&
                  !bytes_equal(buf_bytes(&patterned.output.text), buf_bytes(&zeroed->output.text)));
    outcome_release(&patterned);
    faults_release(&faults);
    return result;
}

/* Returns 1 if so. To Valgrind, the memory beside an array is unset too. */
static int is_due_to_another_fault(struct trial *trial, const struct fault *unset,
                                   struct error *err)
{
    struct outcome outcome = {0};
    struct faults faults = {0};

    if (!charges_yield_garbage(&trial->sanitizers.faults))
        return 0;
    int result = memory_pass_rerun(&trial->sanitizers, unset->case_index, &outcome, &faults, err);
    if (result == 0 && charges_yield_garbage(&faults) &&
        (result = filling_shows(trial, unset->case_index, &outcome, err)) >= 0)
        result = !result;
    outcome_release(&outcome);
    faults_release(&faults);
    return result;
}

static void swap_programs(struct program *a, struct program *b)
{
    struct program first = *a;

    *a = *b;
    *b = first;
}

static int try_pattern(struct trial *trial, struct error *err)
{
    struct plain_pass other = trial_plain_pass(trial, &trial->patterned);
    int result = trial_build_once(trial, PROGRAM_PATTERNED, &trial->patterned, err);

    if (result == 0 && trial->patterned.end == BUILD_DONE) {
        plain_pass_prepare(&other);
        result = plain_batch_run(&other, err);
    }
    if (result == 0 && other.results &&
        plain_pass_credit(&other) > plain_pass_credit(&trial->plain)) {
        struct case_result *results = trial->plain.results;

        trial->plain.results = other.results;
        trial->plain.program = other.program;
        trial->plain.out_of_time = other.out_of_time;
        other.results = results;
        trial->filling = FILLING_PATTERN;
        result = trial_build_once(trial, PROGRAM_SANITIZED_PATTERNED, &trial->other_sanitized, err);
        swap_programs(&trial->sanitized, &trial->other_sanitized);
    }
    plain_pass_release(&other);
    return result;
}

/* The pattern is a huge number, no bool, and a string with no end. So a fault stands only if its
 * case shows one of that kind with zeros too. */
static int drop_faults_of_pattern(struct trial *trial, struct error *err)
{
    struct memory_pass zeroed = {.plain = &trial->plain, .program = &trial->other_sanitized};
    struct faults *faults = &trial->sanitizers.faults, again = {0};
    struct outcome outcome = {0};
    size_t kept = 0;
    int result = 0;

    for (size_t i = 0; result == 0 && zeroed.program->end == BUILD_DONE && i < faults->count; i++) {
        result = memory_pass_rerun(&zeroed, faults->items[i].case_index, &outcome, &again, err);
        if (faults_find(&again, fault_kind(&faults->items[i])))
            faults->items[kept++] = faults->items[i];
    }
    faults->count = kept;
    outcome_release(&outcome);
    faults_release(&again);
    return result;
}

/* Their program was filled with zeros from the start, so it would only do the same again. */
static bool sanitizers_have_seen_all(const struct trial *trial)
{
    return trial->filling == FILLING_ZERO && !trial->sanitizers.faults.count &&
           memory_pass_count(&trial->sanitizers).checked == trial->assignment->suite.count;
}

static int judge_filled(struct trial *trial, struct fault unset, struct error *err)
{
    bool allocates = trial->as_written.traits.allocates;

    if (trial_build_once(trial, PROGRAM_ZEROED, &trial->zeroed, err) < 0)
        return -1;
    if (trial->zeroed.end != BUILD_DONE)
        return 0;
    plain_pass_release(&trial->plain);
    trial->plain = trial_plain_pass(trial, &trial->zeroed);
    trial->filling = can_fill(trial) ? FILLING_ZERO : FILLING_NONE;
    plain_pass_prepare(&trial->plain);
    if (plain_batch_run(&trial->plain, err) < 0 ||
        (can_fill(trial) && !plain_pass_is_flawless(&trial->plain) && try_pattern(trial, err) < 0))
        return -1;

    /* What else Valgrind saw lay on the path that the garbage chose. */
    faults_release(&trial->valgrind.faults);
    if ((allocates || !sanitizers_have_seen_all(trial)) &&
        trial_run_memory_passes(trial, allocates, err) < 0)
        return -1;
    charges_after_filling(&trial->valgrind.faults);
    charges_add(&trial->valgrind.faults, &unset);
    return trial->filling == FILLING_PATTERN ? drop_faults_of_pattern(trial, err) : 0;
}

int unset_values_prepare(struct trial *trial, struct error *err)
{
    if (trial->options->status_only)
        return 0;
    if (trial_build_once(trial, PROGRAM_ZEROED, &trial->zeroed, err) < 0)
        return -1;
    return trial_build_once(trial, PROGRAM_TRACED, &trial->traced, err);
}

int unset_values_judge(struct trial *trial, struct error *err)
{
    for (const struct fault *unset;
         (unset = faults_find(&trial->valgrind.faults, FINDING_UNINITIALISED));) {
        int is_false = is_due_to_another_fault(trial, unset, err);

        if (is_false == 0)
            return trial->options->status_only ? 0 : judge_filled(trial, *unset, err);
        if (is_false < 0 || suspects_drop_fault(&trial->valgrind, unset, err) < 0)
            return -1;
    }
    return 0;
}
