#include "lms/annotated.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"

static bool is_in(const struct comment *comment, const struct file *file)
{
    return comment->source_line && strcmp(comment->place.file, file->path) == 0;
}

bool has_comments(const struct file *file, const struct comments *comments)
{
    for (size_t i = 0; i < comments->count; i++)
        if (is_in(&comments->items[i], file))
            return true;
    return false;
}

/* The line may end inside a block comment, which the words must not close. */
static void add_comment(const struct comment *comment, size_t line, struct buf *out)
{
    char *words = comment_words(comment);

    buf_add_string(out, "  // <-- Your marker");
    if (comment->place.line != line)
        buf_printf(out, ", on line %zu", comment->place.line);
    buf_add_string(out, ": ");
    for (const char *at = words; *at; at++)
        buf_printf(out, "%c%s", *at, at[0] == '*' && at[1] == '/' ? " " : "");
    if (bytes_end_with(bytes_of(words), "\\"))
        buf_add_string(out, " .");
    free(words);
}

void annotated_source(const struct file *file, const struct comments *comments, struct bytes report,
                      struct buf *out)
{
    struct buf text = {0};
    struct bytes line;
    size_t number = 0, done = 0;

    encoding_normalise(buf_bytes(&file->contents), &text);
    if (report.len)
        buf_add_string(out, "/* Your feedback is at the end of this file. */ ");
    for (struct bytes rest = buf_bytes(&text); bytes_next_line(&rest, &line);
         buf_add_char(out, '\n')) {
        number++;
        buf_add(out, line);
        /* A comment would break a line that goes on, so it waits for the end. */
        if (rest.len && bytes_end_with(bytes_trim_end(line), "\\"))
            continue;
        for (const struct comment *it = comments->items; it < comments->items + comments->count;
             it++)
            if (is_in(it, file) && it->place.line > done && it->place.line <= number)
                add_comment(it, number, out);
        done = number;
    }
    buf_add_string(out, report.len ? "\n" : "");
    while (bytes_next_line(&report, &line)) {
        buf_add_string(out, line.len ? "// " : "//");
        buf_add(out, line);
        buf_add_char(out, '\n');
    }
    buf_release(&text);
}
