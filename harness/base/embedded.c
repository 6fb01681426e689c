#include "base/embedded.h"

#include <string.h>

struct bytes embedded_find(const struct embedded_file *table, const char *path)
{
    for (; table->path; table++)
        if (strcmp(table->path, path) == 0)
            return table->contents;
    return (struct bytes){0};
}
