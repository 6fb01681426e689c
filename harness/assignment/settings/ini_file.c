#include "assignment/settings/ini_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"

enum { MOST_ENTRIES = 1000 };

struct parser {
    struct ini_file *file;
    char *place, *section;
    bool has_key; /* in this section, so the last entry may go on */
    struct error *err;
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Where the quote that opens at `at` closes, or else `at`. The one in "Bob's" opens nothing. */
static size_t end_of_quote(struct bytes line, size_t at)
{
    char quote = line.data[at];

    if ((quote != '"' && quote != '\'') || (at && isalnum((unsigned char)line.data[at - 1])))
        return at;
    for (size_t end = at + 1; end < line.len; end++) {
        if (line.data[end] == quote)
            return end;
        end += quote == '"' && line.data[end] == '\\';
    }
    return at;
}

/* After a value, '#' starts a comment only as a word of its own, so "Lab #3" is a title. */
static struct bytes without_comment(struct bytes line)
{
    for (size_t at = 0; at < line.len; at = end_of_quote(line, at) + 1) {
        bool starts_word = at == 0 || is_blank(line.data[at - 1]);
        bool ends_word = at + 1 == line.len || is_blank(line.data[at + 1]);

        if (starts_word &&
            (line.data[at] == ';' || (line.data[at] == '#' && (at == 0 || ends_word))))
            return bytes_trim(bytes_slice(line, 0, at));
        at += line.data[at] == '\\' && at + 1 < line.len && !is_blank(line.data[at + 1]);
    }
    return line;
}

static bool is_key_or_section(struct bytes line)
{
    size_t at = 0;

    if (!isalnum((unsigned char)line.data[0]))
        return bytes_start_with(line, "[") && bytes_end_with(line, "]");
    while (at < line.len && !is_blank(line.data[at]) && !strchr("=:\\", line.data[at]))
        at++;
    while (at < line.len && is_blank(line.data[at]))
        at++;
    return at < line.len && (line.data[at] == '=' || line.data[at] == ':');
}

static int refuse_line(const struct parser *parser)
{
    return fail_input(parser->err, "expected `key = value` or `[section]`");
}

static char *trimmed(struct bytes text)
{
    text = bytes_trim(text);
    return xstrndup(text.data, text.len);
}

static int read_section(struct parser *parser, struct bytes line)
{
    const char *end = bytes_find(line, "]");
    size_t len = end ? (size_t)(end - line.data) : line.len;
    struct bytes rest = bytes_trim(bytes_slice(line, len + 1, line.len));

    if (!end || (rest.len && !strchr(";#", *rest.data)))
        return refuse_line(parser);
    replace_string(&parser->section, trimmed(bytes_slice(line, 1, len - 1)));
    for (char *at = parser->section; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    parser->has_key = false;
    return 0;
}

static int read_entry(struct parser *parser, struct bytes line)
{
    struct ini_file *file = parser->file;
    size_t mark = strcspn(line.data, "=:\n");

    if (mark >= line.len)
        return refuse_line(parser);

    struct ini_entry *entry = APPEND(file->entries, file->count);
    *entry = (struct ini_entry){.section = xstrdup(parser->section),
                                .key = trimmed(bytes_slice(line, 0, mark)),
                                .value = trimmed(bytes_slice(line, mark + 1, line.len)),
                                .place = xstrdup(parser->place)};
    parser->has_key = true;

    const struct ini_entry *first = ini_file_find(file, entry->section, entry->key);
    if (first != entry)
        return fail_input(parser->err, "'%s' is given twice; the first is at %s", entry->key,
                          first->place);
    if (file->count > MOST_ENTRIES)
        return fail_input(parser->err, "there are more than %d keys", MOST_ENTRIES);
    return 0;
}

static int read_line(struct parser *parser, struct bytes raw)
{
    struct bytes line = without_comment(bytes_trim(raw));

    if (!line.len)
        return 0;
    if (!parser->has_key || !is_blank(*raw.data) || is_key_or_section(line))
        return *line.data == '[' ? read_section(parser, line) : read_entry(parser, line);

    char **value = &parser->file->entries[parser->file->count - 1].value;
    replace_printf(value, "%s%s%.*s", *value, **value ? " " : "", (int)line.len, line.data);
    return 0;
}

/* Text copied from a web page has no-break spaces where the eye sees spaces. */
static void plain_spaces(struct buf *text)
{
    size_t kept = 0;

    for (size_t at = 0; at < text->len; at++) {
        if (text->data[at] == '\xC2' && text->data[at + 1] == '\xA0')
            text->data[++at] = ' ';
        text->data[kept++] = text->data[at];
    }
    buf_set_len(text, kept);
}

static void unquote(char **value)
{
    const char *text = *value;
    size_t len = strlen(text);

    if (len >= 2 && strchr("\"'", *text) && strchr(text + 1, *text) == text + len - 1)
        replace_string(value, xstrndup(text + 1, len - 2));
}

int ini_file_parse(const char *path, struct bytes raw, struct ini_file *file, struct error *err)
{
    struct parser parser = {.file = file, .section = xstrdup(""), .err = err};
    struct buf text = {0};
    int result = 0;

    encoding_normalise(raw, &text);
    plain_spaces(&text);

    struct bytes rest = buf_bytes(&text), line;
    if (memchr(rest.data, '\0', rest.len))
        result = fail_input(err, "%s is not a text file: it holds a NUL byte", path);
    for (int number = 1; result == 0 && bytes_next_line(&rest, &line); number++) {
        replace_printf(&parser.place, "%s, line %d", path, number);
        if (read_line(&parser, line) < 0)
            result = fail_input(err, "%s: %s", parser.place, err->message);
    }
    for (size_t i = 0; i < file->count; i++)
        unquote(&file->entries[i].value);
    free(parser.section);
    free(parser.place);
    buf_release(&text);
    return result;
}

const struct ini_entry *ini_file_find(const struct ini_file *file, const char *section,
                                      const char *key)
{
    for (size_t i = 0; i < file->count; i++)
        if (strcmp(file->entries[i].section, section) == 0 &&
            strcasecmp(file->entries[i].key, key) == 0)
            return &file->entries[i];
    return NULL;
}

void ini_file_release(struct ini_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        free(file->entries[i].section);
        free(file->entries[i].key);
        free(file->entries[i].value);
        free(file->entries[i].place);
    }
    free(file->entries);
    *file = (struct ini_file){0};
}
