#include "audit/report.h"

#include "base/formats/json.h"
#include "base/text.h"

enum { MOST_INPUT_LINES = 12 };

static const char *const fate_names[] = {
    [FATE_PASSED] = "passed",
    [FATE_CAUGHT] = "caught",
    [FATE_SKIPPED] = "skipped",
    [FATE_NOT_COMPILED] = "not-compiled",
    [FATE_SAME_CODE] = "same-code",
    [FATE_NO_DIFFERENCE] = "no-difference",
    [FATE_OTHER_READING] = "other-reading",
    [FATE_UNDECIDED] = "undecided",
    [FATE_HOLE] = "hole",
    [FATE_RIGHT_REJECTED] = "rejected",
};

static void write_input(const char *input, struct buf *out)
{
    struct bytes rest = bytes_of(input), line;

    for (size_t shown = 0; shown < MOST_INPUT_LINES && bytes_next_line(&rest, &line); shown++)
        buf_printf(out, "      | %.*s\n", (int)line.len, line.data);
    if (rest.len)
        buf_add_string(out, "      | ...\n");
}

static void write_subject(const struct subject *subject, struct buf *out)
{
    if (subject->name)
        buf_printf(out, "  %s\n", subject->name);
    else
        buf_printf(out, "  %s:%zu\n    - %s\n    + %s\n", subject->file, subject->line,
                   subject->before, subject->after);
    if (subject->fault)
        buf_printf(out, "    %s\n", subject->fault);
    if (subject->arguments)
        buf_printf(out, "      arguments: %s\n", subject->arguments);
    if (subject->input)
        write_input(subject->input, out);
}

static void write_section(const struct subjects *subjects, enum fate fate, const char *heading,
                          struct buf *out)
{
    size_t count = subjects_count(subjects, fate);

    if (count)
        buf_printf(out, "\n%s (%zu)\n", heading, count);
    for (size_t i = 0; i < subjects->count; i++)
        if (subjects->items[i].fate == fate)
            write_subject(&subjects->items[i], out);
}

static void write_sections(const struct audit *audit, struct buf *out)
{
    const struct subjects *examples = &audit->examples, *mutants = &audit->mutants;
    struct buf evidence = {0};

    buf_printf(&evidence,
               "Survivors that also pass %zu further case%s: evidence of equivalence, not proof",
               audit->further_case_count, plural(audit->further_case_count));
    write_section(mutants, FATE_SAME_CODE,
                  "Survivors that are equivalent: at -O2 they compile to the original's code", out);
    write_section(mutants, FATE_NO_DIFFERENCE, evidence.data, out);
    write_section(mutants, FATE_OTHER_READING,
                  "Survivors that pass the further cases under another accepted reading", out);
    write_section(mutants, FATE_UNDECIDED,
                  "Survivors to judge yourself: there are no further cases to try them on", out);
    write_section(mutants, FATE_HOLE,
                  "HOLES: mutants that pass the suite, each with an input that it gets wrong", out);
    write_section(examples, FATE_HOLE, "HOLES: wrong examples that pass the suite", out);
    write_section(examples, FATE_RIGHT_REJECTED, "REJECTED: right examples that lose marks", out);
    buf_release(&evidence);
}

static void write_example_totals(const struct subjects *examples, struct buf *out)
{
    size_t passed = subjects_count(examples, FATE_PASSED);
    size_t caught = subjects_count(examples, FATE_CAUGHT);
    size_t skipped = subjects_count(examples, FATE_SKIPPED);

    buf_printf(out, "Right examples  %zu of %zu pass", passed,
               passed + subjects_count(examples, FATE_RIGHT_REJECTED));
    if (skipped)
        buf_printf(out, "; %zu left out, which these settings are not meant to accept", skipped);
    buf_printf(out, "\nWrong examples  %zu of %zu caught\n", caught,
               caught + subjects_count(examples, FATE_HOLE));
}

static void write_mutant_totals(const struct audit *audit, struct buf *out)
{
    const struct subjects *mutants = &audit->mutants;
    size_t caught = subjects_count(mutants, FATE_CAUGHT);
    size_t not_compiled = subjects_count(mutants, FATE_NOT_COMPILED);

    buf_printf(out, "Mutants         %zu of %zu caught", caught, mutants->count - not_compiled);
    if (not_compiled)
        buf_printf(out, "; %zu more did not compile", not_compiled);
    if (mutants->count < audit->possible_mutants)
        buf_printf(out, " (a sample of the %zu possible)", audit->possible_mutants);
    buf_add_char(out, '\n');
}

static void write_conclusion(const struct audit *audit, struct buf *out)
{
    size_t holes =
        subjects_count(&audit->mutants, FATE_HOLE) + subjects_count(&audit->examples, FATE_HOLE);
    size_t rejected = subjects_count(&audit->examples, FATE_RIGHT_REJECTED);
    size_t undecided = subjects_count(&audit->mutants, FATE_UNDECIDED);

    if (rejected)
        buf_printf(out, "The suite takes marks from %zu right program%s.\n", rejected,
                   plural(rejected));
    if (holes)
        buf_printf(out, "The suite gives full marks to %zu wrong program%s. Add cases to it.\n",
                   holes, plural(holes));
    else if (!subjects_count(&audit->mutants, FATE_CAUGHT))
        buf_add_string(out, "No mutant was caught, so nothing shows that the cases can fail a "
                            "wrong program.\n");
    else if (undecided)
        buf_printf(out, "No hole was shown. Read the %zu undecided survivor%s above.\n", undecided,
                   plural(undecided));
    else
        buf_add_string(out, "No hole was found.\n");
}

void audit_report_text(const struct audit *audit, struct buf *out)
{
    buf_printf(out, "Audit of %s: %zu case%s, and mutants of %s\n", audit->title, audit->case_count,
               plural(audit->case_count), audit->original.name);
    write_sections(audit, out);
    buf_add_char(out, '\n');
    if (audit->examples.count)
        write_example_totals(&audit->examples, out);
    write_mutant_totals(audit, out);
    write_conclusion(audit, out);
}

static json_t *subjects_to_json(const struct subjects *subjects)
{
    json_t *list = json_array();

    for (const struct subject *it = subjects->items; it < subjects->items + subjects->count; it++) {
        json_t *entry =
            it->name ? json_pack("{ss}", "name", it->name)
                     : json_pack("{ss sI sI ss ss ss}", "file", it->file, "line",
                                 (json_int_t)it->line, "column", (json_int_t)it->column, "change",
                                 it->change, "before", it->before, "after", it->after);

        json_set_string(entry, "outcome", fate_names[it->fate]);
        json_set_string(entry, "fault", it->fault);
        json_set_string(entry, "arguments", it->arguments);
        json_set_string(entry, "input", it->input);
        json_array_append_new(list, entry);
    }
    return list;
}

void audit_report_json(const struct audit *audit, struct buf *out)
{
    json_t *json = json_pack(
        "{si ss sb sI sI ss sI so so}", "schema", AUDIT_SCHEMA, "assignment", audit->title, "clean",
        audit_is_clean(audit), "cases", (json_int_t)audit->case_count, "further_cases",
        (json_int_t)audit->further_case_count, "original", audit->original.name, "possible_mutants",
        (json_int_t)audit->possible_mutants, "examples", subjects_to_json(&audit->examples),
        "mutants", subjects_to_json(&audit->mutants));

    json_append(json, true, out);
    buf_add_char(out, '\n');
    json_decref(json);
}
