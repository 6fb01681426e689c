#include "diagnose/examples.h"

#include <stdlib.h>

#include "diagnose/look.h"
#include "diagnose/shrink.h"

static const size_t no_case = SIZE_MAX;

/* A visible case before a hidden one, then the smaller. An exercise that can shrink an input starts
 * from the first, since it puts its plainest cases first. */
static size_t better_of(const struct assignment *assignment, size_t earlier, size_t later)
{
    const struct test_case *cases = assignment->suite.cases;

    if (earlier == no_case || cases[earlier].hidden != cases[later].hidden)
        return earlier == no_case || cases[earlier].hidden ? later : earlier;
    return can_shrink_inputs(assignment) || case_size(&cases[earlier]) <= case_size(&cases[later])
               ? earlier
               : later;
}

static struct diagnosis diagnose(const struct trial *trial)
{
    const struct assignment *assignment = trial->assignment;
    struct observation *seen = xcalloc(assignment->suite.count, sizeof *seen);
    struct diagnose_request request = {.observations = seen,
                                       .reading = assignment->reading,
                                       .any_reading = assignment->accepts_either,
                                       .has_fault = faults_can_sway_output(&trial->faults)};
    struct diagnosis diagnosis = {0};

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct case_result *result = &trial->plain.results[i];

        if (result->end == END_EXITED && result->output.len == result->output_len)
            seen[request.count++] = (struct observation){
                buf_bytes(&assignment->suite.cases[i].input.text), buf_bytes(&result->output)};
    }
    request.whole_suite = request.count == assignment->suite.count && request.count > 1;
    if (request.count)
        assignment->exercise->diagnose(&request, &diagnosis);
    free(seen);
    return diagnosis;
}

/* One that another reading would excuse is chosen only if most are so, since otherwise the readings
 * are not what is wrong. */
static size_t choose_case(const struct trial *trial, enum match match, const char *mistake,
                          bool hidden)
{
    const struct suite *suite = &trial->assignment->suite;
    size_t counts[2] = {0, 0}, best[2] = {no_case, no_case};

    for (size_t i = 0; i < suite->count; i++) {
        const struct case_result *result = &trial->plain.results[i];
        bool excused = result->otherwise.match > match;

        if (suite->cases[i].hidden != hidden || result->end != END_EXITED ||
            result->compared.match != match ||
            !shows_mistake(trial->assignment, mistake, &suite->cases[i],
                           buf_bytes(&result->output)))
            continue;
        counts[excused]++;
        best[excused] = better_of(trial->assignment, best[excused], i);
    }
    return best[counts[true] > counts[false]];
}

static void example_release(struct example *example)
{
    test_case_release(&example->test);
    outcome_release(&example->outcome);
    scene_release(&example->scene);
    scene_release(&example->printed.scene);
    scene_release(&example->printed_before.scene);
    steps_release(&example->steps);
    free(example->proof.cause);
    free(example->proof.advice);
    free(example->culprit.name);
    strlist_release(&example->culprit.others);
    strlist_release(&example->unchanged);
}

static int gather_output(struct look *look, enum match match, const char *mistake,
                         struct example *example, struct error *err)
{
    const struct trial *trial = look->trial;
    size_t index = choose_case(trial, match, mistake, false);
    /* Where the answer is drawn, the line that printed it is only the end of a long way. */
    bool wants_line = match != MATCH_NONE || !assignment_explains_answers(trial->assignment);

    if (index == no_case && (index = choose_case(trial, match, NULL, false)) == no_case &&
        (index = choose_case(trial, match, NULL, true)) == no_case)
        return 0;
    if (wants_line)
        look_prepare_steps(look);
    if (shrink_case(&trial->plain, index, mistake, example, err) < 0)
        return -1;
    if (wants_line)
        look_at_output(look, example);
    return 0;
}

static int gather_ending(struct look *look, enum case_end end, struct example *example,
                         struct error *err)
{
    const struct trial *trial = look->trial;
    size_t index = no_case;

    for (size_t i = 0; i < trial->assignment->suite.count; i++)
        if (trial->plain.results[i].end == end)
            index = better_of(trial->assignment, index, i);
    if (index == no_case)
        return 0;
    if (end == END_CPU_LIMIT || end == END_OUTPUT_LIMIT)
        look_prepare(look);
    if (shrink_case(&trial->plain, index, NULL, example, err) < 0)
        return -1;
    look_at_ending(look, example);
    return 0;
}

