#include "explain/causes/fault_causes.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "explain/causes/pattern.h"
#include "explain/parts.h"

enum { LONGEST_QUOTE = 20 };

/* "line 7", or "line 7 of list.c" if that is another file than the finding's. To free(). */
static char *line_named(const struct place *place, const struct finding *finding)
{
    char *file = text_printable(bytes_of(place->file));
    char *text = strcmp(place->file, finding->place.file) == 0
                     ? xasprintf("line %zu", place->line)
                     : xasprintf("line %zu of %s", place->line, file);

    free(file);
    return text;
}

/* With no variable to blame, an unset member or element on the line can still be named. */
static void explain_unset_memory(const struct example *example, struct finding *finding)
{
    const struct fault *fault = &example->fault;
    char *origin = line_named(&fault->origin, finding);
    const char *name = scene_first_unset(&example->scene);

    if (fault->on_heap && fault->origin.line) {
        if (name)
            replace_printf(&finding->message,
                           "`%s` has no proper value here: it comes from a part of the block "
                           "allocated on %s that was never set",
                           name, origin);
        else
            append_printf(&finding->message, ": it is in the block allocated on %s", origin);
        replace_string(&finding->hint,
                       xstrdup("malloc leaves a new block unset: give every element and member "
                               "a value before you use it, or use calloc."));
    } else if (name) {
        replace_printf(&finding->message,
                       "`%s` has no proper value here: it was never set, or was worked out from "
                       "something that was never set",
                       name);
    }
    free(origin);
}

static char *describe_single(const struct culprit *culprit, const struct finding *finding)
{
    const char *name = culprit->name;

    if (!culprit->is_on_line)
        return xasprintf("this uses a value that comes from `%s`, which had not been set", name);
    if (!culprit->first_use.line || place_same_line(&culprit->first_use, &finding->place))
        return xasprintf("`%s` is used here before it has been set", name);

    char *text = line_named(&culprit->first_use, finding);
    replace_printf(&text, "`%s` has no proper value here: %s used it before it had been set", name,
                   text);
    return text;
}

void explain_unset_variable(const struct example *example, struct finding *finding)
{
    const struct culprit *culprit = &example->culprit;
    const char *name = culprit->name;

    if (!name) {
        explain_unset_memory(example, finding);
        return;
    }
    char *declared = line_named(&culprit->declared, finding);
    const char *part = culprit->shape == SHAPE_ARRAY ? "element" : "member";
    if (culprit->shape == SHAPE_SINGLE) {
        replace_string(&finding->message, describe_single(culprit, finding));
        replace_printf(&finding->hint,
                       culprit->is_pointer
                           ? "`%s` (%s) points nowhere yet. Point it at a variable, an array or a "
                             "block from malloc, or start it as NULL and test for that."
                           : "Give `%s` a starting value where you declare it (%s), or make sure "
                             "that every path sets it first.",
                       name, declared);
    } else {
        replace_printf(&finding->message, "this uses %s%s of `%s` that has not been set",
                       culprit->is_on_line ? "" : "a value that comes from ",
                       culprit->shape == SHAPE_ARRAY ? "an element" : "a member", name);
        replace_printf(&finding->hint,
                       "Check that this uses only the %ss that you have filled%s. If the others "
                       "should start as 0, give `%s` starting values where you declare it (%s).",
                       part,
                       culprit->shape == SHAPE_ARRAY ? ", and where the loop over them ends" : "",
                       name, declared);
    }
    char *others = strlist_join(&culprit->others, "`, `");
    if (*others)
        append_printf(&finding->hint, " Do the same for `%s`.", others);
    free(others);
    free(declared);
}

static void set_cause(struct finding *finding, const char *id, char *message, char *hint)
{
    replace_string(&finding->diagnosis, xstrdup(id));
    replace_string(&finding->message, message);
    replace_string(&finding->hint, hint);
}

