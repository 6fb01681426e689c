#include "judge/second_mistake.h"

#include "judge/fillings.h"
#include "judge/suspects.h"

/* One case under the sanitizers. */
struct sanitized_run {
    size_t index;
    struct outcome outcome;
    struct faults faults;
};

static void run_release(struct sanitized_run *run)
{
    outcome_release(&run->outcome);
    faults_release(&run->faults);
}

static int run_case(struct trial *trial, const struct program *program, size_t index,
                    struct sanitized_run *run, struct error *err)
{
    struct memory_pass pass = {.plain = &trial->plain, .program = program};
    int result = memory_pass_rerun(&pass, index, &run->outcome, &run->faults, err);

    run->index = index;
    faults_locate(program, &run->faults);
    return result;
}

/* Returns 1 if that filling changes what the case prints. What lies beside the arrays is the same
 * in both runs, so no stray read can do that. */
static int filling_shows(struct trial *trial, enum filling filling,
                         const struct sanitized_run *zeroed, struct error *err)
{
    const struct outcome *first = &zeroed->outcome;
    struct sanitized_run other = {0};

    if (!fillings_are_possible(trial))
        return 0;
    const struct program *program = fillings_sanitized(trial, filling, err);
    int result = program ? 0 : -1;
    if (program && program->end == BUILD_DONE &&
        (result = run_case(trial, program, zeroed->index, &other, err)) == 0)
        result = other.outcome.end != first->end ||
                 (first->end == END_EXITED && !bytes_equal(buf_bytes(&other.outcome.output.text),
                                                           buf_bytes(&first->output.text)));
    run_release(&other);
    return result;
}

static bool has_on_line(const struct faults *faults, const struct place *place)
{
    for (size_t i = 0; i < faults->count; i++)
        if (place_same_line(&faults->items[i].place, place))
            return true;
    return false;
}

/* The large filling reaches only plain variables. The pattern reaches elements too, and those are
 * the stray read's own if its line is the one that uses them. */
static int shows_beside(struct trial *trial, const struct fault *unset,
                        const struct sanitized_run *straying, struct error *err)
{
    int result = filling_shows(trial, FILLING_LARGE, straying, err);

    return result || has_on_line(&straying->faults, &unset->place)
               ? result
               : filling_shows(trial, FILLING_PATTERN, straying, err);
}

static bool is_unset_in_case(const struct fault *fault, size_t index)
{
    return fault->type == FAULT_UNINITIALISED && fault->case_index == index;
}

/* Returns 1 if one of the unset values in its case goes once the plain variables have starting
 * values, and moves `unset` to that one. A stray read can land on such a variable, so in a case
 * that `strays`, some unset value must also stay. */
static int find_plain_variable(struct trial *trial, struct fault *unset, bool strays,
                               struct error *err)
{
    const struct faults *before = &trial->valgrind.faults;
    struct memory_pass pass = {&trial->plain, &trial->started, .under_valgrind = true};
    struct outcome outcome = {0};
    struct faults after = {0};
    size_t count = 0;

    for (size_t i = 0; i < before->count; i++)
        count += is_unset_in_case(&before->items[i], unset->case_index);
    if (strays && count < 2)
        return 0;
    int result = fillings_build_started(trial, err);
    if (result < 0 || trial->started.end != BUILD_DONE)
        return result;
    result = memory_pass_rerun(&pass, unset->case_index, &outcome, &after, err);
    bool is_telling = !strays || faults_find(&after, FINDING_UNINITIALISED);
    for (size_t i = 0; result == 0 && is_telling && i < before->count; i++) {
        result = is_unset_in_case(&before->items[i], unset->case_index) &&
                 !has_on_line(&after, &before->items[i].place);
        if (result)
            *unset = before->items[i];
    }
    outcome_release(&outcome);
    faults_release(&after);
    return result;
}

/* UBSan's reports, which have words, do not say which way an access goes. ASan's do, if it sees it.
 */
static bool reads_outside(const struct faults *faults)
{
    bool writes = false;

    for (const struct fault *it = faults->items; it < faults->items + faults->count; it++) {
        if (it->type == FAULT_OVERRUN && !it->words[0] && !it->writes)
            return true;
        writes |= it->writes;
    }
    return !writes;
}

/* Returns 1 if there is such a case, and leaves its run. */
static int find_stray_read(struct trial *trial, struct sanitized_run *run, struct error *err)
{
    const struct faults *faults = &trial->sanitizers.faults;
    int result = 0;

    for (size_t i = 0; result == 0 && i < faults->count; i++)
        if (fault_kind(&faults->items[i]) == FINDING_OUT_OF_BOUNDS &&
            (result = run_case(trial, &trial->sanitized, faults->items[i].case_index, run, err)) ==
                0)
            result = reads_outside(&run->faults);
    return result;
}

/* Returns 1 if it is. `run` is of its case, and is left at one that strays, if any does. */
static int is_own_mistake(struct trial *trial, struct fault *unset, struct sanitized_run *run,
                          struct error *err)
{
    bool strays = charges_yield_garbage(&run->faults);
    int result = strays ? 1 : find_stray_read(trial, run, err);

    if (result <= 0)
        return result < 0 ? -1 : 1;
    result = shows_beside(trial, unset, run, err);
    return result ? result : find_plain_variable(trial, unset, strays, err);
}

/* Of the unset values in its case, one that a stray read does not explain is the one to show. */
static void prefer_another_line(const struct faults *valgrind, const struct faults *strays,
                                struct fault *unset)
{
    for (size_t i = 0; i < valgrind->count && has_on_line(strays, &unset->place); i++)
        if (is_unset_in_case(&valgrind->items[i], unset->case_index))
            *unset = valgrind->items[i];
}

int second_mistake_find(struct trial *trial, struct fault *unset, struct error *err)
{
    const struct faults *faults = &trial->valgrind.faults;
    struct sanitized_run run = {0};
    int result = 0;

    while (result == 0 && faults_find(faults, FINDING_UNINITIALISED)) {
        *unset = *faults_find(faults, FINDING_UNINITIALISED);
        trial->saw_unset = true;
        if (!charges_yield_garbage(&trial->sanitizers.faults))
            result = 1;
        else if ((result = run_case(trial, &trial->sanitized, unset->case_index, &run, err)) == 0)
            result = is_own_mistake(trial, unset, &run, err);
        if (result > 0)
            prefer_another_line(faults, &run.faults, unset);
        if (result == 0)
            result = suspects_drop_unset_values(&trial->valgrind, unset->case_index, err);
    }
    run_release(&run);
    return result;
}
