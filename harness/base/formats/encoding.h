/* Text files as people save them, converted by iconv. Only a byte-order mark makes a file UTF-16.
 * No detector is asked: ICU's and uchardet both take some short UTF-8 sheets for 8-bit text. */
#ifndef BASE_FORMATS_ENCODING_H
#define BASE_FORMATS_ENCODING_H

#include "base/buf.h"

enum charset {
    CHARSET_UTF8,
    CHARSET_UTF16LE,
    CHARSET_UTF16BE,
    CHARSET_WINDOWS_1252, /* any 8-bit text that is not UTF-8 */
    CHARSET_CP437,        /* only for names in a zip */
};

struct encoding {
    enum charset charset;
    bool has_bom;
};

/* Appends `raw` as UTF-8 with no BOM. Line ends are left alone. */
void encoding_decode(struct bytes raw, struct buf *out);
/* The same for text whose charset is known. */
void encoding_decode_from(enum charset charset, struct bytes raw, struct buf *out);

/* encoding_decode(), then CRLF and CR become LF and a DOS end-of-file mark is dropped. It says how
 * the text was saved. */
struct encoding encoding_normalise(struct bytes raw, struct buf *out);
/* The same, but only UTF-16 is decoded. For a source or a program's input, where recoding would
 * change a character's value and a string's length. */
struct encoding encoding_for_program(struct bytes raw, struct buf *out);

bool charset_is_utf16(enum charset charset);

#endif
