/* Cases that exited, and produced something other than what was expected. */
#include "explain/parts.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/cause.h"
#include "explain/causes/proof_words.h"
#include "explain/difference.h"
#include "model/unit_case.h"
#include "model/unit_protocol.h"

static size_t count_matching(const struct evidence *evidence, enum match match)
{
    size_t count = 0;

    for (size_t i = 0; i < evidence->assignment->suite.count; i++)
        count += case_matches(evidence, i, match);
    return count;
}

/* Text that is missing was printed by no line. Only for a slip of text is the last print the one to
 * see. */
static void point_at_print(const struct example *example, const struct place *known,
                           bool is_of_text, struct finding *finding)
{
    bool stops_early = example->wrong_at >= example->outcome.output.text.len;
    const struct scene *scene =
        stops_early ? &example->printed_before.scene : &example->printed.scene;

    if (known->line || !stops_early || is_of_text)
        finding->place = known->line ? *known : scene->place;
    if (finding->place.line && place_same_line(&finding->place, &scene->place) && !stops_early)
        scene_show(scene, finding);
}

/* A test that reached a stand-in has no function to follow. */
static void hint_at_absent_function(const char *message, struct finding *finding)
{
    const char *calls = strstr(message, UNIT_CALLS);
    const char *name = calls ? calls + strlen(UNIT_CALLS) : "";
    int len = (int)strcspn(name, "(");

    if (strcmp(name + len, UNIT_UNWRITTEN) == 0)
        replace_printf(&finding->hint, "Write the function %.*s(), with just that name.", len,
                       name);
    else if (strcmp(name + len, UNIT_STATIC) == 0)
        replace_printf(&finding->hint, "Take `static` off the function %.*s().", len, name);
}

/* For a case that failed on something other than its text. */
static void add_message_of_case(const struct example *example,
                                const struct comparison_result *compared, struct finding *finding)
{
    static const char *const hints[] = {
        [PART_ERRORS] =
            "Print just the messages that the statement asks for with fprintf(stderr, ...).",
        [PART_FILE] = "Check the file's name, what you write to it, and that you close it.",
        [PART_STATUS] = "Check what main returns, or what exit is given, on this case.",
        [PART_CHECKER] = "Compare your output on this input with what the statement asks for.",
        [PART_TEST] = "Follow the function that this test calls by hand, on the test's values."};
    const char *message = compared->message;
    struct bytes output = buf_bytes(&example->outcome.output.text);
    int first_line = (int)strcspn(message, "\n");

    append_printf(&finding->message, ": %.*s", first_line, message);
    replace_string(&finding->hint, xstrdup(hints[compared->part]));
    if (compared->part == PART_TEST)
        hint_at_absent_function(message, finding);
    if (message[first_line] && message[first_line + 1])
        finding->detail = xstrdup(message + first_line + 1);
    if (compared->part == PART_CHECKER)
        finding->actual = difference_excerpt(output);
    if (!example->proof.cause)
        finding->steps = steps_copy(&example->steps);
    if (compared->part == PART_STATUS)
        finding->place = example->ended;
}

/* The runs of a loop test are named "name-0", "name-1" and so on. */
static struct bytes without_run_number(const char *name)
{
    const char *dash = strrchr(name, '-');

    return dash ? (struct bytes){name, (size_t)(dash - name)} : bytes_of(name);
}

/* Each Check test is about something else, so one example does not stand for them all. */
static void list_other_tests(const struct evidence *evidence, const struct example *example,
                             struct finding *finding)
{
    enum { MOST_LISTED = 8 };
    const struct suite *suite = &evidence->assignment->suite;
    const char *last = example->test.name;

    if (finding->detail)
        return;
    for (size_t i = 0, listed = 0; i < suite->count && listed < MOST_LISTED; i++) {
        const struct comparison_result *compared = &evidence->results[i].compared;
        struct bytes name = without_run_number(suite->cases[i].name);

        if (suite->cases[i].hidden || compared->part != PART_TEST || !compared->message ||
            bytes_equal(name, without_run_number(last)) ||
            bytes_equal(name, without_run_number(example->test.name)))
            continue;
        append_printf(&finding->detail, "%sAlso, %s", listed++ ? "\n" : "", compared->message);
        last = suite->cases[i].name;
    }
}

