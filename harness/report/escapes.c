#include "report/escapes.h"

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

void log_commands_defuse(struct bytes text, enum escape_syntax syntax, struct buf *out)
{
    bool line_is_blank = true;

    for (; text.len; text = bytes_slice(text, 1, text.len)) {
        char c = text.data[0];

        if (bytes_start_with(text, "##[") || (line_is_blank && bytes_start_with(text, "::")))
            buf_printf(out,
                       syntax == ESCAPE_HEX    ? "\\x%02X"
                       : syntax == ESCAPE_JSON ? "\\u%04X"
                                               : "&#%d;",
                       c);
        else
            buf_add_char(out, c);
        /* The runner skips Unicode's spaces too, so all that is not ASCII is taken for one. */
        line_is_blank = c == '\n' || (line_is_blank && (c == ' ' || c == '\t' || (c & 0x80)));
    }
}
