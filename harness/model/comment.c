#include "model/comment.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"
#include "base/text.h"

enum { LONGEST_SOURCE_LINE = 240 };

const struct field comment_fields[] = {
    {"text", FIELD_TEXT, MEMBER(comment, text)},
    {NULL, FIELD_OBJECT, MEMBER(comment, place), .fields = place_fields},
    {"source_line", FIELD_TEXT, MEMBER(comment, source_line)},
    {"item", FIELD_TEXT, MEMBER(comment, item)},
    {"group", FIELD_TEXT, MEMBER(comment, group)},
    {"points", FIELD_POINTS, MEMBER(comment, points)},
    {0},
};

static bool has(const struct comments *list, const struct comment *comment)
{
    for (const struct comment *it = list->items; it < list->items + list->count; it++)
        if (strings_equal(it->text, comment->text) && strings_equal(it->item, comment->item) &&
            it->place.line == comment->place.line &&
            strcmp(it->place.file, comment->place.file) == 0)
            return true;
    return false;
}

void comments_add(struct comments *list, const struct comment *comment)
{
    if (!has(list, comment))
        fields_copy(comment_fields, comment, APPEND(list->items, list->count));
}

bool comments_equal(const struct comments *a, const struct comments *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (!has(b, &a->items[i]))
            return false;
    return a->count == b->count;
}

/* In a sheet, "main.c" means "ex2/main.c" if no other part has one. */
static const struct file *file_called(const struct files *files, const char *name)
{
    const struct file *found = files_find(files, name), *same_base = NULL;
    size_t count = 0;

    for (const struct file *it = files->items; !found && it < files->items + files->count; it++)
        if (strcmp(path_base(it->path), path_base(name)) == 0 && count++ == 0)
            same_base = it;
    return count == 1 ? same_base : found;
}

static void locate(struct comment *comment, const struct files *files, const char *first_source)
{
    const struct file *file = *comment->place.file ? file_called(files, comment->place.file)
                              : files->count == 1  ? files->items
                              : first_source       ? file_called(files, first_source)
                                                   : NULL;
    struct buf text = {0};

    if (!file || !comment->place.line)
        return;
    encoding_normalise(buf_bytes(&file->contents), &text);
    struct bytes line = bytes_line(buf_bytes(&text), comment->place.line);
    comment->place = place_at(file->path, comment->place.line, 0);
    if (line.data < buf_string(&text) + text.len)
        comment->source_line = text_printable(bytes_slice(line, 0, LONGEST_SOURCE_LINE));
    buf_release(&text);
}

static bool comes_before(const struct place *a, const struct place *b)
{
    int order = a->line && b->line ? strcmp(a->file, b->file) : 0;

    return order ? order < 0 : a->line < b->line;
}

void comments_locate(struct comments *list, const struct files *files, const char *first_source)
{
    for (size_t i = 0; i < list->count; i++) {
        struct comment next = list->items[i];
        size_t at = i;

        locate(&next, files, first_source);
        for (; at && comes_before(&next.place, &list->items[at - 1].place); at--)
            list->items[at] = list->items[at - 1];
        list->items[at] = next;
    }
}

char *comment_words(const struct comment *comment)
{
    char *words = xstrdup(comment->text ? comment->text : "");

    if (comment->points)
        append_printf(&words, " (%s %s%s)", comment->group ? comment->group : "",
                      comment->points > 0 ? "+" : "", tenths_text(comment->points).text);
    return words;
}
