#include "grade/remarks.h"

char *remark_listing(const char *words, const struct strlist *items)
{
    struct buf text = {0};

    buf_printf(&text, "%s (%zu):", words, items->count);
    for (size_t i = 0; i < items->count && i < MOST_LISTED; i++)
        buf_printf(&text, "%s %s", i ? "," : "", items->items[i]);
    if (items->count > MOST_LISTED)
        buf_printf(&text, " and %zu more", items->count - MOST_LISTED);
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
