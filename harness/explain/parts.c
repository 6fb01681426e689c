#include "explain/parts.h"

#include "base/text.h"
#include "explain/rerun.h"
#include "model/unit_case.h"

enum { LONGEST_INPUT = 2000 };

struct finding *explain_add(struct findings *findings, enum finding_kind kind, const char *hint,
                            const char *format, ...)
{
    struct buf message = {0};
    va_list args;

    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    struct finding *finding = findings_add(findings, kind, buf_detach(&message));
    finding->hint = xstrdup(hint);
    return finding;
}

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
    return bytes_line(explain_source(evidence, place), place->line);
}

bool case_matches(const struct evidence *evidence, size_t index, enum match match)
{
    const struct case_result *result = &evidence->results[index];

    return result->end == END_EXITED && result->compared.match == match;
}

void explain_with_example(const struct evidence *evidence, const struct example *example,
                          const char *if_hidden, struct finding *finding)
{
    const struct test_case *test = &evidence->assignment->suite.cases[example->case_index];
    struct bytes input = buf_bytes(&example->test.input.text);

    if (test->hidden) {
        struct finding *public_form = xcalloc(1, sizeof *public_form);

        *public_form = finding_copy(finding);
        append_printf(&public_form->message, "%s", if_hidden);
        finding->public_form = public_form;
    }
    finding->case_name = text_printable(bytes_of(test->name));
    finding->command = rerun_command(evidence, example);
    /* A Check test reads nothing, and its arguments are ours. */
    if (is_unit_case(test))
        return;
    finding->command_line = rerun_command_line(&evidence->assignment->suite, &example->test.input);
    finding->input = text_printable(bytes_slice(input, 0, LONGEST_INPUT));
    if (input.len > LONGEST_INPUT)
        append_printf(&finding->input, "... (%zu bytes in all)\n", input.len);
}

void explain_draw(const struct evidence *evidence, const struct example *example,
                  const struct bytes *output, struct finding *finding)
{
    const struct assignment *assignment = evidence->assignment;

    assignment->exercise->draw(buf_bytes(&example->test.input.text), assignment->reading, output,
                               &finding->view);
}
