#include "assignment/import/expressions.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#define ANY_CHARACTER "(.|[[:space:]])"

/* What a JavaScript escape stands for between brackets, or NULL. A capital is its opposite. */
static const char *class_of(char letter)
{
    static const char letters[] = "dswnrt";
    static const char *const classes[] = {"0-9", "[:space:]", "[:alnum:]_", "\n", "\r", "\t"};
    const char *found = letter ? strchr(letters, letter) : NULL;

    return found ? classes[found - letters] : NULL;
}

/* POSIX has no escapes between brackets, so ']' must come first there, and '^' and '-' last. */
static bool add_brackets(const char **at, struct buf *out)
{
    struct buf members = {0};
    bool is_opposite = (*at)[1] == '^', is_sound = true, has[3] = {0};
    static const char awkward[] = "]^-";

    for (*at += 1 + is_opposite; is_sound && **at && **at != ']'; ++*at) {
        bool is_escape = **at == '\\' && (*at)[1];
        char c = *(*at += is_escape);

        if (is_escape && class_of(c))
            buf_add_string(&members, class_of(c));
        else if (is_escape && isalnum((unsigned char)c))
            is_sound = false;
        else if (strchr(awkward, c) && (is_escape || c != '-' || (*at)[1] == ']' || !members.len))
            has[strchr(awkward, c) - awkward] = true;
        else
            buf_add_char(&members, c);
    }
    buf_printf(out, "%s%s%s%s%s]%s", is_opposite ? "([^" : "[", has[0] ? "]" : "",
               buf_string(&members), has[1] ? "^" : "", has[2] ? "-" : "",
               !is_opposite ? ""
               : strchr(buf_string(&members), '\n') || strstr(buf_string(&members), "space:")
                   ? ")"
                   : "|\n)");
    buf_release(&members);
    return is_sound && **at == ']';
}

static bool add_escape(char letter, struct buf *out)
{
    if (letter == 'D')
        buf_add_string(out, "([^0-9]|[[:space:]])");
    else if (class_of(letter) && strchr("dnrt", letter))
        buf_printf(out, "[%s]", class_of(letter));
    else if (letter && (strchr("sSwWbB", letter) || strchr(".[]{}()\\*+?^$|", letter)))
        buf_printf(out, "\\%c", letter);
    else if (letter && !isalnum((unsigned char)letter))
        buf_add_char(out, letter);
    else
        return false;
    return true;
}

static bool is_any_character(const char *at)
{
    return at[0] == '[' && at[1] == '\\' && isalpha((unsigned char)at[2]) && at[3] == '\\' &&
           at[4] != at[2] && tolower((unsigned char)at[4]) == tolower((unsigned char)at[2]) &&
           at[5] == ']';
}

bool expression_from_javascript(const char *pattern, struct buf *out)
{
    bool is_sound = true, after_repeat = false;

    for (const char *at = pattern; is_sound && *at; at += is_sound) {
        bool is_lazy = after_repeat && *at == '?'; /* which changes no verdict */

        after_repeat = !is_lazy && strchr("*+?}", *at);
        if (is_any_character(at)) {
            buf_add_string(out, ANY_CHARACTER);
            at += strlen("[\\s\\S");
        } else if (*at == '[') {
            is_sound = add_brackets(&at, out);
        } else if (*at == '\\') {
            is_sound = add_escape(*++at, out);
        } else if (*at == '(' && at[1] == '?') {
            is_sound = at[2] == ':';
            buf_add_char(out, '(');
            at += is_sound ? strlen("?:") : 0;
        } else if (*at == '{' && !isdigit((unsigned char)at[1])) {
            buf_add_string(out, "\\{");
        } else if (!is_lazy && !(*at == '\r' && at[1] == '\n')) {
            buf_add_char(out, *at);
        }
    }
    return is_sound;
}

void expression_across_lines(struct bytes pattern, struct buf *out)
{
    for (size_t at = 0, len; at < pattern.len; at += len) {
        struct bytes rest = bytes_slice(pattern, at, SIZE_MAX);
        bool is_opposite = bytes_start_with(rest, "[^");

        len = *rest.data == '\\' ? 2 : *rest.data == '[' ? 2 + (size_t)is_opposite : 1;
        while (*rest.data == '[' && len < rest.len &&
               (rest.data[len++] != ']' ||
                (rest.data[len - 2] == ':' && isalpha((unsigned char)rest.data[len - 3]))))
            continue;

        struct bytes piece = bytes_slice(rest, 0, len);
        if (*rest.data == '.')
            buf_add_string(out, ANY_CHARACTER);
        else if (is_opposite && !bytes_find(piece, "space:") && !bytes_find(piece, "\n"))
            buf_printf(out, "(%.*s|\n)", (int)piece.len, piece.data);
        else
            buf_add(out, piece);
    }
}

void expression_of_words(struct bytes text, struct buf *out)
{
    const char *gap = "(^|[^[:alnum:].-])";

    for (struct bytes word; bytes_next_word(&text, &word); gap = "\\s+") {
        buf_add_string(out, gap);
        for (size_t i = 0; i < word.len; i++)
            buf_printf(out, "%s%c", strchr(".[{()\\*+?^$|", word.data[i]) ? "\\" : "",
                       word.data[i]);
    }
    buf_add_string(out, "\\.?($|[^[:alnum:].])");
}
