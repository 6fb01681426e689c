#include "intake/choose/choice.h"

#include <ctype.h>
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
        *APPEND(choice->taken, choice->taken_count) = (struct taken){found, xstrdup(name)};
        strlist_add(&submission->read_from, found->node->path);
        strlist_add(&submission->read_as, name);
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

void choice_release(struct choice *choice)
{
    for (size_t i = 0; i < choice->taken_count; i++)
        free(choice->taken[i].name);
    free(choice->taken);
}

const char *choice_name_of(const struct choice *choice, const struct found *found)
{
    for (size_t i = 0; i < choice->taken_count; i++)
        if (choice->taken[i].found == found)
            return choice->taken[i].name;
    return NULL;
}

static bool is_in_use(const struct choice *choice, const char *name)
{
    for (size_t i = 0; i < choice->taken_count; i++)
        if (strcasecmp(choice->taken[i].name, name) == 0)
            return true;
    return wanted_supplied(&choice->tree->wanted, name) != NULL;
}

char *choice_free_name(struct choice *choice, const struct found *found, const char *name)
{
    enum { LONGEST_PREFIX = 20 };

    if (!is_in_use(choice, name))
        return xstrdup(name);

    char *folder = folder_from(found->node->path, "");
    struct buf prefix = {0};
    for (const char *c = path_base(folder); *c && prefix.len < LONGEST_PREFIX; c++)
        if (isalnum((unsigned char)*c))
            buf_add_char(&prefix, *c);

    char *other = xasprintf("%s_%s", buf_string(&prefix), name);
    for (size_t number = 2; is_in_use(choice, other); number++)
        replace_printf(&other, "%s%zu_%s", buf_string(&prefix), number, name);
    strlist_take(&choice->submission->notes,
                 xasprintf("Two files are named %s, so '%s' is called %s in this report.", name,
                           found->shown, other));
    buf_release(&prefix);
    free(folder);
    return other;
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

bool choice_is_of_other_version(const struct choice *choice, const struct found *found)
{
    const char *name = path_base(choice->first->shown);
    size_t steps = folders_apart(found->node->path, choice->first->node->path);

    for (const struct found *other = choice->search->items;
         steps && other < choice->search->items + choice->search->count; other++)
        if (strcmp(path_base(other->shown), name) == 0 &&
            folders_apart(found->node->path, other->node->path) < steps)
            return true;
    return false;
}

/* 0 where a compiler looks first; then where -I would lead it, then anywhere. */
static int remoteness(const struct choice *choice, const struct found *from, const char *path,
                      const struct found *found)
{
    char *wanted = folder_from(from->node->path, path), *own = folder_from(found->node->path, "");
    char *written = folder_from("", path + strspn(path, "./"));
    char *ending = xasprintf("/%s", written);
    bool fits = !*written || strcmp(own, written) == 0 || bytes_end_with(bytes_of(own), ending);
    int rank = strcasecmp(own, wanted) == 0
                   ? 0
                   : 1 + !fits + 2 * choice_is_of_other_version(choice, found);

    free(ending);
    free(written);
    free(own);
    free(wanted);
    return rank;
}

const struct found *choice_locate(const struct choice *choice, const struct found *from,
                                  const char *path)
{
    enum { MOST_COPIES = 64 };
    const char *name = path_base(path);
    const struct found *copies[MOST_COPIES];
    size_t count = 0;
    int least = 0;

    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *found = &choice->search->items[i];

        if (node_is_container(found->node) || !file_is_copy_of(path_base(found->shown), name))
            continue;
        int rank = remoteness(choice, from, path, found);
        if (count && rank < least)
            count = 0;
        if (count == 0 || (rank == least && count < MOST_COPIES)) {
            least = rank;
            copies[count++] = found;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (choice_name_of(choice, copies[i]))
            return copies[i];
    qsort_r(copies, count, sizeof(const struct found *), exact_name_first, (char *)name);

    /* What only lies near a file that `check` was given is taken as a compiler would take it. */
    return count ? copies[copies[0]->part->is_nearby ? 0 : choice_fork(choice, count)] : NULL;
}
