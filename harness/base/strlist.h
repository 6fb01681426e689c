/* A list that owns its strings. `{0}` is empty. */
#ifndef BASE_STRLIST_H
#define BASE_STRLIST_H

#include "base/buf.h"

struct strlist {
    char **items; /* once not NULL, ends with NULL, so it can serve as an argv */
    size_t count;
};

void strlist_add(struct strlist *list, const char *text);
/* Takes over `owned`, which came from malloc. */
void strlist_take(struct strlist *list, char *owned);
void strlist_add_all(struct strlist *list, const struct strlist *more);
/* Adds each run of characters between white space. */
void strlist_add_words(struct strlist *list, const char *text);
bool strlist_has(const struct strlist *list, const char *text);
bool strlist_equal(const struct strlist *a, const struct strlist *b);
/* By bytes, with runs of digits by value: "case2" comes before "case10". */
void strlist_sort(struct strlist *list);
/* The caller frees the result. */
char *strlist_join(const struct strlist *list, const char *separator);
void strlist_release(struct strlist *list);

#endif