static const char *general_hint(const struct example *example, enum match match)
{
    if (example->test.hidden)
        return "Read the statement again for inputs that the visible cases do not cover.";
    return match == MATCH_NONE
               ? "Work out the answer for the input shown by hand, then follow your code on it."
               : "Print exactly the text that the statement gives, and nothing else.";
}

static char *opening(const struct evidence *evidence, const struct example *example,
                     enum match match, size_t count)
{
    if (match == MATCH_ANSWER && assignment_finds_answers(evidence->assignment))
        return xstrdup("the text around your answer is not what the statement asks for");
    if (match == MATCH_ANSWER)
        return xasprintf("your answer is right, but its text is wrong %s",
                         on_cases(evidence, count).text);
    return xasprintf(!example->test.hidden &&
                             evidence->results[example->case_index].compared.message
                         ? "your program fails %s"
                         : "your output is wrong %s",
                     on_cases(evidence, count).text);
}

/* Returns how many failing cases are proved to come from what it names. */
static size_t add_cause(const struct evidence *evidence, const struct example *example,
                        enum match match, const char *difference, struct finding *finding)
{
    struct cause cause = cause_find(evidence, example, match, finding->count);
    size_t proved = cause.proved;

    /* A proof says more than any symptom, but a slip of text says what is wrong with the text. */
    if (example->proof.cause && !(example->proof.is_of_text && cause.clause)) {
        point_at_print(example, &(struct place){0}, match == MATCH_ANSWER, finding);
        explain_proof(example, SAID_HOW_OFTEN, finding);
        finding->diagnosis = finding->diagnosis ? finding->diagnosis : xstrdup(cause.id);
        cause_release(&cause);
        return proved;
    }
    if (cause.clause || !finding->view.count)
        append_printf(&finding->message, ": %s", cause.clause ? cause.clause : difference);
    if (cause.other)
        append_printf(&finding->message, "%s %s.",
                      bytes_end_with(bytes_of(finding->message), ".") ? "" : ".", cause.other);
    if (cause.hint)
        replace_string(&finding->hint, xstrdup(cause.hint));
    finding->diagnosis = xstrdup(cause.id);
    point_at_print(example, &cause.place, cause.is_whole, finding);
    explain_proof(example, SAID_MISTAKE, finding);
    if (!finding->proved && !cause.is_whole)
        finding->steps = steps_copy(&example->steps);
    cause_release(&cause);
    return proved;
}

/* The usual way to fail a case that expects an error message is to print it with printf. */
static bool has_errors_in_output(const struct example *example)
{
    const struct output *expected = &example->test.expected;
    const struct output *actual = &example->outcome.output;
    struct bytes rest = bytes_trim(buf_bytes(&expected->errors)), line;

    if (!expected->checks_errors || !bytes_next_line(&rest, &line))
        return false;
    return text_holds_word(buf_bytes(&actual->text), line) &&
           !text_holds_word(buf_bytes(&expected->text), line) &&
           !text_holds_word(buf_bytes(&actual->errors), line);
}

/* Returns as add_cause() does. */
static size_t add_difference(const struct evidence *evidence, const struct example *example,
                             enum match match, bool is_diagnosed, struct finding *finding)
{
    const struct assignment *assignment = evidence->assignment;
    struct bytes output = buf_bytes(&example->outcome.output.text);
    struct buf expected = {0}, actual = {0};
    size_t proved = finding->diagnosis ? finding->count : 0;

