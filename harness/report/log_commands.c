#include "report/log_commands.h"

static void add_escaped(struct buf *out, enum escape_syntax syntax, char c)
{
    switch (syntax) {
    case ESCAPE_HEX:
        buf_printf(out, "\\x%02X", c);
        break;
    case ESCAPE_JSON:
        buf_printf(out, "\\u%04X", c);
        break;
    case ESCAPE_XML:
        buf_printf(out, "&#%d;", c);
        break;
    }
}

void log_commands_defuse(struct bytes text, enum escape_syntax syntax, struct buf *out)
{
    bool line_is_blank = true;

    for (; text.len; text = bytes_slice(text, 1, text.len)) {
        char c = text.data[0];

        if (bytes_start_with(text, "##[") || (line_is_blank && bytes_start_with(text, "::")))
            add_escaped(out, syntax, c);
        else
            buf_add_char(out, c);
        /* The runner skips Unicode's spaces too, so all that is not ASCII is taken for one. */
        line_is_blank = c == '\n' || (line_is_blank && (c == ' ' || c == '\t' || (c & 0x80)));
    }
}
