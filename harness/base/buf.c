#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

struct bytes bytes_of(const char *text)
{
    return text ? (struct bytes){text, strlen(text)} : (struct bytes){"", 0};
}

struct bytes bytes_slice(struct bytes whole, size_t start, size_t len)
{
    if (start > whole.len)
        start = whole.len;
    if (len > whole.len - start)
        len = whole.len - start;
    return (struct bytes){whole.data ? whole.data + start : "", len};
}

struct bytes bytes_trim(struct bytes text)
{
    while (text.len && is_space(text.data[0]))
        text = bytes_slice(text, 1, text.len);
    return bytes_trim_end(text);
}

struct bytes bytes_trim_end(struct bytes text)
{
    while (text.len && is_space(text.data[text.len - 1]))
        text.len--;
    return text;
}

bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

bool bytes_start_with(struct bytes text, const char *prefix)
{
    return bytes_equal(bytes_slice(text, 0, strlen(prefix)), bytes_of(prefix));
}

bool bytes_end_with(struct bytes text, const char *suffix)
{
    size_t len = strlen(suffix);

    return len <= text.len && bytes_equal(bytes_slice(text, text.len - len, len), bytes_of(suffix));
}

const char *bytes_find(struct bytes text, const char *needle)
{
    return text.len ? memmem(text.data, text.len, needle, strlen(needle)) : NULL;
}

bool bytes_next_line(struct bytes *rest, struct bytes *line)
{
    if (rest->len == 0)
        return false;
    const char *end = memchr(rest->data, '\n', rest->len);
    *line = bytes_slice(*rest, 0, end ? (size_t)(end - rest->data) : rest->len);
    *rest = bytes_slice(*rest, line->len + 1, rest->len);
    return true;
}

bool bytes_next_word(struct bytes *rest, struct bytes *word)
{
    size_t start = 0;

    while (start < rest->len && is_space(rest->data[start]))
        start++;
    size_t end = start;
    while (end < rest->len && !is_space(rest->data[end]))
        end++;
    *word = bytes_slice(*rest, start, end - start);
    *rest = bytes_slice(*rest, end, rest->len);
    return word->len > 0;
}

struct bytes bytes_line(struct bytes text, size_t number)
{
    for (struct bytes line; bytes_next_line(&text, &line);)
        if (--number == 0)
            return line;
    return text;
}

size_t bytes_line_number(struct bytes text, const char *at)
{
    size_t number = 1;

    for (const char *c = text.data; c < at; c++)
        number += *c == '\n';
    return number;
}

char *buf_reserve(struct buf *buf, size_t more)
{
    size_t needed = buf->len + more + 1;

    if (!buf->data || needed > buf->capacity) {
        buf->capacity = needed > buf->capacity * 2 ? needed : buf->capacity * 2;
        buf->data = xrealloc(buf->data, buf->capacity);
        buf->data[buf->len] = '\0';
    }
    return buf->data + buf->len;
}

void buf_set_len(struct buf *buf, size_t len)
{
    buf->len = len;
    if (buf->data)
        buf->data[len] = '\0';
}

void buf_add(struct buf *buf, struct bytes more)
{
    char *end = buf_reserve(buf, more.len);

    if (more.len)
        memcpy(end, more.data, more.len);
    buf_set_len(buf, buf->len + more.len);
}

void buf_add_string(struct buf *buf, const char *text)
{
    buf_add(buf, bytes_of(text));
}

void buf_add_char(struct buf *buf, char c)
{
    buf_add(buf, (struct bytes){&c, 1});
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    enum { USUALLY_ENOUGH = 64 };
    va_list again;

    va_copy(again, args);
    char *end = buf_reserve(buf, USUALLY_ENOUGH);
    size_t room = buf->capacity - buf->len;
    int printed = vsnprintf(end, room, format, args);
    size_t len = printed < 0 ? 0 : (size_t)printed;
    if (len >= room)
        vsnprintf(buf_reserve(buf, len), len + 1, format, again);
    va_end(again);
    buf_set_len(buf, buf->len + len);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void replace_printf(char **slot, const char *format, ...)
{
    struct buf text = {0};
    va_list args;

    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    replace_string(slot, buf_detach(&text));
}

void append_printf(char **slot, const char *format, ...)
{
    struct buf text = {0};
    va_list args;

    buf_add_string(&text, *slot);
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    replace_string(slot, buf_detach(&text));
}

struct bytes buf_bytes(const struct buf *buf)
{
    return (struct bytes){buf_string(buf), buf->len};
}

const char *buf_string(const struct buf *buf)
{
    return buf->data ? buf->data : "";
}

char *buf_detach(struct buf *buf)
{
    buf_reserve(buf, 0);
    char *text = buf->data;
    *buf = (struct buf){0};
    return text;
}

void buf_release(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}

bool bytes_equal_but_for_space(struct bytes a, struct bytes b)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < a.len && is_space(a.data[i]))
            i++;
        while (j < b.len && is_space(b.data[j]))
            j++;
        if (i == a.len || j == b.len || a.data[i] != b.data[j])
            return i == a.len && j == b.len;
    }
}
