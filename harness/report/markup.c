#include "report/markup.h"

void markup_add_text(struct buf *out, const char *text)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};

    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;

        if (c < COUNT_OF(entities) && entities[c])
            buf_add_string(out, entities[c]);
        else
            buf_add_char(out, *text);
    }
}
