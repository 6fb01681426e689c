#include "explain/explain.h"

#include <stdlib.h>

#include "assignment/export.h"
#include "base/text.h"
#include "explain/compiler_advice.h"
#include "sandbox/tool.h"

enum { LONGEST_INPUT = 2000, LONGEST_INPUT_IN_COMMAND = 400, LONGEST_SOURCE_LINE = 240 };

struct case_phrase on_cases(const struct explainer *explainer, size_t count)
{
    size_t total = explainer->trial->assignment->suite.count;
    struct case_phrase phrase = {"on this input"};
    size_t ran = 0;

    for (size_t i = 0; i < total; i++)
        ran += explainer->trial->plain.results[i].end != END_NOT_RUN;
    if (total > 1 && count == total)
        snprintf(phrase.text, sizeof phrase.text, "on every case");
    else if (total > 1 && count == ran)
        snprintf(phrase.text, sizeof phrase.text, "on every case that was run");
    else if (total > 1)
        snprintf(phrase.text, sizeof phrase.text, "on %zu of %zu cases", count, total);
    return phrase;
}

struct bytes explain_source_line(const struct explainer *explainer, size_t number)
{
    struct bytes rest = explainer->source, line;

    while (number && bytes_next_line(&rest, &line))
        if (--number == 0)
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

static char *command_for(const struct explainer *explainer, const struct test_case *test,
                         struct bytes input)
{
    const struct assignment *assignment = explainer->trial->assignment;
    const char *start = explainer->trial->options->check_command;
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
        text_add_shell_word(&command, assignment->source_name);
    if (assignment_reading_count(assignment) > 1)
        buf_printf(&command, " --reading %s", assignment->exercise->readings[explainer->reading]);
    buf_add_string(&command, spells_input ? " --input " : " --case ");
    text_add_shell_word(&command, spells_input ? "-" : test->name);

    char *printable = text_printable_line(buf_bytes(&command), SIZE_MAX);
    buf_release(&command);
    return printable;
}

void explain_with_input(const struct explainer *explainer, size_t case_index, struct bytes input,
                        struct finding *finding)
{
    const struct test_case *test = &explainer->trial->assignment->suite.cases[case_index];

    finding->case_name = text_printable(bytes_of(test->name));
    finding->input = text_printable(bytes_slice(input, 0, LONGEST_INPUT));
    if (input.len > LONGEST_INPUT)
        replace_string(&finding->input,
                       xasprintf("%s... (%zu bytes in all)\n", finding->input, input.len));
    finding->command = command_for(explainer, test, input);
}

static void explain_build(const struct explainer *explainer, const struct program *program)
{
    const struct assignment *assignment = explainer->trial->assignment;
    struct findings *findings = &explainer->record->findings;
    struct compiler_output output = {
        assignment->source_name, explainer->source, buf_bytes(&program->messages),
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
        explainer->record->attention[ATTENTION_NOT_PORTABLE] = compiler_advise(&output, findings);
    if (program->end == BUILD_STATIC_LIMIT)
        findings_add(findings, FINDING_MEMORY_LIMIT,
                     xasprintf("your global and static variables take %zu MB, and the memory limit "
                               "is %u MB, so no case was run",
                               program->traits.static_bytes >> 20, assignment->limits.memory_mb))
            ->hint = xstrdup("Make your largest array no larger than the problem needs.");
}

static void add_note(const struct explainer *explainer, char *message)
{
    findings_add(&explainer->record->findings, FINDING_NOTE, message);
}

static void explain_coverage(const struct explainer *explainer)
{
    const struct trial *trial = explainer->trial;
    const struct memory_pass *valgrind = &trial->valgrind;

    if (!trial->build.toolchain->valgrind)
        add_note(explainer, xstrdup("Valgrind is not installed, so uninitialised values and leaks "
                                    "went unchecked; " INSTALL_VALGRIND));
    else if (valgrind->checked < valgrind->eligible)
        add_note(explainer,
                 xasprintf("Valgrind checked only %zu of the %zu cases that finished: "
                           "the rest would have taken too long, or did not finish under it",
                           valgrind->checked, valgrind->eligible));
    if ((valgrind->in_doubt || trial->sanitizers.in_doubt) && !trial->zeroed.path &&
        !sightings_can_sway_output(&trial->sightings))
        add_note(explainer,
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
        [FINDING_FUNCTION] = 7,      [FINDING_NOTE] = 8};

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

    for (size_t i = 0; crash && crash->line && i < findings->count; i++) {
        const struct finding *note = &findings->items[i];

        if (note->kind == FINDING_NOTE && note->line == crash->line && note->hint) {
            replace_string(&crash->hint, xasprintf("The compiler warns about this line: %s. %s",
                                                   note->message, note->hint));
            return;
        }
    }
}

static void finish(const struct explainer *explainer)
{
    struct record *record = explainer->record;
    struct findings *findings = &record->findings;

    put_in_order(findings);
    advise_crash_from_warning(findings);
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        struct bytes line = explain_source_line(explainer, finding->line);

        if (line.len && !finding->source_line)
            finding->source_line = text_printable(bytes_slice(line, 0, LONGEST_SOURCE_LINE));
    }
    if (findings->count && findings->items[0].kind != FINDING_NOTE &&
        record_exit_status(record) == EXIT_MARKS_LOST)
        record->next_step =
            xstrdup(findings->items[0].hint ? findings->items[0].hint : findings->items[0].message);
}

int explain_trial(const struct explainer *explainer, struct error *err)
{
    const struct trial *trial = explainer->trial;
    const struct exercise *exercise = trial->assignment->exercise;

    explain_build(explainer, trial->unbuilt ? trial->unbuilt : &trial->as_written);
    if (!trial->unbuilt) {
        explain_memory(explainer);
        if (!trial->options->verdict_only &&
            (explain_output(explainer, err) < 0 || explain_endings(explainer, err) < 0))
            return -1;
        function_pass_explain(&trial->functions, explainer->reading, &explainer->record->findings);
        explain_coverage(explainer);
    }
    if (trial->assignment->reading == ANY_READING && explainer->reading > 0 &&
        explainer->record->cases.passed == explainer->record->cases.total)
        add_note(explainer, xasprintf("your program follows the reading in which %s; that is "
                                      "accepted",
                                      exercise->reading_summaries[explainer->reading]));
    if (!trial->build.toolchain->sandbox.host.landlock_abi)
        add_note(explainer, xstrdup("this machine has no Landlock, so files were not protected "
                                    "from the program"));
    finish(explainer);
    return 0;
}
