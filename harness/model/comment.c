#include "model/comment.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"
#include "base/text.h"

const struct field comment_fields[] = {
    {"text", FIELD_TEXT, MEMBER(comment, text)},
    {NULL, FIELD_OBJECT, MEMBER(comment, place), .fields = place_fields},
    {"source_line", FIELD_TEXT, MEMBER(comment, source_line)},
    {"item", FIELD_TEXT, MEMBER(comment, item)},
    {"group", FIELD_TEXT, MEMBER(comment, group)},
    {"points", FIELD_POINTS, MEMBER(comment, points)},
    {"seen", FIELD_TEXT, MEMBER(comment, seen)},
    {0},
};

const struct comment *comments_find(const struct comments *list, const struct comment *comment)
{
    for (const struct comment *it = list->items; it < list->items + list->count; it++)
        if (strings_equal(it->text, comment->text) && strings_equal(it->item, comment->item) &&
            it->place.line == comment->place.line &&
            strcmp(it->place.file, comment->place.file) == 0)
            return it;
    return NULL;
}

void comments_add(struct comments *list, const struct comment *comment)
{
    if (!comments_find(list, comment))
        fields_copy(comment_fields, comment, APPEND(list->items, list->count));
}

bool comments_equal(const struct comments *a, const struct comments *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (!comments_find(b, &a->items[i]))
            return false;
    return a->count == b->count;
}

/* In a sheet, "main.c" means "ex2/main.c" if no other part has one. */
static const struct file *file_called(const struct files *files, const char *name)
{
    const struct file *found = files_find(files, name), *same_base = NULL;
    size_t count = 0;

    for (const struct file *it = files->items; !found && it < files->items + files->count; it++)
        if ((strcmp(path_base(it->path), name) == 0 || strcmp(it->path, path_base(name)) == 0) &&
            count++ == 0)
            same_base = it;
    return count == 1 ? same_base : found;
}

/* `*text` is printable, and the caller frees it. NULL if there is no such file. */
static const struct file *read_file_of(const struct comment *comment, const struct files *files,
                                       const char *first_source, char **text)
{
    const struct file *file = *comment->place.file ? file_called(files, comment->place.file)
                              : files->count == 1  ? files->items
                              : first_source       ? file_called(files, first_source)
                                                   : NULL;
    struct buf plain = {0};

    if (file)
        encoding_normalise(buf_bytes(&file->contents), &plain);
    *text = text_printable(buf_bytes(&plain));
    buf_release(&plain);
    return file;
}

void comment_see(struct comment *comment, const struct files *files, const char *first_source)
{
    char *text = NULL;

    if (!comment->seen && comment->place.line &&
        read_file_of(comment, files, first_source, &text)) {
        struct bytes line = bytes_line(bytes_of(text), comment->place.line);

        if (*line.data)
            comment->seen = xasprintf("|%.*s", (int)line.len, line.data);
    }
    free(text);
}

/* The line itself if it is unchanged, or else the only one with that text; or 0. */
static size_t line_now(struct bytes text, struct bytes seen, size_t was)
{
    size_t number = 0, found = 0, count = 0;

    for (struct bytes line; bytes_next_line(&text, &line);) {
        number++;
        if (!bytes_equal_but_for_space(line, seen))
            continue;
        if (number == was)
            return was;
        found = number;
        count++;
    }
    return count == 1 ? found : 0;
}

static void locate(struct comment *comment, const struct files *files, const char *first_source)
{
    struct place *place = &comment->place;
    char *text;

    comment_see(comment, files, first_source);
    if (!comment->seen)
        return;
    const struct file *file = read_file_of(comment, files, first_source, &text);
    size_t line = *comment->seen == '|'
                      ? line_now(bytes_of(text), bytes_of(comment->seen + 1), place->line)
                      : 0;
    if (line)
        comment->source_line = place_line_text(bytes_line(bytes_of(text), line));
    else
        replace_printf(&comment->text, "On line %zu of an earlier version%s%s: %s", place->line,
                       *place->file ? " of " : "", place->file, comment->text);
    *place = place_at(line && file ? file->path : NULL, line, 0);
    replace_string(&comment->seen, NULL);
    free(text);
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
