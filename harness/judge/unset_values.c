#include "judge/unset_values.h"

#include "judge/fillings.h"
#include "judge/second_mistake.h"

enum { MOST_STORING_CASES = 16 };

/* Returns 1 if the fault is the filling's doing: with another, its case shows none of that kind.
 * Zeros are believed, unless the case prints the same without them. */
static int is_due_to_filling(struct trial *trial, const struct fault *fault, struct error *err)
{
    bool is_zeroed = trial->filling == FILLING_ZERO;
    struct memory_pass other = {
        .plain = &trial->plain,
        .program = fillings_sanitized(trial, is_zeroed ? FILLING_LARGE : FILLING_ZERO, err)};
    struct outcome outcome = {0};
    struct faults faults = {0};
    int result = other.program ? 0 : -1;

    if (other.program && other.program->end == BUILD_DONE &&
        (result = memory_pass_rerun(&other, fault->case_index, &outcome, &faults, err)) == 0)
        result =
            !faults_find(&faults, fault_kind(fault)) &&
            (!is_zeroed || case_went_alike(&trial->plain.results[fault->case_index], &outcome));
    outcome_release(&outcome);
    faults_release(&faults);
    return result;
}

static int drop_faults_of_filling(struct trial *trial, struct error *err)
{
    struct faults *faults = &trial->sanitizers.faults;
    size_t kept = 0;

    for (size_t i = 0; i < faults->count; i++) {
        int is_false = is_due_to_filling(trial, &faults->items[i], err);

        if (is_false < 0)
            return -1;
        if (!is_false)
            faults->items[kept++] = faults->items[i];
    }
    faults->count = kept;
    return 0;
}

/* Their program was filled with zeros from the start, so it would only do the same again. */
static bool sanitizers_have_seen_all(const struct trial *trial)
{
    return trial->filling == FILLING_ZERO && !trial->sanitizers.faults.count &&
           memory_pass_count(&trial->sanitizers).checked == trial->assignment->suite.count;
}

static int judge_filled(struct trial *trial, const struct fault *unset, struct error *err)
{
    const struct faults *seen = &trial->valgrind.faults;
    bool allocates = trial->as_written.traits.allocates || faults_find(seen, FINDING_LEAK) ||
                     faults_find(seen, FINDING_NOTE);

    if (fillings_judge_zeroed(trial, err) < 0 || fillings_try_others(trial, err) < 0 ||
        !(trial->sanitizers.program = fillings_sanitized(trial, trial->filling, err)))
        return -1;
    if (trial->plain.program == &trial->as_written)
        return 0;

    /* What else Valgrind saw lay on the path that the garbage chose. */
    faults_release(&trial->valgrind.faults);
    if ((allocates || !sanitizers_have_seen_all(trial)) &&
        trial_run_memory_passes(trial, allocates, err) < 0)
        return -1;
    charges_after_filling(&trial->valgrind.faults);
    charges_add(&trial->valgrind.faults, unset);
    return trial->filling == FILLING_NONE ? 0 : drop_faults_of_filling(trial, err);
}

/* Padding holds the filling itself. Any other difference was worked out from an unset value. */
static bool differ_only_by_filling(const struct files *zeroed, const struct files *patterned)
{
    enum { GCC_PATTERN = 0xFE, CLANG_PATTERN = 0xAA };

    for (const struct file *file = zeroed->items; file < zeroed->items + zeroed->count; file++) {
        const struct file *other = files_find(patterned, file->path);

        if (!other || other->contents.len != file->contents.len)
            return false;
        for (size_t at = 0; at < file->contents.len; at++) {
            unsigned char one = (unsigned char)file->contents.data[at];
            unsigned char two = (unsigned char)other->contents.data[at];

            if (one != two && (one || (two != GCC_PATTERN && two != CLANG_PATTERN)))
                return false;
        }
    }
    return true;
}

/* Returns 1 if what the case leaves in its files was worked out from an unset value. */
static int stores_unset_result(struct trial *trial, size_t index, struct error *err)
{
    const struct input *input = &trial->assignment->suite.cases[index].input;
    const struct program *programs[] = {&trial->zeroed, &trial->patterned};
    struct outcome outcomes[COUNT_OF(programs)] = {0};
    int result = trial_build_once(trial, PROGRAM_PATTERNED, &trial->patterned, err);

    for (size_t i = 0; result == 0 && trial->patterned.end == BUILD_DONE && i < 2; i++) {
        struct launch_spec spec = plain_launch(programs[i], true);

        result = session_run_once(&spec, input, full_limits(programs[i]), &outcomes[i], err);
    }
    if (result == 0 && outcomes[1].end == END_EXITED)
        result = !differ_only_by_filling(&outcomes[0].output.files, &outcomes[1].output.files);
    outcome_release(&outcomes[0]);
    outcome_release(&outcomes[1]);
    return result;
}

/* Storing a record with unset bytes in it is no fault. But where files are compared, those bytes
 * must not be left to luck, and a wrong result must not hide among them. */
static int judge_stored(struct trial *trial, struct fault stored, struct error *err)
{
    const struct suite *suite = &trial->assignment->suite;
    size_t tried = 0;
    int result = 0;

    for (size_t i = 0; result == 0 && i < suite->count && tried < MOST_STORING_CASES; i++) {
        if (!suite->cases[i].expected.files.count)
            continue;
        if (!tried++ && fillings_judge_zeroed(trial, err) < 0)
            return -1;
        stored.case_index = i;
        if (trial->filling != FILLING_NONE && trial->plain.results[i].end == END_EXITED)
            result = stores_unset_result(trial, i, err);
    }
    stored.type = FAULT_UNINITIALISED;
    if (result > 0)
        charges_add(&trial->valgrind.faults, &stored);
    return result < 0 ? -1 : 0;
}

int unset_values_judge(struct trial *trial, struct error *err)
{
    const struct fault *stored = &trial->valgrind.stored_unset;
    struct fault unset;
    int found = second_mistake_find(trial, &unset, err);

    if (found < 0)
        return -1;
    if (found)
        return trial->options->status_only ? 0 : judge_filled(trial, &unset, err);
    return stored->type == FAULT_STORED_UNSET ? judge_stored(trial, *stored, err) : 0;
}
