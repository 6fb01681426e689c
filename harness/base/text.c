#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t utf8_decode(struct bytes text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)text.data;

    if (text.len == 0)
        return 0;
    if (at[0] < 0x80) {
        *code_point = at[0];
        return 1;
    }
    size_t len = at[0] >= 0xF8 ? 0 : at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : at[0] >= 0xC0 ? 2 : 0;
    if (len == 0 || len > text.len)
        return 0;
    uint32_t value = at[0] & (0x7FU >> len);
    for (size_t i = 1; i < len; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (at[i] & 0x3FU);
    }
    if (value < smallest[len] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return len;
}

void utf8_encode(struct buf *out, uint32_t code_point)
{
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    int tail = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;

    buf_add_char(out, (char)(lead[tail] | code_point >> (6 * tail)));
    while (tail--)
        buf_add_char(out, (char)(0x80 | (code_point >> (6 * tail) & 0x3F)));
}

bool utf8_is_valid(struct bytes text)
{
    uint32_t code_point;

    for (size_t len; text.len; text = bytes_slice(text, len, text.len)) {
        len = utf8_decode(text, &code_point);
        if (len == 0)
            return false;
    }
    return true;
}

static bool is_safe(uint32_t c, bool keep_layout)
{
    if (c == '\n' || c == '\t')
        return keep_layout;
    bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
    bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return !control && !reorders && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF;
}

static char *printable(struct bytes raw, bool keep_layout, size_t limit)
{
    struct buf out = {0};

    while (raw.len && out.len < limit) {
        uint32_t c;
        size_t len = utf8_decode(raw, &c);

        if (len && is_safe(c, keep_layout)) {
            buf_add(&out, bytes_slice(raw, 0, len));
        } else if (len && (c == '\t' || c == '\n')) {
            buf_add_string(&out, c == '\t' ? "\\t" : "\\n");
        } else {
            buf_printf(&out, "\\x%02X", (unsigned char)raw.data[0]);
            len = 1;
        }
        raw = bytes_slice(raw, len, raw.len);
    }
    if (raw.len)
        buf_add_string(&out, "...");
    return buf_detach(&out);
}

char *text_printable(struct bytes raw)
{
    return printable(raw, true, SIZE_MAX);
}

char *text_printable_line(struct bytes raw, size_t limit)
{
    return printable(raw, false, limit);
}

struct bytes text_line_around(struct bytes text, size_t at, size_t most_before, bool *is_cut)
{
    const char *newline = memrchr(text.data, '\n', at);
    size_t start = newline ? (size_t)(newline + 1 - text.data) : 0;
    struct bytes line = bytes_of("");

    *is_cut = at - start > most_before;
    text = bytes_slice(text, *is_cut ? at - most_before : start, SIZE_MAX);
    bytes_next_line(&text, &line);
    return line;
}

bool text_is_letter(char c)
{
    return (c & 0x80) || isalpha((unsigned char)c);
}

bool text_has_letter(struct bytes text)
{
    for (size_t at = 0; at < text.len; at++)
        if (text_is_letter(text.data[at]))
            return true;
    return false;
}

bool text_equal_but_for_case(struct bytes a, struct bytes b)
{
    for (size_t i = 0; a.len == b.len && i < a.len; i++)
        if (tolower((unsigned char)a.data[i]) != tolower((unsigned char)b.data[i]))
            return false;
    return a.len == b.len;
}

static bool run_together(char a, char b)
{
    return (text_is_letter(a) && text_is_letter(b)) ||
           (isdigit((unsigned char)a) && isdigit((unsigned char)b));
}

bool text_holds_word(struct bytes text, struct bytes word)
{
    for (size_t at = 0, end = word.len; word.len && end <= text.len; at++, end++) {
        /* The letter of a conversion, as in "%dkg", belongs to no word. */
        bool starts = at == 0 || !run_together(text.data[at - 1], word.data[0]) ||
                      (at > 1 && text.data[at - 2] == '%');

        if (starts && text_equal_but_for_case(bytes_slice(text, at, word.len), word) &&
            (end == text.len || !run_together(text.data[end - 1], text.data[end])))
            return true;
    }
    return false;
}

void text_add_shell_word(struct buf *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,@";

    if (*word && word[strspn(word, plain)] == '\0') {
        buf_add_string(out, word);
        return;
    }
    buf_add_char(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buf_add_string(out, "'\\''");
        else
            buf_add_char(out, *word);
    }
    buf_add_char(out, '\'');
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

size_t text_distance(struct bytes a, struct bytes b)
{
    size_t *row = xcalloc(b.len + 1, sizeof *row);

    for (size_t j = 0; j <= b.len; j++)
        row[j] = j;
    for (size_t i = 0; i < a.len; i++) {
        size_t diagonal = row[0]++;

        for (size_t j = 0; j < b.len; j++) {
            size_t changed =
                diagonal + !text_equal_but_for_case(bytes_slice(a, i, 1), bytes_slice(b, j, 1));
            size_t moved = 1 + (row[j] < row[j + 1] ? row[j] : row[j + 1]);

            diagonal = row[j + 1];
            row[j + 1] = changed < moved ? changed : moved;
        }
    }
    size_t distance = row[b.len];
    free(row);
    return distance;
}
