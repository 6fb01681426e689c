#include "intake/choose/wanted.h"
#include "source/linkage.h"

#include <string.h>

/* A comment that mentions it is not enough, but a macro may hold it. An object file has it among
 * the names of its symbols. */
static bool provides_main(const struct file *file)
{
    static const char symbol[] = "\0main";
    struct bytes contents = buf_bytes(&file->contents);
    struct linkage linkage = linkage_of(contents);
    bool defines = strlist_has(&linkage.exported, "main") || strlist_has(&linkage.called, "main");

    linkage_release(&linkage);
    return defines || memmem(contents.data, contents.len, symbol, sizeof symbol);
}

struct wanted intake_wanted(const struct assignment *assignment)
{
    struct wanted wanted = {
        .sources = &assignment->sources,
        .supplied = {&assignment->provided, &assignment->driver, &assignment->tests},
        .limit = (size_t)assignment->limits.source_kb * 1024,
        .is_library = assignment->driver.count || assignment->tests.count,
        .sheet = assignment->part_count ? assignment : NULL,
    };

    for (size_t i = 0; i < assignment->provided.count; i++)
        wanted.is_library |= provides_main(&assignment->provided.items[i]);
    for (size_t i = 0; i < assignment->part_count; i++)
        wanted.is_library |= intake_wanted(&assignment->parts[i]).is_library;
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

enum file_role folder_role(const char *name, const struct wanted *wanted)
{
    const char *only = wanted_only_name(wanted);

    if (only && names_differ_in_number(file_stem(name), file_stem(only)))
        return ROLE_OTHER_EXERCISE;
    return only && name_mentions(file_stem(name), file_stem(only)) ? ROLE_SIMILAR : ROLE_OTHER_C;
}

enum file_role file_role(const char *name, const struct wanted *wanted)
{
    enum file_role by_ending = file_role_by_ending(name);
    const struct file *supplied = wanted_supplied(wanted, name);
    bool fits = false;

    if (strlist_has(wanted->sources, name) && !(supplied && strcmp(supplied->path, name) == 0))
        return ROLE_EXACT;
    if (supplied)
        return ROLE_SUPPLIED;
    if (by_ending == ROLE_ARCHIVE)
        return ROLE_ARCHIVE;
    for (size_t i = 0; i < wanted->sources->count; i++) {
        if (file_is_copy_of(name, wanted->sources->items[i]))
            return ROLE_RENAMED;
        fits |= !wanted_only_name(wanted) && file_fits_pattern(name, wanted->sources->items[i]);
    }
    if (fits)
        return ROLE_EXACT;
    if (!strchr(name, '.') && folder_role(name, wanted) == ROLE_SIMILAR)
        return ROLE_TEXT;
    return by_ending == ROLE_OTHER_C ? folder_role(name, wanted) : by_ending;
}
