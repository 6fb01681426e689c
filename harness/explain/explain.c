#include "explain/explain.h"

#include <stdlib.h>

#include "assignment/export.h"
#include "base/text.h"
#include "explain/compiler_advice.h"
#include "sandbox/tool.h"

enum { LONGEST_INPUT = 2000, LONGEST_INPUT_IN_COMMAND = 400, LONGEST_SOURCE_LINE = 240 };

struct case_phrase on_cases(const struct evidence *evidence, size_t count)
{
    size_t total = evidence->assignment->suite.count;
    struct case_phrase phrase = {"on this input"};
    size_t ran = 0;

    for (size_t i = 0; i < total; i++)
        ran += evidence->results[i].end != END_NOT_RUN;
    if (total > 1 && count == total)
        snprintf(phrase.text, sizeof phrase.text, "on every case");
    else if (total > 1 && count == ran)
        snprintf(phrase.text, sizeof phrase.text, "on every case that was run");
    else if (total > 1)
        snprintf(phrase.text, sizeof phrase.text, "on %zu of %zu cases", count, total);
    return phrase;
}

struct bytes explain_source(const struct evidence *evidence, const struct place *place)
{
    const struct file *file = files_find(evidence->files, place->file);

    return file ? buf_bytes(&file->contents) : bytes_of("");
}

struct bytes explain_source_line(const struct evidence *evidence, const struct place *place)
{
    struct bytes rest = explain_source(evidence, place), line;

    for (size_t number = 1; bytes_next_line(&rest, &line); number++)
        if (number == place->line)
            return line;
    return bytes_of("");
}

static void add_printf_of(struct buf *command, struct bytes input)
{
    struct buf format = {0};

    for (size_t i = 0; i < input.len; i++) {
        char c = input.data[i];

        if (c == '%' || c == '\\')
            buf_add_char(&format, c);
        if (c == '\n')
            buf_add_string(&format, "\\n");
        else
            buf_add_char(&format, c);
    }
    buf_add_string(command, "printf ");
    text_add_shell_word(command, buf_string(&format));
    buf_add_string(command, " | ");
    buf_release(&format);
}

static char *command_for(const struct evidence *evidence, const struct test_case *test,
                         struct bytes input)
{
    const struct assignment *assignment = evidence->assignment;
    const char *start = evidence->check_command;
    /* The input itself needs no seed, which the student may not have. */
    bool spells_input =
        assignment->exercise->expected_output && input.len <= LONGEST_INPUT_IN_COMMAND;
    struct buf command = {0};

    if (!spells_input &&
        (assignment->suite.count == 1 || !assignment_case_is_public(assignment, test)))
        return NULL;
    if (spells_input)
        add_printf_of(&command, input);
    buf_add_string(&command, start ? start : "cgrade check ");
    if (!start)
        text_add_shell_word(&command, assignment->sources.items[0]);
    if (assignment_reading_count(assignment) > 1)
        buf_printf(&command, " --reading %s", assignment->exercise->readings[evidence->reading]);
    buf_add_string(&command, spells_input ? " --input " : " --case ");
    text_add_shell_word(&command, spells_input ? "-" : test->name);

    char *printable = text_printable_line(buf_bytes(&command), SIZE_MAX);
    buf_release(&command);
    return printable;
}

void explain_with_example(const struct evidence *evidence, const struct example *example,
                          const char *if_hidden, struct finding *finding)
{
    const struct test_case *test = &evidence->assignment->suite.cases[example->case_index];
    struct bytes input = buf_bytes(&example->test.input.text);

    if (test->hidden) {
        struct finding *public_form = xcalloc(1, sizeof *public_form);

        *public_form = finding_copy(finding);
        replace_string(&public_form->message, xasprintf("%s%s", finding->message, if_hidden));
        finding->public_form = public_form;
    }
    finding->case_name = text_printable(bytes_of(test->name));
    finding->input = text_printable(bytes_slice(input, 0, LONGEST_INPUT));
    if (input.len > LONGEST_INPUT)
        replace_string(&finding->input,
                       xasprintf("%s... (%zu bytes in all)\n", finding->input, input.len));
    finding->command = command_for(evidence, test, input);
}

static void explain_build(const struct evidence *evidence, struct reading_result *result)
{
    const struct assignment *assignment = evidence->assignment;
    const struct program *program = evidence->program;
    const struct file *source = &evidence->files->items[0];
    struct findings *findings = &result->findings;
    struct compiler_output output = {
        source->path, buf_bytes(&source->contents), buf_bytes(&program->messages),
        program->end == BUILD_REJECTED || program->end == BUILD_UNLINKED};
    static const char bomb_hint[] = "Look for a macro or an #include that expands without end, or "
                                    "a huge array with an initialiser.";

    if (program->end == BUILD_TOO_SLOW)
        findings_add(findings, FINDING_COMPILE_ERROR,
                     xasprintf("compiling took longer than the time limit of %u seconds",
                               assignment->limits.compile_seconds))
            ->hint = xstrdup(bomb_hint);
    else if (program->end == BUILD_TOO_LARGE)
        findings_add(findings, FINDING_COMPILE_ERROR,
                     xasprintf("compiling went past the limit of %d MB of memory, or of %d MB for "
                               "a file",
                               TOOL_MEMORY_MB, TOOL_FILE_MB))
            ->hint = xstrdup(bomb_hint);
    else
        result->attention[ATTENTION_NOT_PORTABLE] = compiler_advise(&output, findings);
    if (program->end == BUILD_STATIC_LIMIT)
        findings_add(findings, FINDING_MEMORY_LIMIT,
                     xasprintf("your global and static variables take %zu MB, and the memory limit "
                               "is %u MB, so no case was run",
                               program->traits.static_bytes >> 20, assignment->limits.memory_mb))
            ->hint = xstrdup("Make your largest array no larger than the problem needs.");
}

