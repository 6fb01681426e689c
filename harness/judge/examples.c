#include "judge/examples.h"

#include <stdlib.h>

#include "judge/shrink.h"

/* The first case, and a visible one if any is. One that another reading would excuse is chosen only
 * if most are so, since otherwise the readings are not what is wrong. */
static bool choose_case(const struct trial *trial, size_t reading, enum match match, bool hidden,
                        size_t *chosen)
{
    const struct suite *suite = &trial->assignment->suite;
    size_t counts[2] = {0, 0}, first[2] = {0, 0};

    for (size_t i = suite->count; i--;) {
        const struct case_result *result = &trial->plain.results[i];
        bool excused = false;

        if (suite->cases[i].hidden != hidden || result->end != END_EXITED ||
            result->compared[reading].match != match)
            continue;
        for (size_t other = 0; other < MAX_READINGS; other++)
            excused |= result->compared[other].match > match;
        counts[excused]++;
        first[excused] = i;
    }
    *chosen = first[counts[true] > counts[false]];
    return counts[true] + counts[false] > 0;
}

static int gather_output(const struct trial *trial, size_t reading, enum match match,
                         struct example *example, struct error *err)
{
    size_t index;

    if (!choose_case(trial, reading, match, false, &index) &&
        !choose_case(trial, reading, match, true, &index))
        return 0;
    return shrink_case(&trial->plain, index, reading, example, err);
}

/* The sanitized build can tell where the program was, which the plain one cannot. */
static int find_place(const struct trial *trial, struct example *example, struct error *err)
{
    const struct case_result *result = &trial->plain.results[example->case_index];
    struct faults faults = {0};

    if (result->end == END_MEMORY_LIMIT)
        return 0;
    int status =
        memory_pass_examine(&trial->sanitizers, &example->test.input, result, false, &faults, err);
    for (size_t i = 0; i < faults.count; i++) {
        example->has_fault = true;
        example->fault = faults.items[i];
        /* An overflow on the way is not where it ended. */
        if (example->fault.type != FAULT_OVERFLOW && example->fault.type != FAULT_MISALIGNED)
            break;
    }
    faults_release(&faults);
    return status == 0 && example->has_fault ? fault_locate(&trial->sanitized, &example->fault, err)
                                             : status;
}

static int gather_endings(const struct trial *trial, size_t reading, struct examples *examples,
                          struct error *err)
{
    /* Visible cases come before hidden ones, so the first is visible if any is. */
    for (size_t i = 0; i < trial->assignment->suite.count; i++) {
        enum case_end end = trial->plain.results[i].end;
        struct example *example = &examples->endings[end];

        if (end >= END_CRASHED && !example->test.name &&
            (shrink_case(&trial->plain, i, reading, example, err) < 0 ||
             find_place(trial, example, err) < 0))
            return -1;
    }
    return 0;
}

int examples_gather(const struct trial *trial, size_t reading, struct examples *examples,
                    struct error *err)
{
    for (size_t i = 0; i < trial->faults.count; i++) {
        const struct fault *fault = &trial->faults.items[i];

        *APPEND(examples->of_faults, examples->fault_count) = (struct example){
            .case_index = fault->case_index,
            .test = test_case_copy(&trial->assignment->suite.cases[fault->case_index]),
            .has_fault = true,
            .fault = *fault};
    }
    if (trial->options->status_only)
        return 0;
    if (gather_output(trial, reading, MATCH_NONE, &examples->wrong_answer, err) < 0 ||
        gather_output(trial, reading, MATCH_ANSWER, &examples->wrong_text, err) < 0)
        return -1;
    return gather_endings(trial, reading, examples, err);
}

static void example_release(struct example *example)
{
    test_case_release(&example->test);
    outcome_release(&example->outcome);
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
    *examples = (struct examples){0};
}
