#include "grade/staff/repair_diff.h"

#include <stdlib.h>

#include "base/text.h"

/* A repair is small. Past this many lines of difference, the rest is taken to be replaced. */
enum { FARTHEST_MATCH = 100, MOST_SHOWN = 40, LONGEST_LINE = 200 };

struct lines {
    struct bytes *items;
    size_t count, at;
};

struct listing {
    struct buf text;
    size_t count;
};

static struct lines lines_of(const struct file *file)
{
    struct lines lines = {0};
    struct bytes rest = file ? buf_bytes(&file->contents) : bytes_of(""), line;

    while (bytes_next_line(&rest, &line))
        *APPEND(lines.items, lines.count) = bytes_trim_end(line);
    return lines;
}

/* The ends of the two files match each other. */
static bool match_at(const struct lines *old, size_t skipped, const struct lines *new, size_t added)
{
    size_t a = old->at + skipped, b = new->at + added;

    if (a >= old->count || b >= new->count)
        return a == old->count && b == new->count;
    return bytes_equal(old->items[a], new->items[b]);
}

/* The fewest lines to pass over, on both sides together, to come to equal ones. */
static void find_match(const struct lines *old, const struct lines *new, size_t *removed,
                       size_t *added)
{
    for (size_t distance = 0; distance <= FARTHEST_MATCH; distance++)
        for (*removed = 0; *removed <= distance; ++*removed)
            if (match_at(old, *removed, new, *added = distance - *removed))
                return;
    *removed = old->count - old->at;
    *added = new->count - new->at;
}

static void list_lines(struct listing *listing, char sign, const char *path, struct lines *lines,
                       size_t count)
{
    for (; count; count--, lines->at++) {
        if (listing->count++ >= MOST_SHOWN || lines->at >= lines->count)
            continue;
        struct bytes line = bytes_slice(bytes_trim(lines->items[lines->at]), 0, LONGEST_LINE);
        buf_printf(&listing->text, "%c %s:%zu: %.*s\n", sign, path, lines->at + 1, (int)line.len,
                   line.data);
    }
}

char *repair_diff(const struct files *before, const struct files *after)
{
    struct listing listing = {0};

    for (size_t i = 0; i < after->count; i++) {
        const char *path = after->items[i].path;
        struct lines old = lines_of(files_find(before, path)), new = lines_of(&after->items[i]);

        for (size_t removed, added; old.at <= old.count; old.at++, new.at++) {
            find_match(&old, &new, &removed, &added);
            list_lines(&listing, '-', path, &old, removed);
            list_lines(&listing, '+', path, &new, added);
        }
        free(old.items);
        free(new.items);
    }
    if (listing.count > MOST_SHOWN)
        buf_printf(&listing.text, "... and %zu more lines\n", listing.count - MOST_SHOWN);

    char *text = text_printable(buf_bytes(&listing.text));
    buf_release(&listing.text);
    return text;
}
