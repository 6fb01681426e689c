#include "tests/support/saved.h"

#include <check.h>
#include <iconv.h>

void save_as(struct bytes utf8, struct encoding encoding, struct buf *out)
{
    static const char *const names[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "CP1252"};
    iconv_t converter = iconv_open(names[encoding.charset], "UTF-8");
    struct buf marked = {0};

    buf_add_string(&marked, encoding.has_bom ? "\xEF\xBB\xBF" : "");
    buf_add(&marked, utf8);

    size_t len = marked.len, room = 2 * len, left = room;
    char *next = marked.data, *end = buf_reserve(out, room);
    ck_assert_uint_eq(iconv(converter, &next, &len, &end, &left), 0);
    buf_set_len(out, out->len + room - left);
    iconv_close(converter);
    buf_release(&marked);
}
