#include "explain/compiler/messages.h"

#include <stdlib.h>
#include <string.h>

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

/* What follows the last '/' before `end`. */
static const char *without_folders(const char *line, const char *end)
{
    const char *last_slash = memrchr(line, '/', (size_t)(end - line));

    return last_slash ? last_slash + 1 : line;
}

/* `text` starts "NAME:LINE:COLUMN:", with or without the column. */
static struct place read_place(const char *text)
{
    char *name = xstrndup(text, strcspn(text, ":")), *end = NULL;
    const char *rest = text + strlen(name);
    size_t line = *rest ? strtoul(rest + 1, &end, 10) : 0;
    struct place place =
        place_at(line ? name : NULL, line, line && *end == ':' ? strtoul(end + 1, NULL, 10) : 0);

    free(name);
    return place;
}

/* gcc writes [-Werror=name] and clang [-Werror,-Wname]. The rules know only [-Wname]. */
static bool undo_promotion(char *text)
{
    static const char *const spellings[] = {"[-Werror,-W", "[-Werror=", "[-Werror"};

    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        char *flag = strstr(text, spellings[i]);

        if (flag) {
            const char *name = flag + strlen(spellings[i]);

            memmove(flag + strlen("[-W"), name, strlen(name) + 1);
            if (strcmp(flag, "[-W]") == 0 && flag > text)
                flag[-1] = '\0';
            return true;
        }
    }
    return false;
}

static void add_message(struct compiler_messages *messages, const char *line, const char *at,
                        const struct marker *marker)
{
    struct compiler_message *message = APPEND(messages->items, messages->count);

    message->is_error = marker->severity == SEVERITY_ERROR;
    if (marker->from_linker) {
        message->text = xstrdup(at + strlen(": "));
        message->whole = xasprintf("ld%s", at);
    } else {
        message->text = xstrdup(at + strlen(marker->text));
        message->whole = xstrdup(without_folders(line, at));
        message->place = read_place(message->whole);
        message->is_promoted = undo_promotion(message->text);
    }
}

/* Returns whether there is room for another. */
static bool add_note(struct compiler_message *message, const char *line, const char *at,
                     const struct marker *marker)
{
    if (!message->noted.line)
        message->noted = read_place(without_folders(line, at));
    append_printf(&message->text, "\n%s", at + strlen(marker->text));
    return strlen(message->text) < LONGEST_TEXT;
}

struct compiler_messages compiler_messages_parse(struct bytes printed)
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
                add_message(&messages, line, at, marker);
        } else if (marker && takes_notes) {
            takes_notes = add_note(&messages.items[messages.count - 1], line, at, marker);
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