    compare_texts_to_show(assignment, &example->test, &example->outcome.output, &expected, &actual);
    char *difference =
        difference_describe(assignment, buf_bytes(&expected), buf_bytes(&actual), finding);
    if (match == MATCH_NONE)
        explain_draw(evidence, example, &output, finding);
    if (has_errors_in_output(example)) {
        append_printf(&finding->message,
                      ": your error message is on standard output, but belongs on standard error");
        replace_string(&finding->hint, xstrdup("Print it with fprintf(stderr, ...), not printf."));
        point_at_print(example, &(struct place){0}, match == MATCH_ANSWER, finding);
    } else if (!is_diagnosed) {
        proved = add_cause(evidence, example, match, difference, finding);
    } else if (match == MATCH_ANSWER) {
        point_at_print(example, &(struct place){0}, match == MATCH_ANSWER, finding);
    }
    free(difference);
    buf_release(&expected);
    buf_release(&actual);
    return proved;
}

/* Returns as add_cause() does. */
static size_t add_finding(const struct evidence *evidence, enum match match,
                          const struct example *example, const struct diagnosis *diagnosis,
                          struct findings *findings)
{
    const struct comparison_result *compared = &evidence->results[example->case_index].compared;
    size_t count = count_matching(evidence, match);
    bool is_diagnosed = diagnosis->message != NULL;
    struct finding *finding =
        findings_add(findings, FINDING_WRONG_OUTPUT, opening(evidence, example, match, count));

    if (is_diagnosed)
        append_printf(&finding->message, ". %s", diagnosis->message);
    finding->count = count;
    finding->only_text = match == MATCH_ANSWER;
    finding->diagnosis = xstrdup(diagnosis->id);
    finding->hint = xstrdup(diagnosis->hint ? diagnosis->hint : general_hint(example, match));
    explain_with_example(evidence, example, is_diagnosed ? "" : ": those cases are hidden",
                         finding);
    size_t proved = 0;
    if (compared->message)
        add_message_of_case(example, compared, finding);
    else
        proved = add_difference(evidence, example, match, is_diagnosed, finding);
    if (!finding->proved)
        explain_proof(example, finding->diagnosis ? SAID_MISTAKE : SAID_SYMPTOM, finding);
    if (!finding->proved && example->passing)
        finding->passing_input = text_printable(buf_bytes(&example->passing->input.text));
    if (match == MATCH_NONE)
        list_other_tests(evidence, example, finding);
    return proved;
}

static void add_notes(const struct evidence *evidence, struct findings *findings)
{
    const struct suite *suite = &evidence->assignment->suite;

    if (count_matching(evidence, MATCH_SPACING))
        explain_add(findings, FINDING_NOTE, NULL,
                    "your spaces or line breaks differ from the statement's");
    for (size_t i = 0; i < suite->count && !evidence->assignment->driver.count; i++) {
        if (evidence->results[i].end == END_EXITED && evidence->results[i].status != 0 &&
            !is_unit_case(&suite->cases[i]) && !suite->cases[i].expected.checks_status) {
            explain_add(findings, FINDING_NOTE, NULL,
                        "your program's exit status is not 0; by custom, `int main` returns 0 when "
                        "all went well");
            break;
        }
    }
}

bool explain_output(const struct evidence *evidence, struct reading_result *result)
{
    const struct examples *examples = &evidence->examples;
    bool wrong = examples->wrong_answer.test.name, misworded = examples->wrong_text.test.name;
    struct findings *findings = &result->findings;
    size_t proved = 0;

    result->attention[ATTENTION_WRONG_FORMAT] = misworded;
    result->attention[ATTENTION_FAULT_AND_OUTPUT] =
        result->failure_count > count_matching(evidence, MATCH_ANSWER) &&
        faults_can_sway_output(evidence->faults);
    if (wrong)
        proved += add_finding(evidence, MATCH_NONE, &examples->wrong_answer, &examples->diagnosis,
                              findings);
    if (misworded)
        proved += add_finding(evidence, MATCH_ANSWER, &examples->wrong_text,
                              wrong ? &(struct diagnosis){0} : &examples->diagnosis, findings);
    add_notes(evidence, findings);
    return proved * 2 > result->failure_count;
}
