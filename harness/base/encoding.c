#include "base/encoding.h"

#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include "base/text.h"

enum { DOS_END_OF_FILE = 0x1A };

static const char utf8_bom[] = "\xEF\xBB\xBF";

/* ICU's names. The students' build has only the tables that .make/icu-data.sh lists. */
const char *charset_name(enum charset charset)
{
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252", "cp437"};

    return names[charset];
}

static void convert(enum charset from, enum charset to, struct bytes text, struct buf *out)
{
    size_t room = 3 * text.len + 1; /* no byte in one of these charsets becomes more than three */
    UErrorCode status = U_ZERO_ERROR;
    int32_t len = ucnv_convert(charset_name(to), charset_name(from), buf_reserve(out, room),
                               (int32_t)room, text.data, (int32_t)text.len, &status);

    buf_set_len(out, out->len + (U_SUCCESS(status) ? (size_t)len : 0));
}

/* ICU knows UTF-16 by its first characters, with or without a BOM. */
static enum charset charset_of(struct bytes raw)
{
    enum { SAMPLE = 32, CONFIDENCE_IN_ANYTHING = 10 };
    enum charset charset =
        bytes_start_with(raw, utf8_bom) || utf8_is_valid(raw) ? CHARSET_UTF8 : CHARSET_WINDOWS_1252;
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    int32_t count = 0;

    ucsdet_setText(detector, raw.data, raw.len < SAMPLE ? (int32_t)raw.len : SAMPLE, &status);
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    while (count--) /* the likeliest comes last */
        for (enum charset wide = CHARSET_UTF16LE; wide <= CHARSET_UTF16BE; wide++)
            if (strcmp(ucsdet_getName(matches[count], &status), charset_name(wide)) == 0 &&
                ucsdet_getConfidence(matches[count], &status) > CONFIDENCE_IN_ANYTHING)
                charset = wide;
    ucsdet_close(detector);
    return charset;
}

void encoding_decode_from(enum charset charset, struct bytes raw, struct buf *out)
{
    convert(charset, CHARSET_UTF8, raw, out);
}

static struct encoding decode(struct bytes raw, bool keep_8_bit, struct buf *out)
{
    struct encoding found = {.charset = charset_of(raw)};
    struct buf decoded = {0};

    if (!keep_8_bit || found.charset == CHARSET_UTF16LE || found.charset == CHARSET_UTF16BE) {
        encoding_decode_from(found.charset, raw, &decoded);
        raw = buf_bytes(&decoded);
    }
    found.has_bom = bytes_start_with(raw, utf8_bom);
    buf_add(out, bytes_slice(raw, found.has_bom ? strlen(utf8_bom) : 0, raw.len));
    buf_release(&decoded);
    return found;
}

struct encoding encoding_decode(struct bytes raw, struct buf *out)
{
    return decode(raw, false, out);
}

void encoding_encode(struct bytes utf8, struct encoding encoding, struct buf *out)
{
    if (encoding.has_bom)
        convert(CHARSET_UTF8, encoding.charset, bytes_of(utf8_bom), out);
    convert(CHARSET_UTF8, encoding.charset, utf8, out);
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
