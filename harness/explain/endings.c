/* Cases that crashed, reached a limit or were not run. */
#include "explain/explain.h"

#include <stdlib.h>

#include "base/text.h"
#include "judge/shrink.h"

enum { LONGEST_OUTPUT = 400 };

struct wording {
    const char *cause, *hint;
};

static struct wording crash_wording(int signal_number, const struct fault *fault,
                                    struct bytes errors)
{
    static const char check_indexes[] = "Check each array index and pointer on that line, and that "
                                        "every number given to scanf has an &.";

    if (fault && fault->type == FAULT_STACK_EXHAUSTED)
        return (struct wording){"it ran out of stack (the limit is 8 MB)",
                                "Check that a function that calls itself always stops, and that no "
                                "local array is huge."};
    if (fault && fault->type == FAULT_NULL_POINTER)
        return (struct wording){"it used a NULL pointer (segmentation fault)", check_indexes};
    if (fault && (fault->type == FAULT_BAD_INDEX || fault->type == FAULT_OVERRUN))
        return (struct wording){"it went outside an array", check_indexes};
    if (signal_number == SIGFPE)
        return (struct wording){"it divided by zero",
                                "Make sure that the number after each / and % cannot be 0."};
    if (signal_number == SIGSEGV || signal_number == SIGBUS)
        return (struct wording){"it used memory that is not its own (segmentation fault)",
                                check_indexes};
    if (signal_number == SIGABRT && bytes_find(errors, "Assertion"))
        return (struct wording){"an assert failed",
                                "Find out why the condition is false on the input shown."};
    if (signal_number == SIGABRT)
        return (struct wording){"it was aborted",
                                "Look for a call of abort, a wrong call of free, or a write past "
                                "the end of an array."};
    return (struct wording){
        strsignal(signal_number),
        "Run your program on the input shown, and find the last line it reaches."};
}

static struct finding *add_limit(const struct explainer *explainer, enum case_end end, size_t count)
{
    const struct limits *limits = &explainer->trial->assignment->limits;
    struct findings *findings = &explainer->record->findings;
    struct case_phrase where = on_cases(explainer, count);
    struct finding *finding;

    if (end == END_CPU_LIMIT) {
        finding = findings_add(findings, FINDING_TIMEOUT,
                               xasprintf("your program did not finish %s: it was still running at "
                                         "the time limit (%g s of CPU time)",
                                         where.text, limits->cpu_ms / 1000.0));
        finding->hint = xstrdup("Look for a loop whose condition never becomes false. One that "
                                "reads input must also stop at the end of the input.");
    } else if (end == END_WALL_LIMIT) {
        finding = findings_add(findings, FINDING_TIMEOUT,
                               xasprintf("your program did not finish %s: it slept or waited past "
                                         "the time limit (%g s of wall-clock time)",
                                         where.text, limits->wall_ms / 1000.0));
        finding->hint = xstrdup("Take out any call that sleeps, pauses or waits.");
    } else if (end == END_OUTPUT_LIMIT) {
        finding = findings_add(findings, FINDING_OUTPUT_LIMIT,
                               xasprintf("your program printed too much %s: the output limit is %u "
                                         "KB for each stream or file, and %d files",
                                         where.text, limits->output_kb, SESSION_MOST_FILES));
        finding->hint = xstrdup("Look for a loop that prints and never ends.");
    } else {
        finding = findings_add(findings, FINDING_MEMORY_LIMIT,
                               xasprintf("your program asked for too much memory %s: the memory "
                                         "limit is %u MB",
                                         where.text, limits->memory_mb));
        finding->hint = xstrdup("Check the size given to malloc, and look for a loop that "
                                "allocates and never ends.");
    }
    return finding;
}

