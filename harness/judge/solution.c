#include "judge/solution.h"

#include <stdlib.h>

#include "assignment/generator.h"
#include "base/encoding.h"
#include "base/file.h"
#include "explain/difference.h"
#include "judge/judge.h"

static int read_solution(const struct assignment *assignment, struct submission *solution,
                         struct error *err)
{
    struct buf raw = {0};
    int result =
        file_read(assignment->solution, (size_t)assignment->limits.source_kb * 1024, &raw, err);

    *solution =
        (struct submission){.id = xstrdup("solution"), .path = xstrdup(assignment->solution)};
    encoding_normalise(
        buf_bytes(&raw),
        &files_put(&solution->files, assignment->sources.items[0], bytes_of(""))->contents);
    buf_release(&raw);
    return result;
}

static int check_agreement(const struct assignment *assignment, const struct test_case *test,
                           const struct output *printed, struct error *err)
{
    struct bytes given = buf_bytes(&test->expected[0].text);
    struct findings list = {0};
    struct comparison_result compared;

    if (compare_output(assignment, test, 0, printed, &compared, err) < 0)
        return -1;
    free(compared.message);
    if (compared.match >= MATCH_SPACING)
        return 0;
    struct finding *finding = findings_add(&list, FINDING_WRONG_OUTPUT, NULL);
    finding->message = difference_describe(assignment, given, buf_bytes(&printed->text), finding);
    (void)fail_input(err, "it disagrees with the expected output for '%s': %s",
                     test->path ? test->path : test->name, finding->message);
    findings_release(&list);
    return -1;
}

static int fill_outputs(const struct judge *judge, struct assignment *assignment,
                        const struct files *files, struct error *err)
{
    struct suite *suite = &assignment->suite, printed = {0};

    for (size_t i = 0; i < suite->count; i++)
        suite_add(&printed, suite->cases[i].name, suite->cases[i].group,
                  buf_bytes(&suite->cases[i].input.text));
    int result = judge_record_outputs(judge, files, &printed, err);
    for (size_t i = 0; result == 0 && i < suite->count; i++) {
        struct test_case *test = &suite->cases[i];
        const struct output *output = &printed.cases[i].expected[0];

        if (test->lacks_expected)
            buf_add(&test->expected[0].text, buf_bytes(&output->text));
        else
            result = check_agreement(assignment, test, output, err);
        test->lacks_expected = false;
    }
    suite_release(&printed);
    return result;
}

static char *describe_fault(const struct finding *fault)
{
    struct buf text = {0};

    buf_add_string(&text, finding_kind_name(fault->kind));
    if (fault->place.line)
        buf_printf(&text, " at line %zu", fault->place.line);
    if (fault->case_name)
        buf_printf(&text, " on the case '%s'", fault->case_name);
    buf_printf(&text, ": %s", fault->message);
    return buf_detach(&text);
}

/* The findings decide, since a fault costs no marks where memory is worth none. */
static const struct finding *first_fault(const struct record *record, bool outputs_count)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        enum finding_kind kind = record->findings.items[i].kind;

        if (kind != FINDING_NOTE && (outputs_count || kind != FINDING_WRONG_OUTPUT))
            return &record->findings.items[i];
    }
    return NULL;
}

/* If the outputs could not be made, the solution is still judged, to find the line at fault. */
static int fill_and_prove(const struct judge *judge, struct assignment *assignment,
                          const struct submission *solution, struct error *err)
{
    int result = fill_outputs(judge, assignment, &solution->files, err);
    struct record record;

    if (result < 0 && err->status != EXIT_BAD_INPUT)
        return -1;
    judge_and_score(judge, solution, &record);

    const struct finding *fault = first_fault(&record, result == 0);
    if (fault) {
        char *text = describe_fault(fault);

        result = fail_input(err, "%s", text);
        free(text);
    } else if (result == 0 && record.status == STATUS_GRADER_ERROR) {
        result = fail_grader(err, "%s", record.error);
    } else if (result == 0 && record.status != STATUS_PASSED) {
        result = fail_input(err, "it does not get full marks");
    }
    record_release(&record);
    return result;
}

int solution_complete(struct assignment *assignment, struct error *err)
{
    /* The program is the instructor's own, so it may run where files cannot be protected. */
    static const struct judge_options options = {.allow_unconfined = true};
    struct submission solution = {0};
    struct judge *judge = NULL;
    int result = -1;

    if (!assignment->solution)
        return 0;
    if (read_solution(assignment, &solution, err) < 0 || generator_make_inputs(assignment, err) < 0)
        goto out;
    judge = judge_open(assignment, &options, err);
    if (!judge)
        goto out;
    result = fill_and_prove(judge, assignment, &solution, err);
    if (result < 0 && err->status == EXIT_BAD_INPUT)
        (void)fail_input(err, "the solution '%s' is refused: %s", assignment->solution,
                         err->message);
out:
    judge_close(judge);
    submission_release(&solution);
    return result;
}
