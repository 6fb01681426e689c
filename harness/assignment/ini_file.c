/* inih splits the lines. It is fed through next_line(), because left to itself it cuts long lines
 * in two, takes any indented key for a continuation, and passes over empty sections. */
#include "assignment/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"

enum { WRAP_COLUMN = 96, MOST_ENTRIES = 1000 };

struct parser {
    const char *path;
    const char *const *sections;
    struct ini_file *file;
    struct error *err;
    struct bytes rest;
    int line;
    const char *section; /* one of `sections`; NULL before the first */
    bool after_key;      /* the section has a key that a line could continue */
    int failed_line;
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* After a value, '#' starts a comment only as a word of its own, so "Lab #3" is a title. */
static struct bytes without_comment(struct bytes line)
{
    for (size_t at = 0; at < line.len; at++) {
        bool starts_word = at == 0 || is_blank(line.data[at - 1]);
        bool ends_word = at + 1 == line.len || is_blank(line.data[at + 1]);

        if (starts_word &&
            (line.data[at] == ';' || (line.data[at] == '#' && (at == 0 || ends_word))))
            return bytes_trim(bytes_slice(line, 0, at));
    }
    return line;
}

static bool starts_with_key(struct bytes line)
{
    size_t at = 0;

    if (!isalnum((unsigned char)line.data[0]))
        return false;
    while (at < line.len && !is_blank(line.data[at]) && !strchr("=:\\", line.data[at]))
        at++;
    while (at < line.len && is_blank(line.data[at]))
        at++;
    return at < line.len && (line.data[at] == '=' || line.data[at] == ':');
}

static int enter_section(struct parser *parser, struct bytes line)
{
    struct bytes name = bytes_trim(bytes_slice(line, 1, line.len - 2));
    struct buf known = {0};

    parser->after_key = false;
    for (const char *const *section = parser->sections; *section; section++) {
        parser->section = *section;
        if (strlen(*section) == name.len && strncasecmp(*section, name.data, name.len) == 0)
            return 0;
    }
    for (const char *const *section = parser->sections; *section; section++)
        buf_printf(&known, "%s[%s]", known.len ? ", " : "", *section);
    (void)fail_input(parser->err, "unknown section %.*s; the sections are %s", (int)line.len,
                     line.data, buf_string(&known));
    buf_release(&known);
    return -1;
}

static void continue_value(struct ini_entry *entry, struct bytes more)
{
    replace_string(&entry->value, xasprintf("%s%s%.*s", entry->value, *entry->value ? " " : "",
                                            (int)more.len, more.data));
}

/* Deals with all but "key = value", and leaves in `line` what inih is to see. */
static int prepare_line(struct parser *parser, struct bytes *line, size_t room)
{
    bool indented = line->len && is_blank(line->data[0]);
    struct bytes text = without_comment(bytes_trim(*line));

    *line = bytes_of("");
    if (text.len == 0)
        return 0;
    if (memchr(text.data, '\0', text.len))
        return fail_input(parser->err, "this is not a text file: it holds a NUL byte");
    if (bytes_start_with(text, "[") && bytes_end_with(text, "]"))
        return enter_section(parser, text);
    if (indented && parser->after_key && !starts_with_key(text)) {
        continue_value(&parser->file->entries[parser->file->count - 1], text);
        return 0;
    }
    if (text.len > room)
        return fail_input(parser->err,
                          "the line is longer than %zu bytes; go on with the value on an "
                          "indented line",
                          room);
    *line = text;
    return 0;
}

static char *next_line(char *out, int size, void *context)
{
    enum { KEPT_BY_INIH = 3 };
    struct parser *parser = context;
    struct bytes line;

    if (parser->failed_line || !bytes_next_line(&parser->rest, &line))
        return NULL;
    parser->line++;
    if (prepare_line(parser, &line, (size_t)size - KEPT_BY_INIH) < 0) {
        parser->failed_line = parser->line;
        return NULL;
    }
    snprintf(out, (size_t)size, "%.*s\n", (int)line.len, line.data);
    return out;
}

static int add_entry(struct parser *parser, const char *key, const char *value)
{
    struct ini_file *file = parser->file;

    if (!parser->section)
        return fail_input(parser->err, "'%s' is in no section; put [%s] on a line above it", key,
                          parser->sections[0]);
    const struct ini_entry *first = ini_file_find(file, parser->section, key);
    if (first)
        return fail_input(parser->err, "'%s' is given twice; the first is at %s", key,
                          first->place);
    if (file->count == MOST_ENTRIES)
        return fail_input(parser->err, "there are more than %d keys", MOST_ENTRIES);
    *APPEND(file->entries, file->count) = (struct ini_entry){
        .section = xstrdup(parser->section),
        .key = xstrdup(key),
        .value = xstrdup(value),
        .place = xasprintf("%s, line %d", parser->path, parser->line),
    };
    parser->after_key = true;
    return 0;
}

static int on_key(void *context, const char *section, const char *key, const char *value)
{
    struct parser *parser = context;

    (void)section;
    if (add_entry(parser, key, value) < 0)
        parser->failed_line = parser->line;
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

int ini_file_parse(const char *path, struct bytes raw, const char *const *sections,
                   struct ini_file *file, struct error *err)
{
    struct parser parser = {.path = path, .sections = sections, .file = file, .err = err};
    struct buf text = {0};

    encoding_normalise(raw, &text);
    plain_spaces(&text);
    parser.rest = buf_bytes(&text);
    int bad_line = ini_parse_stream(next_line, &parser, on_key, &parser);
    buf_release(&text);
    for (size_t i = 0; i < file->count; i++)
        unquote(&file->entries[i].value);
    if (bad_line)
        return fail_input(err, "%s, line %d: expected `key = value` or `[section]`", path,
                          bad_line);
    if (parser.failed_line)
        return fail_input(err, "%s, line %d: %s", path, parser.failed_line, err->message);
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

int ini_split_words(const char *value, struct strlist *words, struct error *err)
{
    for (const char *at = value + strspn(value, " \t"); *at; at += strspn(at, " \t")) {
        struct buf word = {0};
        char quote = 0;

        for (; *at && (quote || !is_blank(*at)); at++) {
            if (*at == quote)
                quote = 0;
            else if (!quote && (*at == '"' || *at == '\''))
                quote = *at;
            else if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
                buf_add_char(&word, *++at);
            else
                buf_add_char(&word, *at);
        }
        strlist_take(words, buf_detach(&word));
        if (quote)
            return fail_input(err, "a %c is not closed", quote);
    }
    return 0;
}

static void add_wrapped(struct buf *out, struct bytes word)
{
    const char *line_end = memrchr(out->data, '\n', out->len);
    size_t column = line_end ? (size_t)(out->data + out->len - line_end) : out->len;

    buf_add_string(out, column + word.len > WRAP_COLUMN ? "\n    " : " ");
    buf_add(out, word);
}

void ini_write_words(struct buf *out, const char *key, const struct strlist *words)
{
    buf_printf(out, "%s =", key);
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        struct buf escaped = {0};

        for (const char *at = word; *at; at++)
            buf_printf(
                &escaped, "%s%c",
                strchr(" \t\"'\\;#[", *at) || (strchr("=:", *at) && *word != '-') ? "\\" : "", *at);
        if (!*word || is_blank(word[strlen(word) - 1]))
            buf_add_string(&escaped, "''");
        add_wrapped(out, buf_bytes(&escaped));
        buf_release(&escaped);
    }
    buf_add_char(out, '\n');
}
