#include "intake/choice.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum { MOST_NAMED = 5, MOST_SOURCES = 100 };

void name_list_add(struct name_list *list, const char *name)
{
    if (++list->count <= MOST_NAMED)
        buf_printf(&list->text, "%s'%s'", list->count > 1 ? ", " : "", name);
    else if (list->count == MOST_NAMED + 1)
        buf_add_string(&list->text, " and more");
}

void choice_take(struct choice *choice, const struct found *found, const struct source_file *file,
                 const char *name)
{
    struct submission *submission = choice->submission;

    if (submission->problem)
        return;
    submission->state = file->state;
    if (file->state != SUBMISSION_READY) {
        submission->problem = xstrdup(file->problem);
    } else if (submission->files.count == MOST_SOURCES) {
        submission->state = SUBMISSION_UNUSABLE;
        submission->problem = xasprintf("There are more than %d source files.", MOST_SOURCES);
    } else {
        files_put(&submission->files, name, buf_bytes(&file->text));
        if (file->was_utf16)
            strlist_take(
                &submission->notes,
                xasprintf("'%s' was saved as UTF-16; a copy in UTF-8 was graded.", found->shown));
    }
}

int choice_read(struct choice *choice, const struct found *found, const char *name, bool needed)
{
    struct source_file file;

    if (choice->submission->problem)
        return 0;
    int result = found_read(choice->tree, found, &file, choice->err);
    if (file.is_empty && !needed)
        file.state = SUBMISSION_READY;
    if (result == 0)
        choice_take(choice, found, &file, name);
    source_file_release(&file);
    return result;
}

/* On Canvas the newest upload wins, whatever Canvas has called it. */
static bool is_better_copy(const struct found *found, const struct found *other, const char *name)
{
    bool exact = strcmp(path_base(found->shown), name) == 0;

    if (!found->part->label.upload && exact != (strcmp(path_base(other->shown), name) == 0))
        return exact;
    return found_compare(found, other) < 0;
}

const struct found *choice_locate(const struct choice *choice, const char *path)
{
    const char *name = path_base(path);
    struct bytes home = found_folder(choice->first);
    char *folder = xasprintf("%.*s%.*s", (int)home.len, home.data, (int)(name - path), path);
    const struct found *beside = NULL, *elsewhere = NULL;
    size_t elsewhere_count = 0;

    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *found = &choice->search->items[i];
        const char *its_name = path_base(found->shown);

        if (node_is_container(found->node) || !file_is_copy_of(its_name, name))
            continue;
        if (!bytes_equal(found_folder(found), bytes_of(folder))) {
            elsewhere = name_is_set_aside(found->shown) ? elsewhere : found;
            elsewhere_count += elsewhere == found;
        } else if (!beside || is_better_copy(found, beside, name)) {
            beside = found;
        }
    }
    free(folder);
    return beside ? beside : elsewhere_count == 1 ? elsewhere : NULL;
}
