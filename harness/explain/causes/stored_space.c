#include "explain/causes/stored_space.h"

#include <stdlib.h>

#include "explain/parts.h"
#include "source/c_tokens.h"

/* The line of the one statement that puts a space into an array, or 0. */
static size_t line_that_stores_space(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    size_t line = 0, count = 0;

    for (size_t at = 2; at < tokens.count; at++) {
        if (c_token_is(&tokens, at, "' '") && c_token_is(&tokens, at - 1, "=") &&
            c_token_is(&tokens, at - 2, "]")) {
            line = tokens.items[at].line;
            count++;
        }
    }
    free(tokens.items);
    return count == 1 ? line : 0;
}

static bool prints_no_space_of_its_own(struct bytes line)
{
    return (bytes_find(line, "\"%s\\n\"") || bytes_find(line, "\"%s\"") ||
            bytes_find(line, "\"%c\"") || !bytes_find(line, "\"")) &&
           !bytes_find(line, "' '");
}

/* A lone ' ' that was not read is only a way to print a space. */
static bool holds_space(struct bytes source, const char *value)
{
    if (value[0] == '"')
        return strchr(value, ' ') != NULL;
    return (strcmp(value, "' '") == 0 || strcmp(value, "32 (' ')") == 0) &&
           bytes_find(source, "getchar");
}

static bool is_about_spacing(const struct cause *cause)
{
    return cause->id && !cause->route &&
           (strcmp(cause->id, "spacing") == 0 || strcmp(cause->id, "trailing-space") == 0 ||
            strcmp(cause->id, "line-breaks") == 0);
}

static char *hint_on_space(struct bytes source, const struct value *value)
{
    size_t line = line_that_stores_space(source);

    if (value->text[0] != '"')
        return xasprintf("This line prints a space that was read into `%s`. Add or mend the "
                         "condition that should keep it out.",
                         value->name);
    if (line)
        return xasprintf("That space is part of `%s`, and line %zu stores one. To take a character "
                         "out of a string, move the later ones down.",
                         value->name, line);
    return xasprintf("That space is part of what `%s` holds. Find why it is there.", value->name);
}

void cause_blame_stored_space(const struct evidence *evidence, const struct example *example,
                              struct cause *cause)
{
    const struct scene *scene = &example->printed.scene;
    struct bytes wrong =
        bytes_slice(buf_bytes(&example->outcome.output.text), example->wrong_at, 1);
    bool has_line_too_many =
        bytes_start_with(wrong, "\n") || (example->printed.start < example->wrong_at && cause->id &&
                                          strcmp(cause->id, "extra-last-line") == 0);

    for (size_t i = 0; i < scene->value_count; i++) {
        const struct value *value = &scene->values[i];
        const char *text = value->text ? value->text : "";
        struct bytes source = explain_source(evidence, &scene->place);

        if (has_line_too_many && text[0] == '"' && strstr(text, "\\n") &&
            bytes_find(source, "fgets"))
            replace_printf(&cause->hint,
                           "`%s` holds a newline: fgets keeps the one that ends the line. Replace "
                           "it with '\\0' straight after reading.",
                           value->name);
        if (bytes_start_with(wrong, " ") && scene->value_count == 1 && is_about_spacing(cause) &&
            prints_no_space_of_its_own(explain_source_line(evidence, &scene->place)) &&
            holds_space(source, text))
            replace_string(&cause->hint, hint_on_space(source, value));
    }
}