static void explain_unended_string(const struct example *example, struct finding *finding)
{
    const char *name = example->culprit.name;
    bool is_full = example->fault.type == FAULT_OVERRUN;

    set_cause(
        finding, "string-not-ended",
        xasprintf("the string in `%s` has no '\\0' to end it, so this reads on %s", name,
                  is_full ? "past the end of the array" : "into elements that have not been set"),
        is_full ? xasprintf("Make `%s` one element longer than its longest string, and store "
                            "'\\0' after the last character.",
                            name)
                : xasprintf("Store '\\0' in `%s` after the last character, and read no further.",
                            name));
}

/* All of a string is set, so an unset element of one lies beyond its end. */
static void explain_past_string(const struct scene *scene, struct finding *finding)
{
    const char *element = scene_first_unset(scene);

    for (const struct value *it = scene->values; element && it < scene->values + scene->value_count;
         it++) {
        if (!it->text || it->text[0] != '"' || strstr(it->text, "with no") ||
            !bytes_start_with(bytes_of(element), it->name) || element[strlen(it->name)] != '[')
            continue;
        set_cause(finding, "past-string-end",
                  xasprintf("this reads on past the '\\0' that ends the string in `%s`, into "
                            "elements that have not been set",
                            it->name),
                  xstrdup("Make the loop stop at the '\\0', and check that nothing steps over it "
                          "or overwrites it."));
    }
}

static void explain_unset_character(const struct scene *scene, struct finding *finding)
{
    explain_past_string(scene, finding);
    for (const struct value *it = scene->values; it < scene->values + scene->value_count; it++)
        if (it->text && bytes_start_with(bytes_of(it->text), "{'") && strstr(it->text, "?, '"))
            replace_printf(
                &finding->hint,
                "`%s` has a gap: its index moved on where nothing was stored. Store each "
                "character, and the '\\0', at an index that grows only when you store.",
                it->name);
}

/* Ends the message with why the scanf stopped. */
static void add_stop(const struct example *example, char **message)
{
    const struct short_read *read = &example->short_read;
    struct bytes input = buf_bytes(&example->test.input.text);
    struct bytes rest = bytes_slice(input, read->offset, SIZE_MAX);
    size_t line = bytes_line_number(input, rest.data);
    char *quote = text_printable_line(bytes_line(rest, 1), LONGEST_QUOTE);

    if (read->at_end || !rest.len)
        append_printf(message, input.len ? "the input had run out" : "the input is empty");
    else if (*quote)
        append_printf(message, "it stopped at \"%s\", on line %zu of the input", quote, line);
    else
        append_printf(message, "it stopped at the end of line %zu of the input", line);
    free(quote);
}

static char *short_read_hint(const struct example *example)
{
    const struct short_read *read = &example->short_read;
    struct bytes input = buf_bytes(&example->test.input.text);
    struct bytes rest = bytes_slice(input, read->offset, SIZE_MAX);

    if (read->at_end)
        return xstrdup(
            bytes_trim(input).len
                ? "Compare what you read with what the statement says that the input holds. If "
                  "the number of values is not known, test what scanf returns."
                : "Test what scanf returns, and decide what your program should do when there "
                  "is nothing to read.");
    if (rest.len > 1 && rest.data[0] == '.' && isdigit((unsigned char)rest.data[1]))
        return xstrdup(
            "%d stops at the '.' of a number with a fraction. Read such numbers into a float "
            "with %f, or a double with %lf.");
    return xstrdup(
        "Make the format match the input: other characters in it must be there exactly. What "
        "scanf cannot read stays in the way of the next read.");
}

bool cause_from_reading(const struct example *example, struct cause *cause)
{
    const struct short_read *read = &example->short_read;

    if (!read->place.line || example->proof.cause)
        return false;
    *cause =
        (struct cause){.id = "short-read",
                       .clause = xasprintf("this scanf asked for %u value%s and read %u, because ",
                                           read->wanted, plural(read->wanted), read->got),
                       .hint = short_read_hint(example),
                       .place = read->place};
    add_stop(example, &cause->clause);
    return true;
}

static void explain_short_read(const struct example *example, struct finding *finding)
{
    const struct short_read *read = &example->short_read;
    char *line = line_named(&read->place, finding);
    char *message = example->culprit.name
                        ? xasprintf("`%s` has not been set: the", example->culprit.name)
                        : xasprintf("%s. The", finding->message);

    append_printf(&message, " scanf on %s asked for %u value%s and read %u, because ", line,
                  read->wanted, plural(read->wanted), read->got);
    add_stop(example, &message);
    set_cause(finding, "short-read", message, short_read_hint(example));
    free(line);
}

