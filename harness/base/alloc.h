/* Allocation that cannot fail: out of memory ends the process as a grader failure. */
#ifndef BASE_ALLOC_H
#define BASE_ALLOC_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Grows `array` by one zeroed element, adds 1 to `count`, and yields a pointer to the element.
 * The array must start as NULL and grow only in this way. */
#define APPEND(array, count)                                                                       \
    ((array) = grow_by_one((array), (count), sizeof *(array)), &(array)[(count)++])

__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xrealloc(void *block, size_t size);
__attribute__((returns_nonnull)) void *grow_by_one(void *array, size_t count, size_t size);

/* NULL gives NULL. */
char *xstrdup(const char *text);
__attribute__((returns_nonnull)) char *xstrndup(const char *text, size_t len);
__attribute__((returns_nonnull)) char *xasprintf(const char *format, ...) PRINTF_LIKE(1, 2);

/* NULL equals only NULL. */
bool strings_equal(const char *one, const char *other);

/* Frees `*slot` and stores `owned` there. */
void replace_string(char **slot, char *owned);

#endif
