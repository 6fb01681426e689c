/* Bytes with a length. A program's output may hold NULs or bad UTF-8, so it is never a C string. */
#ifndef BASE_BUF_H
#define BASE_BUF_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/alloc.h"

/* A view of bytes that someone else owns. */
struct bytes {
    const char *data;
    size_t len;
};

struct bytes bytes_of(const char *text);
/* At most `len` bytes from `start`; both are clamped to what there is. */
struct bytes bytes_slice(struct bytes whole, size_t start, size_t len);
/* Without the ASCII white space at either end. */
struct bytes bytes_trim(struct bytes text);
struct bytes bytes_trim_end(struct bytes text);
bool bytes_equal(struct bytes a, struct bytes b);
bool bytes_equal_but_for_space(struct bytes a, struct bytes b);
bool bytes_start_with(struct bytes text, const char *prefix);
bool bytes_end_with(struct bytes text, const char *suffix);
/* The first occurrence, or NULL. */
const char *bytes_find(struct bytes text, const char *needle);
/* Takes the first line of `rest` as `line`, without its '\n'. False when nothing is left. */
bool bytes_next_line(struct bytes *rest, struct bytes *line);
/* Likewise for the first run of bytes that are not ASCII white space. */
bool bytes_next_word(struct bytes *rest, struct bytes *word);
/* Lines are numbered from 1. One that is not there is empty, and lies at the end of the text. */
struct bytes bytes_line(struct bytes text, size_t number);
size_t bytes_line_number(struct bytes text, const char *at);

/* A growable buffer. `{0}` is empty. Once `data` is not NULL, a NUL follows the last byte. */
struct buf {
    char *data;
    size_t len, capacity;
};

void buf_add(struct buf *buf, struct bytes more);
void buf_add_string(struct buf *buf, const char *text);
void buf_add_char(struct buf *buf, char c);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);
/* Makes room for `more` bytes and returns where they go; buf_set_len() then takes them in. */
char *buf_reserve(struct buf *buf, size_t more);
/* `len` must lie within the present length, or within what buf_reserve() made room for. */
void buf_set_len(struct buf *buf, size_t len);
/* Neither yields NULL data. Both are valid until the buffer changes. */
struct bytes buf_bytes(const struct buf *buf);
const char *buf_string(const struct buf *buf);
/* Hands the contents to the caller, to free(), and leaves the buffer empty. Never NULL. */
char *buf_detach(struct buf *buf);
void buf_release(struct buf *buf);

/* For an owned string, which may be NULL, and may be among the arguments. */
void replace_printf(char **slot, const char *format, ...) PRINTF_LIKE(2, 3);
void append_printf(char **slot, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