static void explain_reads_past_end(const struct evidence *evidence, const struct example *example,
                                   struct finding *finding)
{
    struct bytes code = explain_source_line(evidence, &example->reads_past_end);
    struct bytes input = buf_bytes(&example->test.input.text);
    bool awaits_newline = bytes_find(explain_source(evidence, &example->reads_past_end), "'\\n'");
    char *line = line_named(&example->reads_past_end, finding);
    const char *sign = bytes_find(code, "scanf") ? "scanf returns less than it asked for"
                       : bytes_find(code, "fgets")
                           ? "fgets returns NULL"
                           : "the character read is EOF (keep it in an int)";

    set_cause(finding, "ignores-eof",
              xasprintf("%s%s goes on reading (%s) after the input has ended%s", finding->message,
                        example->in_loop ? ", which" : ". A loop", line,
                        !input.len ? ", and this input is empty"
                        : bytes_end_with(input, "\n") || !awaits_newline
                            ? ""
                            : ", and this input has no final newline"),
              bytes_find(code, "scanf") && pattern_has_counts(evidence)
                  ? xstrdup("Each input that you can see starts with the number of values that "
                            "follow. Read that first, and stop after so many.")
                  : xasprintf("Also stop the loop at the end of the input: when %s.", sign));
    free(line);
}

static void explain_null_pointer(const struct scene *scene, struct finding *finding)
{
    for (size_t i = scene->value_count; i--;) {
        if (scene->values[i].text && strcmp(scene->values[i].text, "NULL") == 0) {
            replace_printf(&finding->hint,
                           "`%s` is NULL here. Find where it got that value, and test for NULL "
                           "before you use it.",
                           scene->values[i].name);
            return;
        }
    }
}

/* The instructor's code may do the reading, and a program may have no input to read. */
static bool never_reads(const struct evidence *evidence, const struct example *example)
{
    const struct assignment *assignment = evidence->assignment;
    bool reads = assignment->driver.count || assignment->provided.count ||
                 !bytes_trim(buf_bytes(&example->test.input.text)).len;

    for (size_t i = 0; i < evidence->files->count && !reads; i++) {
        struct bytes source = buf_bytes(&evidence->files->items[i].contents);

        reads =
            bytes_find(source, "scanf") || bytes_find(source, "get") || bytes_find(source, "read");
    }
    return !reads;
}

/* A line that takes one counted character at a time needs no '\0'. */
static bool seeks_end_of_string(const struct evidence *evidence, const struct example *example,
                                const struct finding *finding)
{
    static const char *const signs[] = {"%s", "'\\0'", "str", "puts", "while", "for"};
    bool seeks = example->fault.type == FAULT_OVERRUN;

    for (size_t i = 0; i < COUNT_OF(signs); i++)
        seeks |= bytes_find(explain_source_line(evidence, &finding->place), signs[i]) != NULL;
    return seeks;
}

void explain_scene(const struct evidence *evidence, const struct example *example,
                   struct finding *finding)
{
    scene_show(&example->scene, finding);
    if (example->short_read.place.line)
        explain_short_read(example, finding);
    else if (example->reads_past_end.line)
        explain_reads_past_end(evidence, example, finding);
    else if (example->culprit.is_unended_string && seeks_end_of_string(evidence, example, finding))
        explain_unended_string(example, finding);
    else if (finding->kind == FINDING_UNINITIALISED && example->culprit.name &&
             !example->culprit.is_pointer && never_reads(evidence, example))
        replace_printf(&finding->hint,
                       "Your program never reads its input. If `%s` should come from there, read "
                       "it with scanf first.",
                       example->culprit.name);
    else if (example->has_fault && example->fault.type == FAULT_NULL_POINTER)
        explain_null_pointer(&example->scene, finding);
    else if (finding->kind == FINDING_UNINITIALISED)
        explain_unset_character(&example->scene, finding);
}
