#include "base/strlist.h"

#include <stdlib.h>
#include <string.h>

void strlist_take(struct strlist *list, char *owned)
{
    if (!list->items)
        list->items = grow_by_one(NULL, 0, sizeof *list->items);
    list->items = grow_by_one(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = owned;
}

void strlist_add(struct strlist *list, const char *text)
{
    strlist_take(list, xstrdup(text));
}

void strlist_add_all(struct strlist *list, const struct strlist *more)
{
    for (size_t i = 0; i < more->count; i++)
        strlist_add(list, more->items[i]);
}

void strlist_add_words(struct strlist *list, const char *text)
{
    struct bytes rest = bytes_of(text), word;

    while (bytes_next_word(&rest, &word))
        strlist_take(list, xstrndup(word.data, word.len));
}

bool strlist_has(const struct strlist *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], text) == 0)
            return true;
    return false;
}

static int by_name(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

void strlist_sort(struct strlist *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_name);
}

char *strlist_join(const struct strlist *list, const char *separator)
{
    struct buf joined = {0};

    for (size_t i = 0; i < list->count; i++)
        buf_printf(&joined, "%s%s", i ? separator : "", list->items[i]);
    return buf_detach(&joined);
}

bool strlist_equal(const struct strlist *a, const struct strlist *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    return a->count == b->count;
}

void strlist_release(struct strlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct strlist){0};
}
