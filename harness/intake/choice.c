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

size_t choice_fork(const struct choice *choice, size_t ways)
{
    struct forks *forks = choice->forks;

    if (ways < 2 || forks->count == MOST_FORKS)
        return 0;
    forks->met[forks->count].ways = ways;
    return forks->met[forks->count++].taken;
}

bool forks_advance(struct forks *forks)
{
    size_t left = forks->count;

    while (left && ++forks->met[left - 1].taken == forks->met[left - 1].ways)
        forks->met[--left].taken = 0;
    forks->count = 0;
    return left > 0;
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
        strlist_add(&submission->read_from, found->node->path);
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

/* On Canvas the newest upload comes first, whatever Canvas has called it. */
static int exact_name_first(const void *a, const void *b, void *name)
{
    const struct found *left = *(const struct found *const *)a;
    const struct found *right = *(const struct found *const *)b;
    int order =
        (strcmp(path_base(right->shown), name) == 0) - (strcmp(path_base(left->shown), name) == 0);

    return order && !left->part->label.upload ? order : found_compare(left, right);
}

const struct found *choice_locate(const struct choice *choice, const char *path)
{
    const char *name = path_base(path);
    struct bytes home = found_folder(choice->first);
    char *folder = xasprintf("%.*s%.*s", (int)home.len, home.data, (int)(name - path), path);
    const struct found **copies = xcalloc(choice->search->count, sizeof(const struct found *));
    size_t count = 0;
    bool any_beside = false;

    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *found = &choice->search->items[i];

        if (node_is_container(found->node) || !file_is_copy_of(path_base(found->shown), name))
            continue;
        bool is_beside = bytes_equal(found_folder(found), bytes_of(folder));
        if (is_beside && !any_beside)
            count = 0;
        any_beside = any_beside || is_beside;
        if (is_beside == any_beside)
            copies[count++] = found;
    }
    qsort_r(copies, count, sizeof(const struct found *), exact_name_first, (char *)name);

    /* What only lies near a file that `check` was given is taken as a compiler would take it. */
    const struct found *found =
        count ? copies[copies[0]->part->is_nearby ? 0 : choice_fork(choice, count)] : NULL;
    free(copies);
    free(folder);
    return found;
}
