#include "explain/causes/code_causes.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/fault_causes.h"
#include "explain/causes/pitfall_causes.h"
#include "explain/causes/route_words.h"
#include "explain/compiler/advice.h"
#include "explain/parts.h"
#include "source/reading_habits.h"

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

static bool from_no_line_left(const struct example *example, struct cause *cause)
{
    if (example->no_line_left.line)
        *cause = (struct cause){
            .id = "no-line-left",
            .clause =
                xstrdup("this reads a line when the input has none left, and so gets nothing"),
            .hint = xstrdup("Look at how the input shown is split into lines. Values that share a "
                            "line have only spaces between them."),
            .place = example->no_line_left};
    return example->no_line_left.line > 0;
}

/* Inside a struct, the memory tools do not see a print run on into the next member. */
static bool from_unended_string(const struct example *example, struct cause *cause)
{
    const struct scene *scene = &example->printed.scene;

    for (const struct value *it = scene->values; it < scene->values + scene->value_count; it++)
        if (it->text && it->text[0] == '"' && bytes_end_with(bytes_of(it->text), "with no '\\0'") &&
            strpbrk(it->name, ".>") && !cause->id)
            *cause = (struct cause){
                .id = "string-not-ended",
                .clause = xasprintf("the string in `%s` has no '\\0' to end it", it->name),
                .hint = xstrdup("Make that array one element longer than its longest string, and "
                                "see that a '\\0' follows the last character."),
                .place = scene->place};
    return cause->id != NULL;
}

static bool from_character_code(const struct evidence *evidence, const struct example *example,
                                struct cause *cause)
{
    struct bytes expected = buf_bytes(&example->test.expected.text);
    const char *printed = buf_string(&example->outcome.output.text);
    const struct place *place = &example->printed.scene.place;
    size_t at = example->wrong_at;

    if (example->printed.len && at < expected.len && isgraph((unsigned char)expected.data[at]) &&
        !isdigit((unsigned char)expected.data[at]) && strncmp(printed, expected.data, at) == 0 &&
        isdigit((unsigned char)printed[at]) &&
        strtol(printed + at, NULL, 10) == expected.data[at] &&
        bytes_find(explain_source_line(evidence, place), "%d"))
        *cause = (struct cause){
            .id = "character-code",
            .clause = xasprintf("this prints %d, which is the code of the expected '%c'",
                                expected.data[at], expected.data[at]),
            .hint = xstrdup("Print a character with %c, and not with %d."),
            .place = *place};
    return cause->id != NULL;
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

bool cause_from_habit(const struct evidence *evidence, const struct example *example,
                      struct cause *cause)
{
    struct bytes input = bytes_trim_end(buf_bytes(&example->test.input.text));

    for (size_t i = 0; i < evidence->files->count && !cause->id && bytes_find(input, "\n"); i++) {
        const struct file *file = &evidence->files->items[i];
        struct unread_newline found = reading_leaves_newline(buf_bytes(&file->contents));

        if (!found.read_line)
            continue;
        *cause = (struct cause){
            .id = found.flush_line ? "stdin-flush" : "unread-newline",
            .clause =
                found.flush_line
                    ? xasprintf("%s(stdin) does not skip the rest of a line here, so the read on "
                                "line %zu most likely gets what the last one left",
                                found.flush_name, found.read_line)
                    : xasprintf("the scanf on line %zu leaves the newline unread, and this read "
                                "most likely gets it",
                                found.scanf_line),
            .hint = xstrdup(found.by_scanf ? "Start the format with a space, as in \" %c\": that "
                                             "skips the newline."
                                           : "Before this read, skip the rest of the line: call "
                                             "getchar until it gives '\\n' or EOF."),
            .place =
                place_at(file->path, found.flush_line ? found.flush_line : found.read_line, 0)};
    }
    return cause->id != NULL;
}

static bool call_likely(struct cause *cause)
{
    replace_printf(&cause->clause, "the likely cause is that %s", cause->clause);
    return true;
}

bool cause_from_code(const struct evidence *evidence, const struct example *example,
                     struct cause *cause)
{
    if (from_short_read(evidence, example, cause) || from_reads_past_end(example, cause) ||
        from_no_line_left(example, cause) || from_unended_string(example, cause) ||
        from_character_code(evidence, example, cause))
        return true;
    if ((example->printed.len &&
         cause_from_warning(evidence, &example->printed.scene.place, cause)) ||
        cause_from_warning(evidence, NULL, cause))
        return call_likely(cause);
    if (cause_from_habit(evidence, example, cause))
        return true;
    if (cause_from_pitfall(evidence, example, cause))
        return call_likely(cause);
    return cause_from_idle_loop(example, cause);
}
