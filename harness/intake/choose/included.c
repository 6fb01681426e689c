#include "intake/choose/included.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "source/includes.h"

static int take_new(struct choice *choice, const struct found *found, const char *written)
{
    char *name = choice_free_name(choice, found, written);
    const char *kind = path_is_c(name) ? "file" : "header";
    bool is_nearby = found->part->is_nearby;
    int result = choice_read(choice, found, name, false);

    if (file_role(written, &choice->tree->wanted) != ROLE_EXACT)
        strlist_take(&choice->submission->notes,
                     xasprintf("Your %s '%s' was compiled too%s.", kind,
                               is_nearby ? found->node->path : found->shown,
                               is_nearby ? ", so hand it in as well" : ""));
    free(name);
    return result;
}

/* Sets `name` to that under which the file is taken, or to NULL if it is not the student's. */
static int follow(struct choice *choice, struct taken from, const struct include *include,
                  const char **name)
{
    const struct wanted *wanted = &choice->tree->wanted;
    const char *written = path_base(include->path);

    *name = NULL;
    if (wanted_supplied(wanted, written) || !file_fits_pattern(written, "*"))
        return 0;
    /* A file that is asked for by name may have had another, and has been chosen already. */
    bool is_chosen = strlist_has(wanted->sources, written) && strcmp(from.name, written) != 0 &&
                     files_find(&choice->submission->files, written);
    const struct found *found = is_chosen ? NULL : choice_locate(choice, from.found, include->path);

    /* <error.h> is the student's own only if they compile with -I. */
    if ((!is_chosen && (!found || found == from.found)) ||
        (include_may_be_systems(include) && choice_fork(choice, 2) == 0))
        return 0;
    if (found && !choice_name_of(choice, found) && take_new(choice, found, written) < 0)
        return -1;
    *name = is_chosen ? written : choice_name_of(choice, found);
    return 0;
}

/* `mended` gets the text with which the includes will be found. */
static int follow_all(struct choice *choice, struct taken from, struct bytes text,
                      struct buf *mended)
{
    struct includes includes = includes_find(text);
    size_t done = 0;
    int result = 0;

    for (size_t i = 0; result == 0 && i < includes.count; i++) {
        const struct include *include = &includes.items[i];
        const char *name;

        result = follow(choice, from, include, &name);
        if (!name || (!include->is_angled && strcasecmp(name, path_base(include->path)) == 0))
            continue;
        buf_add(mended, bytes_slice(text, done, include->start - done));
        buf_printf(mended, "\"%s\"", name);
        done = include->start + include->len;
    }
    buf_add(mended, bytes_slice(text, done, text.len));
    includes_release(&includes);
    return result;
}

int included_take(struct choice *choice)
{
    struct files *files = &choice->submission->files;
    int result = 0;

    while (result == 0 && !choice->submission->problem && choice->followed < choice->taken_count) {
        struct taken from = choice->taken[choice->followed++];
        struct buf mended = {0};

        result =
            follow_all(choice, from, buf_bytes(&files_find(files, from.name)->contents), &mended);
        files_put(files, from.name, buf_bytes(&mended));
        buf_release(&mended);
    }
    return result;
}

int included_take_for(struct choice *choice, const struct file *instructors)
{
    struct includes includes = includes_find(buf_bytes(&instructors->contents));
    int result = 0;

    for (size_t i = 0; result == 0 && i < includes.count; i++) {
        const char *name = path_base(includes.items[i].path);
        bool is_wanted = !includes.items[i].is_angled &&
                         file_role(name, &choice->tree->wanted) == ROLE_EXACT &&
                         !files_find(&choice->submission->files, name);
        const struct found *found = is_wanted ? choice_locate(choice, choice->first, name) : NULL;

        if (found && !choice_name_of(choice, found))
            result = choice_read(choice, found, name, false);
    }
    includes_release(&includes);
    return result;
}