static void explain_coverage(const struct evidence *evidence, struct findings *findings)
{
    if (!evidence->program->build->toolchain->valgrind)
        findings_add(findings, FINDING_NOTE,
                     xstrdup("Valgrind is not installed, so uninitialised values and leaks "
                             "went unchecked; " INSTALL_VALGRIND));
    else if (evidence->under_valgrind < evidence->finished)
        findings_add(findings, FINDING_NOTE,
                     xasprintf("Valgrind checked only %zu of the %zu cases that finished: "
                               "the rest would have taken too long, or did not finish under it",
                               evidence->under_valgrind, evidence->finished));
    if (evidence->varies)
        findings_add(findings, FINDING_NOTE,
                     xstrdup("your program did not behave the same each time that it was "
                             "given the same input; check that every function returns a value"));
}

/* A memory fault can cause any symptom, so it leads unless a misconception explains them all. */
static int rank_of(const struct finding *finding)
{
    static const int ranks[FINDING_KIND_COUNT] = {
        [FINDING_COMPILE_ERROR] = 0, [FINDING_OUT_OF_BOUNDS] = 2,
        [FINDING_UNINITIALISED] = 2, [FINDING_UNDEFINED_BEHAVIOUR] = 3,
        [FINDING_CRASH] = 4,         [FINDING_TIMEOUT] = 4,
        [FINDING_OUTPUT_LIMIT] = 4,  [FINDING_MEMORY_LIMIT] = 4,
        [FINDING_WRONG_OUTPUT] = 5,  [FINDING_LEAK] = 6,
        [FINDING_FUNCTION] = 7,      [FINDING_RULE] = 7,
        [FINDING_NOTE] = 8};

    return finding->diagnosis ? 1 : ranks[finding->kind];
}

static void put_in_order(struct findings *findings)
{
    for (size_t i = 1; i < findings->count; i++) {
        struct finding next = findings->items[i];
        size_t at = i;

        for (; at && rank_of(&findings->items[at - 1]) > rank_of(&next); at--)
            findings->items[at] = findings->items[at - 1];
        findings->items[at] = next;
    }
}

/* The compiler's warning about the very line that crashes is the best advice there is. */
static void advise_crash_from_warning(struct findings *findings)
{
    struct finding *crash = findings_find(findings, FINDING_CRASH);

    for (size_t i = 0; crash && crash->place.line && i < findings->count; i++) {
        const struct finding *note = &findings->items[i];

        if (note->kind == FINDING_NOTE && place_same_line(&note->place, &crash->place) &&
            note->hint) {
            replace_string(&crash->hint, xasprintf("The compiler warns about this line: %s. %s",
                                                   note->message, note->hint));
            return;
        }
    }
}

static void quote_source_line(const struct evidence *evidence, struct finding *finding)
{
    struct bytes line = explain_source_line(evidence, &finding->place);

    if (line.len && !finding->source_line)
        finding->source_line = text_printable(bytes_slice(line, 0, LONGEST_SOURCE_LINE));
    if (finding->public_form)
        quote_source_line(evidence, finding->public_form);
}

static bool has_every_answer(const struct evidence *evidence)
{
    for (size_t i = 0; evidence->results && i < evidence->assignment->suite.count; i++)
        if (evidence->results[i].compared[evidence->reading].match == MATCH_NONE)
            return false;
    return evidence->results != NULL;
}

void explain_evidence(const struct evidence *evidence, struct reading_result *result)
{
    const struct assignment *assignment = evidence->assignment;
    struct findings *findings = &result->findings;

    explain_build(evidence, result);
    if (evidence->results) {
        explain_memory(evidence, findings);
        explain_output(evidence, result);
        explain_endings(evidence, findings);
        explain_functions(evidence, findings);
        explain_coverage(evidence, findings);
    }
    if (assignment->reading == ANY_READING && evidence->reading > 0 && has_every_answer(evidence))
        findings_add(findings, FINDING_NOTE,
                     xasprintf("your program follows the reading in which %s; that is "
                               "accepted",
                               assignment->exercise->reading_summaries[evidence->reading]));
    if (!evidence->program->build->toolchain->sandbox.host.landlock_abi)
        findings_add(findings, FINDING_NOTE,
                     xstrdup("this machine has no Landlock, so files were not protected "
                             "from the program"));
    put_in_order(findings);
    advise_crash_from_warning(findings);
    for (size_t i = 0; i < findings->count; i++)
        quote_source_line(evidence, &findings->items[i]);
}

void explain_unusable(const struct assignment *assignment, const struct submission *submission,
                      struct reading_result *result)
{
    const char *problem = submission->problem ? submission->problem : "nothing was handed in";

    findings_add(&result->findings,
                 submission->state == SUBMISSION_MISSING ? FINDING_NOTE : FINDING_COMPILE_ERROR,
                 text_printable(bytes_of(problem)))
        ->hint = xasprintf("Hand in your program as a plain text file named %s.",
                           assignment->sources.items[0]);
}
