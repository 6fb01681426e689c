#include "intake/choose/wanted.h"

#include <string.h>

#include "intake/choose/source_file.h"
#include "intake/file_name.h"

/* An object file has it among the names of its symbols. */
static bool provides_main(const struct file *file)
{
    static const char symbol[] = "\0main";
    struct bytes contents = buf_bytes(&file->contents);

    return source_has_main(contents) || memmem(contents.data, contents.len, symbol, sizeof symbol);
}

struct wanted intake_wanted(const struct assignment *assignment)
{
    struct wanted wanted = {
        .sources = &assignment->sources,
        .supplied = {&assignment->provided, &assignment->driver, &assignment->tests},
        .limit = (size_t)assignment->limits.source_kb * 1024,
        .is_library = assignment->driver.count || assignment->tests.count,
    };

    for (size_t i = 0; i < assignment->provided.count; i++)
        wanted.is_library |= provides_main(&assignment->provided.items[i]);
    return wanted;
}

bool wanted_is_pattern(const char *source)
{
    return strpbrk(source, "*?[") != NULL;
}

const char *wanted_only_name(const struct wanted *wanted)
{
    const char *first = wanted->sources->items[0];

    return wanted->sources->count == 1 && !strpbrk(first, "*?") ? first : NULL;
}

const struct file *wanted_supplied(const struct wanted *wanted, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(wanted->supplied); i++)
        for (size_t j = 0; wanted->supplied[i] && j < wanted->supplied[i]->count; j++)
            if (file_is_copy_of(name, wanted->supplied[i]->items[j].path))
                return &wanted->supplied[i]->items[j];
    return NULL;
}
