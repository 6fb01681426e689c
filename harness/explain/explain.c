#include "explain/explain.h"

#include <stdlib.h>

#include "base/text.h"
#include "explain/compiler/advice.h"
#include "explain/parts.h"
#include "explain/rerun.h"
#include "explain/scratch_names.h"
#include "model/unit_case.h"
#include "sandbox/tool.h"

static bool advise(const struct evidence *evidence, const struct buf *messages, bool failed,
                   struct findings *findings)
{
    return compiler_advise(&(struct compiler_output){evidence->files, evidence->assignment,
                                                     buf_bytes(messages), failed},
                           findings);
}

static void explain_build(const struct evidence *evidence, struct reading_result *result)
{
    const struct assignment *assignment = evidence->assignment;
    const struct program *program = evidence->program;
    struct findings *findings = &result->findings;
    bool failed = program->end == BUILD_REJECTED || program->end == BUILD_UNLINKED;
    static const char bomb_hint[] = "Look for a macro or an #include that expands without end, or "
                                    "a huge array with an initialiser.";

    if (program->end == BUILD_TOO_SLOW)
        explain_add(findings, FINDING_COMPILE_ERROR, bomb_hint,
                    "compiling took longer than the time limit of %u seconds",
                    assignment->limits.compile_seconds);
    else if (program->end == BUILD_TOO_LARGE)
        explain_add(findings, FINDING_COMPILE_ERROR, bomb_hint,
                    "compiling went past the limit of %d MB of memory, or of %d MB for a file",
                    TOOL_MEMORY_MB, TOOL_FILE_MB);
    else
        result->attention[ATTENTION_NOT_PORTABLE] =
            advise(evidence, &program->messages, failed, findings);
    if (program->end == BUILD_UNLINKED && assignment->tests.count && assignment->suite.count == 1 &&
        !is_unit_case(assignment->suite.cases) &&
        bytes_find(buf_bytes(&program->messages), "reference to `main'"))
        replace_string(&findings->items->hint,
                       xstrdup("Unit tests read no input. To try one, write a `main` that reads it "
                               "and calls your functions."));
    if (program->end == BUILD_STATIC_LIMIT)
        explain_add(findings, FINDING_MEMORY_LIMIT,
                    "Make your largest array no larger than the problem needs.",
                    "your global and static variables take %zu MB, and the memory limit is %u MB, "
                    "so no case was run",
                    program->traits.static_bytes >> 20, assignment->limits.memory_mb);
}

/* The note goes on the line that the compiler first refused. */
static void explain_dialect(const struct evidence *evidence, struct findings *findings)
{
    const struct program *program = evidence->program;
    struct findings refused = {0};

    if (!program->uses_c23 && !program->reuses_library_name)
        return;
    struct finding *note = explain_add(
        findings, FINDING_NOTE, NULL,
        program->uses_c23
            ? "your program uses C23; that is accepted, but an older compiler may refuse it"
            : "your program uses a name that the GNU C library also has; that is accepted, but "
              "another compiler may refuse it");
    advise(evidence, &program->c17_messages, true, &refused);
    note->place = refused.items->place;
    findings_release(&refused);
}

static void explain_unbuilt_tests(const struct evidence *evidence, struct findings *findings)
{
    size_t first = findings->count;

    if (evidence->program->tests_messages.len)
        advise(evidence, &evidence->program->tests_messages, true, findings);
    for (size_t i = first; i < findings->count; i++)
        if (findings->items[i].kind == FINDING_COMPILE_ERROR)
            replace_printf(&findings->items[i].message, "the unit tests cannot be built: %s",
                           findings->items[i].message);
}

static void explain_coverage(const struct evidence *evidence, struct findings *findings)
{
    if (!evidence->program->build->toolchain->valgrind)
        explain_add(
            findings, FINDING_NOTE, NULL,
            "Valgrind is not installed, so uninitialised values and leaks went unchecked; %s",
            rerun_is_by_make(evidence) ? "run `make setup`" : INSTALL_VALGRIND);
    else if (evidence->under_valgrind < evidence->finished)
        explain_add(findings, FINDING_NOTE, NULL,
                    "Valgrind checked only %zu of the %zu cases that finished: the rest would have "
                    "taken too long, or did not finish under it",
                    evidence->under_valgrind, evidence->finished);
    if (evidence->varies)
        explain_add(findings, FINDING_NOTE, NULL,
                    "your program did not behave the same each time that it was given the same "
                    "input; check that every function returns a value, and that each printf has "
                    "the arguments that its format needs");
}

/* Only the student can say whether it is right. */
static void explain_unjudged_output(const struct case_result *ran, struct findings *findings)
{
    struct finding *note = explain_add(
        findings, FINDING_NOTE, "Work out the right output by hand, and compare the two.",
        "the right output for this input is not known here; your program ended with status %d%s",
        ran->status, ran->output.len ? "" : ", and printed nothing");

    note->detail = ran->output.len ? text_printable(buf_bytes(&ran->output)) : NULL;
    if (note->detail)
        replace_printf(&note->detail, "It printed:\n%s", note->detail);
}

static void finish_finding(const struct evidence *evidence, struct finding *finding)
{
    struct bytes line = explain_source_line(evidence, &finding->place);

    if (line.len && !finding->source_line)
        finding->source_line = place_line_text(line);
    scratch_names_hide(&finding->message);
    scratch_names_hide(&finding->detail);
    if (finding->public_form)
        finish_finding(evidence, finding->public_form);
}

static bool has_every_answer(const struct evidence *evidence)
{
    for (size_t i = 0; evidence->results && i < evidence->assignment->suite.count; i++)
        if (evidence->results[i].compared.match == MATCH_NONE)
            return false;
    return evidence->results != NULL;
}

void explain_evidence(const struct evidence *evidence, struct reading_result *result)
{
    const struct assignment *assignment = evidence->assignment;
    struct findings *findings = &result->findings;
    bool output_leads = false;

    if (evidence->results && evidence->results->end == END_EXITED &&
        assignment_lacks_answer(assignment))
        explain_unjudged_output(evidence->results, findings);
    explain_build(evidence, result);
    if (evidence->results) {
        explain_dialect(evidence, findings);
        explain_unbuilt_tests(evidence, findings);
        explain_memory(evidence, findings);
        output_leads = explain_output(evidence, result);
        explain_endings(evidence, findings);
        explain_refusals(evidence, findings);
        explain_functions(evidence, findings);
        explain_coverage(evidence, findings);
    }
    if (assignment->accepts_either && assignment->reading > 0 && has_every_answer(evidence))
        explain_add(findings, FINDING_NOTE, NULL,
                    "your program follows the reading in which %s; that is accepted",
                    assignment->exercise->reading_summaries[assignment->reading]);
    explain_lead(evidence, output_leads, findings);
    for (size_t i = 0; i < findings->count; i++)
        finish_finding(evidence, &findings->items[i]);
}

void explain_unusable(const struct assignment *assignment, const struct submission *submission,
                      struct reading_result *result)
{
    const char *problem = submission->problem ? submission->problem : "nothing was handed in";
    char *names = strlist_join(&assignment->sources, ", ");
    bool is_one = assignment->sources.count == 1 && !strpbrk(names, "*?[");

    findings_add(&result->findings,
                 submission->state == SUBMISSION_MISSING ? FINDING_NOTE : FINDING_COMPILE_ERROR,
                 text_printable(bytes_of(problem)))
        ->hint = xasprintf(is_one ? "Hand in your program as a plain text file named %s."
                                  : "Hand in all of these together, as plain text: %s.",
                           names);
    free(names);
}
