#include "base/cache.h"

#include <stdlib.h>

#include "base/file.h"

char *cache_path(const char *name)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

    if (cache && cache[0] == '/')
        return xasprintf("%s/cgrade/%s", cache, name);
    return home && dir_exists(home) ? xasprintf("%s/.cache/cgrade/%s", home, name) : NULL;
}
