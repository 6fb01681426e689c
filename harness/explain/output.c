/* Cases that exited, and printed something other than what was expected. */
#include "explain/explain.h"

#include <stdlib.h>

#include "explain/difference.h"

static bool matches(const struct evidence *evidence, size_t index, enum match match)
{
    const struct case_result *result = &evidence->results[index];

    return result->end == END_EXITED && result->compared[evidence->reading].match == match;
}

static size_t count_matching(const struct evidence *evidence, enum match match)
{
    size_t count = 0;

    for (size_t i = 0; i < evidence->assignment->suite.count; i++)
        count += matches(evidence, i, match);
    return count;
}

static struct diagnosis diagnose(const struct evidence *evidence)
{
    const struct assignment *assignment = evidence->assignment;
    struct observation *seen = xcalloc(assignment->suite.count, sizeof *seen);
    struct diagnose_request request = {.observations = seen,
                                       .reading = evidence->reading,
                                       .any_reading = assignment->reading == ANY_READING};
    struct diagnosis diagnosis = {0};

    for (size_t i = 0; i < assignment->suite.count; i++) {
        const struct case_result *result = &evidence->results[i];

        if (result->end == END_EXITED && result->output.len == result->output_len)
            seen[request.count++] = (struct observation){
                buf_bytes(&assignment->suite.cases[i].input.text), buf_bytes(&result->output)};
    }
    request.whole_suite = request.count == assignment->suite.count && request.count > 1;
    if (assignment->exercise->diagnose && request.count)
        assignment->exercise->diagnose(&request, &diagnosis);
    free(seen);
    return diagnosis;
}

/* Takes over the strings of `diagnosis`. */
static void add_finding(const struct evidence *evidence, enum match match,
                        const struct example *example, struct diagnosis *diagnosis,
                        struct findings *findings)
{
    const struct assignment *assignment = evidence->assignment;
    struct bytes output = buf_bytes(&example->outcome.output.text);
    size_t count = count_matching(evidence, match);
    struct finding *finding = findings_add(
        findings, FINDING_WRONG_OUTPUT,
        match == MATCH_NONE
            ? xasprintf("your output is wrong %s", on_cases(evidence, count).text)
            : xstrdup("the text around your answer is not what the statement asks for"));

    if (diagnosis->message)
        replace_string(&finding->message,
                       xasprintf("%s. %s", finding->message, diagnosis->message));
    finding->count = count;
    finding->only_text = match == MATCH_ANSWER;
    finding->diagnosis = diagnosis->id;
    finding->hint = diagnosis->hint;
    if (!finding->hint)
        finding->hint = xstrdup(
            example->test.hidden
                ? "Read the statement again for inputs that the visible cases do not cover."
            : match == MATCH_NONE
                ? "Work out the answer for the input shown by hand, then follow your code on it."
                : "Print exactly the text that the statement gives, and nothing else.");
    explain_with_example(evidence, example, diagnosis->message ? "" : ": those cases are hidden",
                         finding);

    char *difference = difference_describe(
        assignment, buf_bytes(&example->test.expected[evidence->reading].text), output, finding);
    if (assignment->exercise->draw && match == MATCH_NONE)
        assignment->exercise->draw(buf_bytes(&example->test.input.text), evidence->reading, &output,
                                   &finding->view);
    if (!diagnosis->message && !finding->view.count)
        replace_string(&finding->message, xasprintf("%s: %s", finding->message, difference));
    free(diagnosis->message);
    *diagnosis = (struct diagnosis){0};
    free(difference);
}

static void add_notes(const struct evidence *evidence, struct findings *findings)
{
    const struct suite *suite = &evidence->assignment->suite;

    if (count_matching(evidence, MATCH_SPACING))
        findings_add(findings, FINDING_NOTE,
                     xstrdup("your spaces or line breaks differ from the statement's"));
    for (size_t i = 0; i < suite->count; i++) {
        if (evidence->results[i].end == END_EXITED && evidence->results[i].status != 0) {
            findings_add(findings, FINDING_NOTE,
                         xstrdup("your program's exit status is not 0; by custom, `int main` "
                                 "returns 0 when all went well"));
            break;
        }
    }
}

void explain_output(const struct evidence *evidence, struct reading_result *result)
{
    const struct examples *examples = &evidence->examples;
    bool wrong = examples->wrong_answer.test.name, misworded = examples->wrong_text.test.name;
    struct diagnosis diagnosis = wrong || misworded ? diagnose(evidence) : (struct diagnosis){0};

    result->attention[ATTENTION_WRONG_FORMAT] = misworded;
    result->attention[ATTENTION_FAULT_AND_OUTPUT] =
        result->failure_count > count_matching(evidence, MATCH_ANSWER) &&
        faults_can_sway_output(evidence->faults);
    if (wrong)
        add_finding(evidence, MATCH_NONE, &examples->wrong_answer, &diagnosis, &result->findings);
    if (misworded)
        add_finding(evidence, MATCH_ANSWER, &examples->wrong_text, &diagnosis, &result->findings);
    add_notes(evidence, &result->findings);
}
