/* Cases that exited, and printed something other than what was expected. */
#include "explain/explain.h"

#include <stdlib.h>

#include "base/text.h"
#include "judge/shrink.h"

static const struct case_result *result_of(const struct explainer *explainer, size_t index)
{
    return &explainer->trial->plain.results[index];
}

static bool matches(const struct explainer *explainer, size_t index, enum match match)
{
    const struct case_result *result = result_of(explainer, index);

    return result->end == END_EXITED && result->match[explainer->reading] == match;
}

static size_t count_matching(const struct explainer *explainer, enum match match)
{
    size_t count = 0;

    for (size_t i = 0; i < explainer->trial->assignment->suite.count; i++)
        count += matches(explainer, i, match);
    return count;
}

/* The first visible case. One that another reading would excuse is chosen only if most are so,
 * since otherwise the readings are not what is wrong. */
static bool choose_case(const struct explainer *explainer, enum match match, size_t *chosen)
{
    const struct suite *suite = &explainer->trial->assignment->suite;
    size_t counts[2] = {0, 0}, first[2] = {0, 0};

    for (size_t i = suite->count; i--;) {
        bool excused = false;

        if (suite->cases[i].hidden || !matches(explainer, i, match))
            continue;
        for (size_t reading = 0; reading < MAX_READINGS; reading++)
            excused |= result_of(explainer, i)->match[reading] < match;
        counts[excused]++;
        first[excused] = i;
    }
    *chosen = first[counts[true] > counts[false]];
    return counts[true] + counts[false] > 0;
}

static struct diagnosis diagnose(const struct explainer *explainer)
{
    const struct assignment *assignment = explainer->trial->assignment;
    struct observation *seen = xcalloc(assignment->suite.count, sizeof *seen);
    struct diagnose_request request = {.observations = seen,
                                       .reading = explainer->reading,
                                       .any_reading = assignment->reading == ANY_READING};
    struct diagnosis diagnosis = {0};

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct case_result *result = result_of(explainer, i);

        if (result->end == END_EXITED && result->output.len == result->output_len)
            seen[request.count++] = (struct observation){
                buf_bytes(&assignment->suite.cases[i].input), buf_bytes(&result->output)};
    }
    request.whole_suite = request.count == assignment->suite.count && request.count > 1;
    if (assignment->exercise->diagnose && request.count)
        assignment->exercise->diagnose(&request, &diagnosis);
    free(seen);
    return diagnosis;
}

/* Returns through `difference` a sentence on the first one, for the caller to free. */
static int show_case(const struct explainer *explainer, size_t index, struct finding *finding,
                     char **difference, struct error *err)
{
    const struct assignment *assignment = explainer->trial->assignment;
    struct specimen specimen = {0};
    int result = shrink_case(&explainer->trial->plain, index, explainer->reading, &specimen, err);

    if (result == 0) {
        struct bytes input = buf_bytes(&specimen.input),
                     output = buf_bytes(&specimen.outcome.output);

        explain_with_input(explainer, index, input, finding);
        *difference = compare_describe(assignment, buf_bytes(&specimen.expected), output, finding);
        if (assignment->exercise->draw && matches(explainer, index, MATCH_NONE))
            assignment->exercise->draw(input, explainer->reading, &output, &finding->view);
    }
    specimen_release(&specimen);
    return result;
}

static char *describe(const struct explainer *explainer, enum match match, size_t count)
{
    tenths penalty = explainer->record->penalty;

    if (match == MATCH_NONE)
        return xasprintf("your output is wrong %s", on_cases(explainer, count).text);
    return xasprintf("the text around your answer is not what the statement asks for, which costs "
                     "%s point%s",
                     tenths_text(penalty).text, penalty == TENTHS_PER_POINT ? "" : "s");
}

/* Takes over the strings of `diagnosis`. */
static int add_finding(const struct explainer *explainer, enum match match,
                       struct diagnosis *diagnosis, struct error *err)
{
    size_t count = count_matching(explainer, match), index = 0;
    struct finding *finding = findings_add(&explainer->record->findings, FINDING_WRONG_OUTPUT,
                                           describe(explainer, match, count));
    bool is_visible = choose_case(explainer, match, &index);
    char *difference = NULL;
    int result = is_visible ? show_case(explainer, index, finding, &difference, err) : 0;
    const char *cause = diagnosis->message    ? diagnosis->message
                        : !is_visible         ? "those cases are hidden"
                        : finding->view.count ? NULL
                                              : difference;

    if (cause)
        replace_string(&finding->message, xasprintf("%s%s %s", finding->message,
                                                    diagnosis->message ? "." : ":", cause));
    finding->count = count;
    finding->diagnosis = diagnosis->id;
    finding->hint = diagnosis->hint;
    if (!finding->hint)
        finding->hint = xstrdup(
            !is_visible ? "Read the statement again for inputs that the visible cases do not cover."
            : match == MATCH_NONE
                ? "Work out the answer for the input shown by hand, then follow your code on it."
                : "Print exactly the text that the statement gives, and nothing else.");
    free(diagnosis->message);
    *diagnosis = (struct diagnosis){0};
    free(difference);
    return result;
}

static void add_notes(const struct explainer *explainer)
{
    const struct suite *suite = &explainer->trial->assignment->suite;
    struct findings *findings = &explainer->record->findings;

    if (count_matching(explainer, MATCH_SPACING))
        findings_add(findings, FINDING_NOTE,
                     xstrdup("your spaces or line breaks differ from the statement's"));
    for (size_t i = 0; i < suite->count; i++) {
        if (result_of(explainer, i)->end == END_EXITED && result_of(explainer, i)->code != 0) {
            findings_add(findings, FINDING_NOTE,
                         xstrdup("your program's exit status is not 0; by custom, `int main` "
                                 "returns 0 when all went well"));
            break;
        }
    }
}

int explain_output(const struct explainer *explainer, struct error *err)
{
    bool wrong = count_matching(explainer, MATCH_NONE);
    bool misworded = count_matching(explainer, MATCH_ANSWER);
    struct diagnosis diagnosis = wrong || misworded ? diagnose(explainer) : (struct diagnosis){0};
    bool *attention = explainer->record->attention;

    attention[ATTENTION_WRONG_FORMAT] = misworded;
    attention[ATTENTION_FAULT_AND_OUTPUT] = explainer->record->failed_cases.count &&
                                            sightings_can_sway_output(&explainer->trial->sightings);
    if ((wrong && add_finding(explainer, MATCH_NONE, &diagnosis, err) < 0) ||
        (misworded && add_finding(explainer, MATCH_ANSWER, &diagnosis, err) < 0))
        return -1;
    add_notes(explainer);
    return 0;
}
