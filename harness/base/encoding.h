/* Text files as people save them. Written without iconv, whose converters are plug-ins that the
 * students' static build cannot load. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/buf.h"

enum charset { CHARSET_UTF8, CHARSET_UTF16LE, CHARSET_UTF16BE, CHARSET_WINDOWS_1252 };

struct encoding {
    enum charset charset;
    bool has_bom;
};

/* Appends `raw` as UTF-8 with no BOM, and says how it was saved. Line ends are left alone. */
struct encoding encoding_decode(struct bytes raw, struct buf *out);
/* The reverse. A character that the charset lacks becomes '?'. */
void encoding_encode(struct bytes utf8, struct encoding encoding, struct buf *out);
/* encoding_decode(), then CRLF and CR become LF and a DOS end-of-file mark is dropped. */
struct encoding encoding_normalise(struct bytes raw, struct buf *out);
const char *charset_name(enum charset charset);

#endif
