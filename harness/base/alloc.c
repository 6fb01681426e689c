#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/exit_status.h"

static void *or_exit(void *block)
{
    if (!block) {
        fputs("cgrade: out of memory\n", stderr);
        _Exit(EXIT_GRADER_FAILED);
    }
    return block;
}

void *xcalloc(size_t count, size_t size)
{
    return or_exit(calloc(count ? count : 1, size ? size : 1));
}

void *xrealloc(void *block, size_t size)
{
    return or_exit(realloc(block, size ? size : 1));
}

void *grow_by_one(void *array, size_t count, size_t size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if ((count & (count - 1)) == 0)
        array = or_exit(reallocarray(array, count ? count * 2 : 1, size));
    memset((char *)array + count * size, 0, size);
    return array;
}

char *xstrdup(const char *text)
{
    return text ? or_exit(strdup(text)) : NULL;
}

char *xstrndup(const char *text, size_t len)
{
    return or_exit(strndup(len ? text : "", len));
}

char *xasprintf(const char *format, ...)
{
    char *text;
    va_list args;

    va_start(args, format);
    int len = vasprintf(&text, format, args);
    va_end(args);
    return or_exit(len < 0 ? NULL : text);
}

bool strings_equal(const char *one, const char *other)
{
    return one && other ? strcmp(one, other) == 0 : one == other;
}

void replace_string(char **slot, char *owned)
{
    free(*slot);
    *slot = owned;
}
