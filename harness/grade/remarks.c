#include "grade/remarks.h"

void remark_add_items(struct buf *out, const struct strlist *items, size_t most)
{
    for (size_t i = 0; i < items->count && i < most; i++)
        buf_printf(out, "%s%s", i ? ", " : "", items->items[i]);
    if (items->count > most)
        buf_printf(out, " and %zu more", items->count - most);
}

char *remark_listing(const char *words, const struct strlist *items)
{
    struct buf text = {0};

    buf_printf(&text, "%s (%zu): ", words, items->count);
    remark_add_items(&text, items, MOST_LISTED);
    return buf_detach(&text);
}

void remark_on(struct strlist *sentences, const char *words, struct strlist *items)
{
    if (items->count)
        strlist_take(sentences, remark_listing(words, items));
    strlist_release(items);
}

void remarks_release(struct remarks *remarks)
{
    strlist_release(&remarks->doubts);
    strlist_release(&remarks->notes);
    strlist_release(&remarks->for_the_lms);
}
