/* inih says what each line is, and finds the sections and keys. Values are taken from our own copy
 * of the line, since inih cuts one at 200 bytes, and at a ';' even between quotes. */
#include "assignment/settings/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"
#include "base/text.h"

enum { MOST_ENTRIES = 1000 };

struct parser {
    const char *path;
    struct ini_file *file;
    struct error *err;
    struct bytes rest;
    int line_number;
    struct bytes line; /* the one that inih has, trimmed and without its comment */
    bool may_continue; /* it is indented, and looks like neither a key nor a section */
    bool failed;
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

    if (!line.len || !isalnum((unsigned char)line.data[0]))
        return bytes_start_with(line, "[") && bytes_end_with(line, "]");
    while (at < line.len && !is_blank(line.data[at]) && !strchr("=:\\", line.data[at]))
        at++;
    while (at < line.len && is_blank(line.data[at]))
        at++;
    return at < line.len && (line.data[at] == '=' || line.data[at] == ':');
}

/* inih would drop what follows a section's ']'. It refuses the line if that is cut off too. */
static struct bytes without_false_section(struct bytes line)
{
    const char *end = bytes_start_with(line, "[") ? bytes_find(line, "]") : NULL;
    size_t len = end ? (size_t)(end - line.data) : line.len;
    struct bytes rest = bytes_trim(bytes_slice(line, len + 1, line.len));

    return rest.len && !strchr(";#", *rest.data) ? bytes_slice(line, 0, len) : line;
}

/* To inih, any indented line continues a value, so only those that do keep their indent. */
static char *next_line(char *out, int size, void *context)
{
    enum { ROOM_FOR_ENDS = 4 };
    struct parser *parser = context;
    struct bytes raw;

    if (parser->failed || !bytes_next_line(&parser->rest, &raw))
        return NULL;
    parser->line_number++;
    parser->line = without_comment(bytes_trim(raw));
    parser->may_continue = raw.len && is_blank(*raw.data) && !is_key_or_section(parser->line);

    struct bytes shown =
        bytes_slice(without_false_section(parser->line), 0, (size_t)size - ROOM_FOR_ENDS);
    snprintf(out, (size_t)size, "%s%.*s\n", parser->may_continue ? " " : "", (int)shown.len,
             shown.data);
    return out;
}

static char *section_name(const char *raw)
{
    struct bytes trimmed = bytes_trim(bytes_of(raw));
    char *name = xstrndup(trimmed.data, trimmed.len);

    for (char *at = name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return name;
}

static int add_entry(struct parser *parser, const char *section, const char *key)
{
    struct ini_file *file = parser->file;
    const struct ini_entry *earlier = ini_file_find(file, section, key);
    struct bytes line = parser->line;

    if (earlier && parser->may_continue) {
        char **value = &file->entries[earlier - file->entries].value;

        replace_string(value,
                       xasprintf("%s%s%.*s", *value, **value ? " " : "", (int)line.len, line.data));
        return 0;
    }
    if (earlier)
        return fail_input(parser->err, "'%s' is given twice; the first is at %s", key,
                          earlier->place);
    if (file->count == MOST_ENTRIES)
        return fail_input(parser->err, "there are more than %d keys", MOST_ENTRIES);

    struct bytes value = bytes_trim(bytes_slice(line, strcspn(line.data, "=:") + 1, line.len));
    *APPEND(file->entries, file->count) = (struct ini_entry){
        .section = xstrdup(section),
        .key = xstrdup(key),
        .value = xstrndup(value.data, value.len),
        .place = xasprintf("%s, line %d", parser->path, parser->line_number),
    };
    return 0;
}

static int on_key(void *context, const char *raw_section, const char *key, const char *cut_value)
{
    struct parser *parser = context;
    char *section = section_name(raw_section);

    (void)cut_value;
    parser->failed = add_entry(parser, section, key) < 0;
    free(section);
    return 1;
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
    struct parser parser = {.path = path, .file = file, .err = err};
    struct buf text = {0};

    encoding_normalise(raw, &text);
    plain_spaces(&text);
    parser.rest = buf_bytes(&text);
    bool is_text = !memchr(parser.rest.data, '\0', parser.rest.len);
    int bad_line = is_text ? ini_parse_stream(next_line, &parser, on_key, &parser) : 0;
    buf_release(&text);
    for (size_t i = 0; i < file->count; i++)
        unquote(&file->entries[i].value);
    if (!is_text)
        return fail_input(err, "%s is not a text file: it holds a NUL byte", path);
    if (bad_line)
        return fail_input(err, "%s, line %d: expected `key = value` or `[section]`", path,
                          bad_line);
    if (parser.failed)
        return fail_input(err, "%s, line %d: %s", path, parser.line_number, err->message);
    return 0;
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

int ini_fail_at(const struct ini_entry *entry, const char *problem, struct error *err)
{
    return fail_input(err, "%s: '%s' %s", entry->place, entry->key, problem);
}
