#include "source/edits/changes.h"

#include <stdlib.h>

#include "base/lines.h"
#include "base/text.h"
#include "source/c_tokens.h"

enum { LONGEST_LINE = 160 };

/* One version, as its lines of code. */
struct version {
    struct buf code;
    struct lines lines;
    size_t *numbers, count;
};

static struct version version_of(struct bytes source)
{
    struct c_tokens tokens = c_tokenise(source);
    struct version version = {0};

    for (const struct c_token *it = tokens.items; it < tokens.items + tokens.count; it++) {
        if (it == tokens.items || it[-1].line != it->line)
            *APPEND(version.numbers, version.count) = it->line;
        for (size_t i = 0; i < it->text.len; i++)
            buf_add_char(&version.code, (char)(it->text.data[i] == '\n' ? ' ' : it->text.data[i]));
        buf_add_char(&version.code,
                     it + 1 < tokens.items + tokens.count && it[1].line == it->line ? ' ' : '\n');
    }
    version.lines = lines_of(buf_bytes(&version.code), false);
    free(tokens.items);
    return version;
}

static void version_release(struct version *version)
{
    buf_release(&version->code);
    free(version->lines.items);
    free(version->numbers);
}

static void quote_line(struct bytes source, size_t line, char **text)
{
    char *quote = text_printable_line(bytes_trim(bytes_line(source, line)), LONGEST_LINE);

    append_printf(text, "%s%s", **text ? "\n" : "", quote);
    free(quote);
}

static void add_line(struct change *change, size_t line)
{
    if (!change->line_count || change->lines[change->line_count - 1] != line)
        *APPEND(change->lines, change->line_count) = line;
}

struct change change_between(struct bytes old, struct bytes new, size_t line)
{
    struct version was = version_of(old), is = version_of(new);
    struct change change = {.before = xstrdup(""), .after = xstrdup("")};
    size_t shorter = old.len < new.len ? old.len : new.len, tail = 0;

    while (change.offset < shorter && old.data[change.offset] == new.data[change.offset])
        change.offset++;
    while (change.offset + tail < shorter &&
           old.data[old.len - 1 - tail] == new.data[new.len - 1 - tail])
        tail++;
    change.length = old.len - change.offset - tail;
    change.replacement = bytes_slice(new, change.offset, new.len - change.offset - tail);
    for (size_t from, to; lines_next_change(&was.lines, &is.lines, &from, &to);) {
        if (from == was.lines.next)
            add_line(&change, from ? was.numbers[from - 1] : 1);
        for (; from < was.lines.next; from++) {
            add_line(&change, was.numbers[from]);
            quote_line(old, was.numbers[from], &change.before);
        }
        for (; to < is.lines.next; to++, change.added_lines++) {
            change.added_bytes += is.lines.items[to].len;
            quote_line(new, is.numbers[to], &change.after);
        }
    }
    if (!change.line_count) {
        add_line(&change, line);
        quote_line(old, line, &change.before);
        quote_line(new, line, &change.after);
    }
    version_release(&was);
    version_release(&is);
    return change;
}

void change_release(struct change *change)
{
    free(change->lines);
    free(change->before);
    free(change->after);
}
