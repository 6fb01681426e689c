#include "base/formats/encoding.h"

#include <iconv.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/text.h"

enum { DOS_END_OF_FILE = 0x1A, REPLACEMENT_CHARACTER = 0xFFFD };

static const char utf8_bom[] = "\xEF\xBB\xBF";

/* The students' build has only the converters that .make/student-build.sh lists. */
static iconv_t open_converter(enum charset from)
{
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252", "CP437"};
    iconv_t converter = iconv_open("UTF-8", names[from]);

    if ((intptr_t)converter == -1) {
        fprintf(stderr, "cgrade: iconv cannot read %s; install glibc's gconv modules\n",
                names[from]);
        _Exit(EXIT_GRADER_FAILED);
    }
    return converter;
}

/* Returns the rest of `text`, from the first thing that cannot be converted. */
static struct bytes convert(iconv_t converter, struct bytes text, struct buf *out)
{
    size_t room = 3 * text.len, left = room; /* no byte becomes more than three */
    char *next = (char *)text.data, *end = buf_reserve(out, room);

    iconv(converter, &next, &text.len, &end, &left);
    buf_set_len(out, out->len + room - left);
    return (struct bytes){next, text.len};
}

bool charset_is_utf16(enum charset charset)
{
    return charset == CHARSET_UTF16LE || charset == CHARSET_UTF16BE;
}

void encoding_decode_from(enum charset charset, struct bytes raw, struct buf *out)
{
    iconv_t converter = open_converter(charset);

    while ((raw = convert(converter, raw, out)).len) {
        /* Windows reads the five bytes that 1252 leaves out as control characters. */
        utf8_encode(out, charset == CHARSET_WINDOWS_1252 ? (unsigned char)*raw.data
                                                         : REPLACEMENT_CHARACTER);
        raw = bytes_slice(raw, charset_is_utf16(charset) ? 2 : 1, raw.len);
    }
    iconv_close(converter);
}

static enum charset charset_of(struct bytes raw)
{
    return bytes_start_with(raw, "\xFF\xFE")                       ? CHARSET_UTF16LE
           : bytes_start_with(raw, "\xFE\xFF")                     ? CHARSET_UTF16BE
           : bytes_start_with(raw, utf8_bom) || utf8_is_valid(raw) ? CHARSET_UTF8
                                                                   : CHARSET_WINDOWS_1252;
}

static struct encoding decode(struct bytes raw, bool keep_8_bit, struct buf *out)
{
    struct encoding found = {.charset = charset_of(raw)};
    struct buf decoded = {0};

    if (!keep_8_bit || charset_is_utf16(found.charset)) {
        encoding_decode_from(found.charset, raw, &decoded);
        raw = buf_bytes(&decoded);
    }
    found.has_bom = bytes_start_with(raw, utf8_bom);
    buf_add(out, bytes_slice(raw, found.has_bom ? strlen(utf8_bom) : 0, raw.len));
    buf_release(&decoded);
    return found;
}

void encoding_decode(struct bytes raw, struct buf *out)
{
    decode(raw, false, out);
}

static struct encoding normalise(struct bytes raw, bool keep_8_bit, struct buf *out)
{
    size_t kept = out->len;
    struct encoding found = decode(raw, keep_8_bit, out);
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

struct encoding encoding_normalise(struct bytes raw, struct buf *out)
{
    return normalise(raw, false, out);
}

struct encoding encoding_for_program(struct bytes raw, struct buf *out)
{
    return normalise(raw, true, out);
}
