#include "explain/compiler_messages.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_OF_A_SEVERITY = 200, LONGEST_LINE = 400, LONGEST_TEXT = 2000 };

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

static const struct marker {
    const char *text;
    enum severity severity;
    bool from_linker; /* the marker is the message's first words, and no place comes before it */
} markers[] = {
    {": error: undefined symbol: ", SEVERITY_ERROR, true},
    {": undefined reference to ", SEVERITY_ERROR, true},
    {": multiple definition of ", SEVERITY_ERROR, true},
    {": warning: the `", SEVERITY_WARNING, true},
    {": fatal error: ", SEVERITY_ERROR, false},
    {": error: ", SEVERITY_ERROR, false},
    {": Error: ", SEVERITY_ERROR, false},
    {": warning: ", SEVERITY_WARNING, false},
    {": note: ", SEVERITY_NOTE, false},
};

/* The earliest in the line, since a message can quote any of them. */
static const struct marker *find_marker(const char *line, const char **at)
{
    const struct marker *found = NULL;

    for (size_t i = 0; i < COUNT_OF(markers); i++) {
        const char *here = strstr(line, markers[i].text);

        if (here && (!found || here < *at)) {
            found = &markers[i];
            *at = here;
        }
    }
    return found;
}

static bool only_sums_up(const char *line)
{
    return strstr(line, "ld returned 1 exit status") || strstr(line, "linker command failed") ||
           strstr(line, "too many errors emitted");
}

/* `whole` starts "NAME:LINE:COLUMN:", with or without the column. */
static void read_place(struct compiler_message *message, const char *source_name)
{
    const char *name = path_base(source_name);
    size_t len = strlen(name);
    char *end;

    if (strncmp(message->whole, name, len) != 0 || message->whole[len] != ':')
        return;
    message->line = strtoul(message->whole + len + 1, &end, 10);
    if (*end == ':')
        message->column = strtoul(end + 1, NULL, 10);
}

static void add_message(struct compiler_messages *messages, const char *line, const char *at,
                        const struct marker *marker, const char *source_name)
{
    struct compiler_message *message = APPEND(messages->items, messages->count);
    const char *last_slash = memrchr(line, '/', (size_t)(at - line));

    message->is_error = marker->severity == SEVERITY_ERROR;
    if (marker->from_linker) {
        message->text = xstrdup(at + strlen(": "));
        message->whole = xasprintf("ld%s", at);
    } else {
        message->text = xstrdup(at + strlen(marker->text));
        message->whole = xstrdup(last_slash ? last_slash + 1 : line);
        read_place(message, source_name);
    }
}

struct compiler_messages compiler_messages_parse(struct bytes printed, const char *source_name)
{
    struct compiler_messages messages = {0};
    size_t seen[SEVERITY_ERROR + 1] = {0};
    bool takes_notes = false;

    for (struct bytes raw; bytes_next_line(&printed, &raw);) {
        char *line = text_printable_line(raw, LONGEST_LINE);
        const char *at = NULL;
        const struct marker *marker = only_sums_up(line) ? NULL : find_marker(line, &at);

        if (marker && marker->severity != SEVERITY_NOTE) {
            takes_notes = seen[marker->severity]++ < MOST_OF_A_SEVERITY;
            if (takes_notes)
                add_message(&messages, line, at, marker, source_name);
        } else if (marker && takes_notes) {
            char **text = &messages.items[messages.count - 1].text;

            replace_string(text, xasprintf("%s\n%s", *text, at + strlen(marker->text)));
            takes_notes = strlen(*text) < LONGEST_TEXT;
        }
        free(line);
    }
    return messages;
}

void compiler_messages_release(struct compiler_messages *messages)
{
    for (size_t i = 0; i < messages->count; i++) {
        free(messages->items[i].text);
        free(messages->items[i].whole);
    }
    free(messages->items);
    *messages = (struct compiler_messages){0};
}
