#include "compile/patterns.h"

#include <fnmatch.h>
#include <stdio.h>

#include "base/buf.h"

bool patterns_match(const char *patterns, const char *name)
{
    struct bytes rest = bytes_of(patterns), word;
    char pattern[64];

    while (bytes_next_word(&rest, &word)) {
        snprintf(pattern, sizeof pattern, "%.*s", (int)word.len, word.data);
        if (fnmatch(pattern, name, 0) == 0)
            return true;
    }
    return false;
}
