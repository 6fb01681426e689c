#include "explain/causes/code_causes.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/fault_causes.h"
#include "explain/compiler/advice.h"
#include "explain/parts.h"

static bool from_short_read(const struct evidence *evidence, const struct example *example,
                            struct cause *cause)
{
    const struct short_read *read = &example->short_read;
    struct bytes rest = bytes_slice(buf_bytes(&example->test.input.text), read->offset, SIZE_MAX);
    struct bytes next = rest;

    if (!read->place.line)
        return false;
    bytes_next_line(&rest, &next);
    char *stop = text_printable_line(next, 20);
    *cause = (struct cause){
        .id = "short-read",
        .clause = read->at_end
                      ? xasprintf("this scanf asks for %u value%s and reads %u, because the input "
                                  "has run out",
                                  read->wanted, plural(read->wanted), read->got)
                      : xasprintf("this scanf asks for %u value%s and reads %u: its format does "
                                  "not fit the input at \"%s\"",
                                  read->wanted, plural(read->wanted), read->got, stop),
        .hint = explain_short_read_hint(evidence, example),
        .place = read->place};
    free(stop);
    return true;
}

static bool from_reads_past_end(const struct example *example, struct cause *cause)
{
    bool ends_line = bytes_end_with(buf_bytes(&example->test.input.text), "\n");

    if (example->reads_past_end.line)
        *cause = (struct cause){
            .id = "ignores-eof",
            .clause = xasprintf("this goes on reading after the input has ended%s",
                                ends_line ? "" : ", and this input has no final newline"),
            .hint = xstrdup("Also stop the loop at the end of the input: when getchar gives EOF, "
                            "or scanf reads less than it asks for."),
            .place = example->reads_past_end};
    return example->reads_past_end.line > 0;
}

bool cause_from_warning(const struct evidence *evidence, const struct place *only_at,
                        struct cause *cause)
{
    struct compiler_output output = explain_compiler_output(evidence, &evidence->program->messages);
    struct findings suspects = {0};
    const char *id = compiler_suspect(&output, only_at, &suspects);

    if (id)
        *cause = (struct cause){.id = id,
                                .clause = xstrdup(suspects.items->message),
                                .hint = xstrdup(suspects.items->hint),
                                .place = suspects.items->place};
    findings_release(&suspects);
    return id != NULL;
}

bool cause_from_code(const struct evidence *evidence, const struct example *example,
                     struct cause *cause)
{
    return from_short_read(evidence, example, cause) || from_reads_past_end(example, cause);
}
