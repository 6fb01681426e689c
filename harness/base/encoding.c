#include "base/encoding.h"

#include <stdint.h>

#include "base/text.h"

enum { BOM = 0xFEFF, REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };

/* Bytes 0x80 to 0x9F; every other byte is its own code point. */
static const uint16_t windows_1252[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};

static struct encoding detect(struct bytes raw)
{
    if (bytes_start_with(raw, "\xEF\xBB\xBF"))
        return (struct encoding){CHARSET_UTF8, true};
    if (bytes_start_with(raw, "\xFF\xFE"))
        return (struct encoding){CHARSET_UTF16LE, true};
    if (bytes_start_with(raw, "\xFE\xFF"))
        return (struct encoding){CHARSET_UTF16BE, true};

    /* Without a BOM, UTF-16 shows as a NUL in the same half of most pairs. */
    size_t zeros[2] = {0, 0}, pairs = raw.len / 2;
    for (size_t i = 0; i < raw.len; i++)
        zeros[i % 2] += raw.data[i] == '\0';
    if (zeros[1] > pairs / 2 && zeros[0] <= pairs / 16)
        return (struct encoding){CHARSET_UTF16LE, false};
    if (zeros[0] > pairs / 2 && zeros[1] <= pairs / 16 && pairs > 0)
        return (struct encoding){CHARSET_UTF16BE, false};
    return (struct encoding){utf8_is_valid(raw) ? CHARSET_UTF8 : CHARSET_WINDOWS_1252, false};
}

static uint32_t unit_at(struct bytes raw, size_t at, bool big_endian)
{
    uint32_t first = (unsigned char)raw.data[at], second = (unsigned char)raw.data[at + 1];

    return big_endian ? first << 8 | second : second << 8 | first;
}

static void decode_utf16(struct bytes raw, bool big_endian, struct buf *out)
{
    for (size_t at = 0; at + 1 < raw.len; at += 2) {
        uint32_t unit = unit_at(raw, at, big_endian);
        uint32_t next = at + 3 < raw.len ? unit_at(raw, at + 2, big_endian) : 0;

        if ((unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            unit = 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        } else if ((unit & 0xF800) == 0xD800) {
            unit = REPLACEMENT;
        }
        utf8_encode(out, unit);
    }
}

static void decode_8_bit(struct bytes raw, bool keep_utf8, struct buf *out)
{
    while (raw.len) {
        uint32_t c;
        size_t len = keep_utf8 ? utf8_decode(raw, &c) : 0;

        if (len == 0) {
            c = (unsigned char)raw.data[0];
            c = c >= 0x80 && c <= 0x9F ? windows_1252[c - 0x80] : c;
            len = 1;
        }
        utf8_encode(out, c);
        raw = bytes_slice(raw, len, raw.len);
    }
}

struct encoding encoding_decode(struct bytes raw, struct buf *out)
{
    struct encoding found = detect(raw);
    bool wide = found.charset == CHARSET_UTF16LE || found.charset == CHARSET_UTF16BE;

    if (found.has_bom)
        raw = bytes_slice(raw, wide ? 2 : 3, raw.len);
    if (wide)
        decode_utf16(raw, found.charset == CHARSET_UTF16BE, out);
    else if (found.charset == CHARSET_UTF8 && !found.has_bom)
        buf_add(out, raw);
    else
        decode_8_bit(raw, found.charset == CHARSET_UTF8, out);
    return found;
}

static void add_unit(struct buf *out, uint32_t unit, bool big_endian)
{
    buf_add_char(out, (char)(big_endian ? unit >> 8 : unit));
    buf_add_char(out, (char)(big_endian ? unit : unit >> 8));
}

static char windows_1252_byte(uint32_t c)
{
    for (size_t i = 0; i < COUNT_OF(windows_1252); i++)
        if (windows_1252[i] == c)
            return (char)(0x80 + i);
    return (char)(c < 0x80 || (c > 0x9F && c <= 0xFF) ? c : '?');
}

static void encode_one(uint32_t c, enum charset charset, struct buf *out)
{
    bool big_endian = charset == CHARSET_UTF16BE;

    if (charset == CHARSET_UTF8) {
        utf8_encode(out, c);
    } else if (charset == CHARSET_WINDOWS_1252) {
        buf_add_char(out, windows_1252_byte(c));
    } else if (c >= 0x10000) {
        add_unit(out, 0xD800 | (c - 0x10000) >> 10, big_endian);
        add_unit(out, 0xDC00 | (c & 0x3FF), big_endian);
    } else {
        add_unit(out, c, big_endian);
    }
}

void encoding_encode(struct bytes utf8, struct encoding encoding, struct buf *out)
{
    if (encoding.has_bom)
        encode_one(BOM, encoding.charset, out);
    while (utf8.len) {
        uint32_t c = '?';
        size_t len = utf8_decode(utf8, &c);

        encode_one(c, encoding.charset, out);
        utf8 = bytes_slice(utf8, len ? len : 1, utf8.len);
    }
}

struct encoding encoding_normalise(struct bytes raw, struct buf *out)
{
    size_t kept = out->len;
    struct encoding found = encoding_decode(raw, out);
    size_t end = out->len;

    if (end > kept && out->data[end - 1] == DOS_END_OF_FILE)
        end--;
    for (size_t at = kept; at < end; at++) {
        char c = out->data[at];

        if (c == '\r' && out->data[at + 1] == '\n')
            continue;
        out->data[kept++] = (char)(c == '\r' ? '\n' : c);
    }
    buf_set_len(out, kept);
    return found;
}

const char *charset_name(enum charset charset)
{
    static const char *const names[] = {"UTF-8", "UTF-16", "UTF-16", "Windows-1252"};

    return names[charset];
}
