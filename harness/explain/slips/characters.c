/* Characters that cannot be seen, or that pass for others. */
#include "explain/slips/steps.h"

#include <uchar.h>

#include "base/text.h"

static const struct {
    const char32_t *characters;
    const char *twins, *name;
} look_alikes[] = {
    {U"\u0430\u0441\u0435\u0456\u0458\u043E\u0440\u0455\u0445\u0443\u0410\u0412\u0421\u0415\u041D"
     U"\u0406\u041A\u041C\u041E\u0420\u0422\u0425",
     "aceijopsxyABCEHIKMOPTX", "a Cyrillic letter"},
    {U"\u03BF\u03BD\u0391\u0392\u0395\u0397\u0399\u039A\u039C\u039D\u039F\u03A1\u03A4\u03A7\u03A5"
     U"\u0396",
     "ovABEHIKMNOPTXYZ", "a Greek letter"},
    {U"\u2018\u2019\u201C\u201D\u00B4", "''\"\"'", "a curly quote"},
    {U"\u2010\u2011\u2012\u2013\u2014\u2212", "------", "a typeset dash"},
    {U"\u00A0\u2002\u2003\u2009\u202F\u3000", "      ", "a special space"},
    {U"\u00D7\u2217", "x*", "a mathematical sign"},
};

/* The ASCII that `c` passes for, or 0. */
static char twin_of(uint32_t c, const char **name)
{
    enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };

    *name = "a full-width character";
    if (c >= FULL_WIDTH_FIRST && c <= FULL_WIDTH_LAST)
        return (char)(c - FULL_WIDTH_FIRST + '!');
    for (size_t i = 0; c >= 0x80 && i < COUNT_OF(look_alikes); i++) {
        *name = look_alikes[i].name;
        for (size_t j = 0; look_alikes[i].characters[j]; j++)
            if (look_alikes[i].characters[j] == c)
                return look_alikes[i].twins[j];
    }
    return 0;
}

static bool holds(struct bytes text, struct bytes part)
{
    return memmem(text.data, text.len, part.data, part.len) != NULL;
}

/* Whether the character is one to take out. A byte that is not UTF-8 comes as its own value. */
static bool note_stray(struct mending *mending, uint32_t c, bool is_bad_byte, size_t line)
{
    if (is_bad_byte && c == 0xFF)
        slip_note(mending, SLIP_EOF_PRINTED,
                  "Test for EOF straight after each read, before you print or store the character.",
                  "line %zu has the byte \\xFF, which is what EOF looks like when it is printed",
                  line);
    else if (c == '\0')
        slip_note(mending, SLIP_NUL_PRINTED, NULL,
                  "line %zu has a '\\0', which a terminal does not show", line);
    else if (c == '\b')
        slip_note(mending, SLIP_INVISIBLE,
                  "A backspace only hides a character on the screen: both are still in the output. "
                  "Print neither.",
                  "line %zu has a backspace (\\b)", line);
    else if ((c >= 0x200B && c <= 0x200F) || c == 0x2060 || c == 0xFEFF ||
             (c == 0xAD && !is_bad_byte))
        slip_note(mending, SLIP_INVISIBLE,
                  "Delete the string and type it again. Such characters come with pasted text.",
                  "line %zu has an invisible character, U+%04X", line, c);
    else if (c == '\033')
        slip_note(mending, SLIP_INVISIBLE,
                  "Take out the codes that colour or clear the screen: they are output too.",
                  "line %zu has a code for the terminal (\\033)", line);
    else if (is_bad_byte || c == 0x7F || (c < ' ' && (c < '\t' || c > '\r')))
        slip_note(mending, SLIP_STRAY_BYTES, NULL,
                  "line %zu has the byte \\x%02X, which is not text", line, c);
    else
        return false;
    return true;
}

/* Of ESC [ 1 ; 31 m and the like. */
static size_t terminal_code_length(struct bytes text)
{
    size_t len = 2;

    if (!bytes_start_with(text, "\033["))
        return 1;
    while (len < text.len && text.data[len] < '@')
        len++;
    return len + 1;
}

static struct buf mend(struct mending *mending, struct bytes rest, struct bytes other, bool printed)
{
    struct buf kept = {0};

    for (size_t line = 1, len; rest.len; rest = bytes_slice(rest, len, SIZE_MAX)) {
        uint32_t c = (unsigned char)rest.data[0];
        bool is_bad_byte = (len = utf8_decode(rest, &c)) == 0;
        struct bytes character = bytes_slice(rest, 0, len += is_bad_byte);
        bool is_odd = (c < ' ' || c > '~') && c != '\n' && !holds(other, character);
        const char *name;
        char twin = twin_of(is_odd && !is_bad_byte ? c : 0, &name);

        line += c == '\n';
        if (twin && holds(other, (struct bytes){&twin, 1})) {
            slip_note(mending, SLIP_LOOK_ALIKE,
                      printed ? "Delete the character and type it again with an English keyboard "
                                "layout."
                              : "Copy that character from the expected output into your string.",
                      printed ? "line %zu has %s, U+%04X, in place of a plain '%c'"
                              : "line %zu should have %s, U+%04X, in place of a plain '%c'",
                      line, name, c, twin);
            buf_add_char(&kept, twin);
        } else if (!is_odd || !printed || !note_stray(mending, c, is_bad_byte, line)) {
            buf_add(&kept, character);
        } else if (c == '\033') {
            len = terminal_code_length(rest);
        } else if (c == '\b' && kept.len) {
            buf_set_len(&kept, kept.len - 1);
        }
    }
    return kept;
}

void slip_characters_mend(struct mending *mending)
{
    struct bytes wanted = buf_bytes(&mending->expected), got = buf_bytes(&mending->actual);
    struct buf actual = mend(mending, got, wanted, true);
    struct buf expected = mend(mending, wanted, got, false);

    buf_release(&mending->expected);
    buf_release(&mending->actual);
    mending->expected = expected;
    mending->actual = actual;
}