/* The sanitized build can tell where the program was, which the plain one cannot. */
static int find_place(const struct explainer *explainer, struct bytes input,
                      const struct case_result *result, struct faults *faults, struct error *err)
{
    const struct trial *trial = explainer->trial;

    if (result->end == END_MEMORY_LIMIT)
        return 0;
    if (memory_pass_examine(&trial->sanitizers, input, result, false, faults, err) < 0)
        return -1;
    /* An overflow on the way is not where it ended. */
    for (size_t i = 1; i < faults->count && (faults->items[0].type == FAULT_OVERFLOW ||
                                             faults->items[0].type == FAULT_MISALIGNED);
         i++)
        faults->items[0] = faults->items[i];
    return faults->count ? fault_locate(&trial->sanitized, &faults->items[0], err) : 0;
}

static void add_finding(const struct explainer *explainer, size_t index, size_t count,
                        const struct specimen *specimen, const struct fault *fault)
{
    const struct assignment *assignment = explainer->trial->assignment;
    const struct case_result *result = &explainer->trial->plain.results[index];
    struct bytes input = buf_bytes(&specimen->input), errors = buf_bytes(&specimen->outcome.errors);
    struct finding *finding;

    if (result->end == END_CRASHED) {
        struct wording wording = crash_wording(result->code, fault, errors);

        finding = findings_add(&explainer->record->findings, FINDING_CRASH,
                               xasprintf("your program crashed %s: %s",
                                         on_cases(explainer, count).text, wording.cause));
        finding->hint = xstrdup(wording.hint);
        if (errors.len)
            finding->detail = text_printable(bytes_trim(bytes_slice(errors, 0, LONGEST_OUTPUT)));
    } else {
        finding = add_limit(explainer, result->end, count);
    }
    finding->count = count;
    finding->line = fault ? fault->line : 0;
    if (assignment->suite.cases[index].hidden)
        return;
    explain_with_input(explainer, index, input, finding);
    if (result->end == END_OUTPUT_LIMIT && specimen->outcome.output.len)
        finding->detail = text_printable(
            bytes_slice(buf_bytes(&specimen->outcome.output), 0, LONGEST_OUTPUT / 2));
    if (assignment->exercise->draw)
        assignment->exercise->draw(input, explainer->reading, NULL, &finding->view);
}

static int explain_ending(const struct explainer *explainer, size_t index, size_t count,
                          struct error *err)
{
    const struct plain_pass *plain = &explainer->trial->plain;
    const struct test_case *test = &plain->assignment->suite.cases[index];
    struct specimen specimen = {0};
    struct faults faults = {0};
    int result = test->hidden ? 0 : shrink_case(plain, index, explainer->reading, &specimen, err);

    if (result == 0)
        result = find_place(explainer, buf_bytes(test->hidden ? &test->input : &specimen.input),
                            &plain->results[index], &faults, err);
    if (result == 0)
        add_finding(explainer, index, count, &specimen, faults.count ? &faults.items[0] : NULL);
    specimen_release(&specimen);
    return result;
}

static void explain_not_run(const struct explainer *explainer, size_t count)
{
    const struct plain_pass *plain = &explainer->trial->plain;
    struct findings *findings = &explainer->record->findings;

    if (plain->out_of_time)
        findings_add(findings, FINDING_TIMEOUT,
                     xasprintf("your program used up the time limit for all the cases together "
                               "(%u s of CPU time), so the last %zu were not run",
                               plain->assignment->limits.total_seconds, count))
            ->hint = xstrdup("Look for a loop that runs far more often than it needs to.");
    else
        findings_add(
            findings, FINDING_NOTE,
            xasprintf("so many cases did not finish that %zu more were not run; they count "
                      "as failed",
                      count));
}

int explain_endings(const struct explainer *explainer, struct error *err)
{
    const struct plain_pass *plain = &explainer->trial->plain;
    size_t counts[CASE_END_COUNT] = {0}, first[CASE_END_COUNT] = {0};

    /* Visible cases come before hidden ones, so the first is visible if any is. */
    for (size_t i = plain->assignment->suite.count; i--;) {
        counts[plain->results[i].end]++;
        first[plain->results[i].end] = i;
    }
    for (int end = END_CRASHED; end < CASE_END_COUNT; end++)
        if (counts[end] && explain_ending(explainer, first[end], counts[end], err) < 0)
            return -1;
    if (counts[END_NOT_RUN])
        explain_not_run(explainer, counts[END_NOT_RUN]);
    return 0;
}
