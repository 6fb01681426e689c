#include "assignment/cases/command_line.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/settings/value.h"

/* The offset of the first that a shell would obey, or the text's length. */
static size_t find_mark(struct bytes text, const char *marks)
{
    char quote = 0;

    for (size_t at = 0; at < text.len; at++) {
        char c = text.data[at];

        if (c == quote)
            quote = 0;
        else if (c == '\\' && quote != '\'')
            at++;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        else if (strchr(marks, c) && (!quote || (quote == '"' && (c == '$' || c == '`'))))
            return at;
    }
    return text.len;
}

void command_line_split(struct bytes text, const char *marks, struct strlist *parts)
{
    for (size_t at = 0, len; at <= text.len; at += len + 1) {
        len = find_mark(bytes_slice(text, at, SIZE_MAX), marks);

        struct bytes part = bytes_trim(bytes_slice(text, at, len));
        strlist_take(parts, xstrndup(part.data, part.len));
    }
}

static int refuse(const char *why, struct error *err)
{
    return fail_input(err, "is a shell script (%s), and cgrade runs only the student's program",
                      why);
}

/* Shells differ on a backslash in echo, so one with it is not taken. */
static int read_feeder(const char *text, struct command_line *command, struct error *err)
{
    struct strlist words = {0};
    int result = value_words(text, &words, err);

    if (result == 0 && words.count == 2 && strcmp(words.items[0], "cat") == 0) {
        command->input_file = xstrdup(words.items[1]);
    } else if (result == 0 && words.count >= 2 && strcmp(words.items[0], "echo") == 0 &&
               !strchr(text, '\\') && strcmp(words.items[1], "-n") != 0 &&
               strcmp(words.items[1], "-e") != 0) {
        command->input_text =
            strlist_join(&(struct strlist){words.items + 1, words.count - 1}, " ");
        append_printf(&command->input_text, "\n");
    } else if (result == 0) {
        result = refuse("it has a pipe", err);
    }
    strlist_release(&words);
    return result;
}

static int read_program(const char *text, struct command_line *command, struct error *err)
{
    struct strlist sides = {0}, words = {0}, after = {0};

    command_line_split(bytes_of(text), "<", &sides);
    bool failed = value_words(sides.items[0], &words, err) < 0 ||
                  (sides.count > 1 && value_words(sides.items[1], &after, err) < 0);
    const char *program = words.count ? words.items[0] : "", *dot = strrchr(program, '.');
    int result = failed ? -1 : 0;

    if (!failed && (sides.count > 2 || (sides.count == 2 && after.count != 1)))
        result = refuse("it has more than one file after '<'", err);
    else if (!failed && (!strchr(program, '/') || *program == '/' ||
                         (dot && (strcmp(dot, ".sh") == 0 || strcmp(dot, ".py") == 0))))
        result = fail_input(err, "runs '%s', and cgrade runs only the student's program, as ./NAME",
                            program);
    command->program = xstrdup(program);
    for (size_t i = 1; i < words.count; i++)
        strlist_add(&command->arguments, words.items[i]);
    if (after.count)
        replace_string(&command->input_file, xstrdup(after.items[0]));
    strlist_release(&after);
    strlist_release(&words);
    strlist_release(&sides);
    return result;
}

int command_line_parse(struct bytes line, struct command_line *command, struct error *err)
{
    struct strlist stages = {0};

    *command = (struct command_line){0};
    line = bytes_trim(line);

    size_t at = find_mark(line, "\n;&>$`()*?#");
    if (at < line.len) {
        char why[] = "it has a '?'";

        *strchr(why, '?') = line.data[at];
        return refuse(line.data[at] == '\n' ? "it has several lines" : why, err);
    }
    command_line_split(line, "|", &stages);

    int result = stages.count > 2    ? refuse("it has several pipes", err)
                 : stages.count == 2 ? read_feeder(stages.items[0], command, err)
                                     : 0;
    if (result == 0)
        result = read_program(stages.items[stages.count - 1], command, err);
    strlist_release(&stages);
    return result;
}

void command_line_release(struct command_line *command)
{
    free(command->program);
    strlist_release(&command->arguments);
    free(command->input_file);
    free(command->input_text);
}