static bool came_from_sanitizers(const struct trial *trial, const struct fault *fault)
{
    const struct faults *faults = &trial->sanitizers.faults;

    for (size_t i = 0; i < faults->count; i++)
        if (faults->items[i].type == fault->type &&
            place_same_line(&faults->items[i].place, &fault->place))
            return true;
    return false;
}

static int gather_unset_value(struct look *look, struct example *example, struct error *err)
{
    const struct trial *trial = look->trial;
    const struct test_case *test = &trial->assignment->suite.cases[example->case_index];
    const struct program *patterned = &trial->patterned;
    struct program own = {0};
    /* A case written for a purpose is plain enough not to be worth another build. */
    bool shrinks = can_shrink_inputs(trial->assignment) && !test->hidden &&
                   trial->filling != FILLING_NONE && (patterned->path || !test->named);
    int result = 0;

    look_prepare(look);
    if (shrinks && !patterned->path) {
        result = build_program(&trial->build, PROGRAM_PATTERNED, &own, err);
        patterned = &own;
    }
    if (result == 0 && shrinks && patterned->end == BUILD_DONE)
        result = shrink_unset_value(&trial->plain, &trial->zeroed, patterned, example, err);
    program_release(&own);
    if (result < 0)
        return -1;
    look_at_unset_value(look, example);
    if (!example->is_shrunk || example->was_seen_again)
        return 0;
    test_case_release(&example->test);
    example->test = test_case_copy(test);
    example->is_shrunk = false;
    look_at_unset_value(look, example);
    return 0;
}

static int gather_fault(struct look *look, struct example *example, struct error *err)
{
    const struct trial *trial = look->trial;
    /* Then it is not worth another start of Valgrind. */
    bool is_plainest =
        can_shrink_inputs(trial->assignment) && example->case_index == 0 && !example->test.hidden;

    if (example->fault.type == FAULT_UNINITIALISED)
        return gather_unset_value(look, example, err);
    if (!came_from_sanitizers(trial, &example->fault))
        return is_plainest || fault_kind(&example->fault) == FINDING_NOTE
                   ? 0
                   : shrink_fault(&trial->valgrind, example, err);
    if (shrink_fault(&trial->sanitizers, example, err) < 0)
        return -1;
    look_at_fault(look, example);
    return 0;
}

static int gather_all(struct look *look, struct examples *examples, struct error *err)
{
    const struct faults *faults = &look->trial->faults;

    /* Only the first of each kind is shown with its input. */
    for (size_t i = 0; i < faults->count; i++)
        if (faults_find(faults, fault_kind(&faults->items[i])) == &faults->items[i] &&
            gather_fault(look, &examples->of_faults[i], err) < 0)
            return -1;
    if (!plain_pass_is_flawless(&look->trial->plain))
        examples->diagnosis = diagnose(look->trial);
    if (gather_output(look, MATCH_NONE,
                      examples->diagnosis.is_partial ? examples->diagnosis.id : NULL,
                      &examples->wrong_answer, err) < 0 ||
        gather_output(look, MATCH_ANSWER, NULL, &examples->wrong_text, err) < 0)
        return -1;
    for (int end = END_CRASHED; end < CASE_END_COUNT; end++)
        if (gather_ending(look, (enum case_end)end, &examples->endings[end], err) < 0)
            return -1;
    return 0;
}

int examples_gather(const struct trial *trial, struct examples *examples, struct error *err)
{
    struct look look = {.trial = trial};

    for (size_t i = 0; i < trial->faults.count; i++) {
        const struct fault *fault = &trial->faults.items[i];

        *APPEND(examples->of_faults, examples->fault_count) = (struct example){
            .case_index = fault->case_index,
            .test = test_case_copy(&trial->assignment->suite.cases[fault->case_index]),
            .has_fault = true,
            .fault = *fault};
    }
    int result = trial->options->status_only ? 0 : gather_all(&look, examples, err);
    look_release(&look);
    return result;
}

void examples_release(struct examples *examples)
{
    example_release(&examples->wrong_answer);
    example_release(&examples->wrong_text);
    for (int end = 0; end < CASE_END_COUNT; end++)
        example_release(&examples->endings[end]);
    for (size_t i = 0; i < examples->fault_count; i++)
        example_release(&examples->of_faults[i]);
    free(examples->of_faults);
    free(examples->diagnosis.id);
    free(examples->diagnosis.message);
    free(examples->diagnosis.hint);
    *examples = (struct examples){0};
}
