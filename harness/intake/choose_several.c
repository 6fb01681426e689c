/* Several files are asked for. They are taken a folder at a time, so that two
 * versions of a project are never mixed. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/choice.h"

/* The files of one folder that are asked for, the likeliest first. */
struct folder {
    const struct found **files;
    size_t count;
    size_t answered; /* how many of the names and patterns have a file here */
};

static int by_folder(const void *a, const void *b)
{
    const struct found *left = *(const struct found *const *)a;
    const struct found *right = *(const struct found *const *)b;
    struct bytes one = found_folder(left), two = found_folder(right);
    int order = memcmp(one.data, two.data, one.len < two.len ? one.len : two.len);

    if (order == 0)
        order = (one.len > two.len) - (one.len < two.len);
    return order ? order : found_compare(left, right);
}

static bool answers(const struct found *found, const char *source)
{
    const char *name = path_base(found->shown);

    if (wanted_is_pattern(source))
        return found->role == ROLE_EXACT && file_fits_pattern(name, source);
    return file_is_copy_of(name, source) ||
           (found->part->is_source && bytes_end_with(bytes_of(source), ".c"));
}

static const struct found *answer_in(const struct folder *folder, const char *source)
{
    for (size_t i = 0; i < folder->count; i++)
        if (answers(folder->files[i], source))
            return folder->files[i];
    return NULL;
}

static bool is_c(const char *name)
{
    return bytes_end_with(bytes_of(name), ".c");
}

/* The folder that starts at `files`. C files count for more, so that src/ wins over include/. */
static struct folder folder_at(const struct strlist *sources, const struct found **files,
                               size_t left)
{
    struct folder folder = {.files = files, .count = 1};

    while (folder.count < left &&
           bytes_equal(found_folder(files[0]), found_folder(files[folder.count])))
        folder.count++;
    for (size_t i = 0; i < sources->count; i++)
        if (answer_in(&folder, sources->items[i]))
            folder.answered += is_c(sources->items[i]) ? sources->count : 1;
    return folder;
}

static int fullest_first(const void *a, const void *b)
{
    const struct folder *left = a, *right = b;

    if (left->answered != right->answered)
        return left->answered > right->answered ? -1 : 1;
    return found_compare(left->files[0], right->files[0]);
}

static bool is_first_c_file(const struct files *files, const char *name)
{
    for (size_t i = 0; i < files->count && strcmp(files->items[i].path, name) < 0; i++)
        if (is_c(files->items[i].path))
            return false;
    return true;
}

static int take(struct choice *choice, const struct found *found, const char *name, bool needed)
{
    struct submission *submission = choice->submission;

    if (files_find(&submission->files, name))
        return 0;
    if (is_c(name) && is_first_c_file(&submission->files, name))
        replace_string(&submission->path, xstrdup(found->node->path));
    if (!found->part->is_source && (strcmp(path_base(found->shown), name) != 0 ||
                                    !bytes_equal(found_folder(found), found_folder(choice->first))))
        strlist_take(&submission->notes, xasprintf("Graded '%s' as %s.", found->shown, name));
    return choice_read(choice, found, name, needed && is_c(name));
}

/* A file may come from another folder only if that is no second version of this one. */
static const struct found *find_named(const struct choice *choice, const struct folder *home,
                                      const char *name)
{
    const struct found *found = answer_in(home, name);

    if (found && found->part->is_source)
        return found;
    found = choice_locate(choice, name);
    if (!found || bytes_equal(found_folder(found), found_folder(choice->first)))
        return found;
    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *other = &choice->search->items[i];

        if (other->role <= ROLE_RENAMED && bytes_equal(found_folder(other), found_folder(found)) &&
            answer_in(home, path_base(other->shown)))
            return NULL;
    }
    return found;
}

/* Whether it is the only file of its folder that is asked for, and so no part of another version.
 */
static bool stands_alone(const struct choice *choice, const struct found *found)
{
    for (const struct found *other = choice->search->items;
         other < choice->search->items + choice->search->count; other++)
        if (other != found && other->role <= ROLE_RENAMED && !node_is_container(other->node) &&
            bytes_equal(found_folder(other), found_folder(found)))
            return false;
    return true;
}

/* `named`, or a file that may be a later version of it: add_final.c or v2/add.c. */
static const struct found *or_stand_in(struct choice *choice, const struct found *named,
                                       const char *name)
{
    enum { MOST = 4 };
    const struct found *ways[MOST] = {named};
    size_t count = 1;

    for (size_t i = 0; i < choice->search->count && count < MOST && !choice->submission->claim;
         i++) {
        const struct found *found = &choice->search->items[i];
        bool is_beside = bytes_equal(found_folder(found), found_folder(named));

        if (found->node->kind == NODE_FILE && !found->part->is_nearby &&
            file_is_like(path_base(found->shown), name) &&
            (is_beside ? found->role > ROLE_RENAMED && found->role != ROLE_SUPPLIED
                       : found->role <= ROLE_RENAMED && stands_alone(choice, found)))
            ways[count++] = found;
    }
    size_t way = choice_fork(choice, count);
    if (way)
        choice->submission->claim = CLAIM_IF_MOSTLY_RIGHT;
    return ways[way];
}

/* A pattern also fits "add (1).c" beside add.c, which may be left out, replace it or belong too. */
static int take_pattern(struct choice *choice, const struct folder *home, const char *pattern)
{
    enum { LEAVE_OUT, REPLACE, BELONGS, WAYS };
    int result = 0;

    for (int copies = 0; copies <= 1; copies++) {
        for (size_t i = 0; result == 0 && i < home->count; i++) {
            const char *name = path_base(home->files[i]->shown), *original = NULL;

            for (size_t j = 0; j < home->count; j++)
                if (strlen(path_base(home->files[j]->shown)) < strlen(name) &&
                    file_is_copy_of(name, path_base(home->files[j]->shown)))
                    original = path_base(home->files[j]->shown);
            if (!answers(home->files[i], pattern) || copies != (original != NULL))
                continue;
            size_t way = original ? choice_fork(choice, WAYS) : BELONGS;
            if (way != LEAVE_OUT)
                result = way == REPLACE ? choice_read(choice, home->files[i], original, false)
                                        : take(choice, home->files[i], name, false);
        }
    }
    return result;
}

static int take_folder(struct choice *choice, const struct folder *home)
{
    const struct wanted *wanted = &choice->tree->wanted;
    struct submission *submission = choice->submission;
    struct name_list absent = {0}, present = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < wanted->sources->count; i++) {
        const char *source = wanted->sources->items[i];

        if (wanted_is_pattern(source)) {
            result = take_pattern(choice, home, source);
            if (is_c(source) && !answer_in(home, source))
                name_list_add(&absent, source);
        } else if (file_role(source, wanted) != ROLE_SUPPLIED) {
            const struct found *found = find_named(choice, home, source);

            if (found)
                result = take(choice, or_stand_in(choice, found, source), source, true);
            else
                name_list_add(&absent, source);
        }
    }
    if (absent.count && !submission->problem) {
        for (size_t i = 0; i < home->count; i++)
            name_list_add(&present, home->files[i]->shown);
        submission->state = SUBMISSION_MISSING;
        submission->problem = xasprintf("There is no %s beside %s. Hand in all the files together.",
                                        absent.text.data, buf_string(&present.text));
    }
    buf_release(&absent.text);
    buf_release(&present.text);
    return result;
}

/* Names the files of a wanted name that were passed over, and flags those that differ. */
static int explain(struct choice *choice, const struct found **files, size_t count)
{
    enum { MOST_COMPARED = 200 };
    struct submission *submission = choice->submission;
    struct name_list others = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < count && i < MOST_COMPARED; i++) {
        struct source_file file;
        bool is_taken = false;

        result = found_read(choice->tree, files[i], &file, choice->err);
        for (size_t j = 0; j < submission->files.count; j++)
            is_taken |=
                bytes_equal(buf_bytes(&file.text), buf_bytes(&submission->files.items[j].contents));
        if (!is_taken)
            name_list_add(&others, files[i]->shown);
        source_file_release(&file);
    }
    if (others.count) {
        submission->several_files = true;
        strlist_take(&submission->notes, xasprintf("Graded '%s' and the files with it, and not %s.",
                                                   choice->first->shown, others.text.data));
    }
    buf_release(&others.text);
    return result;
}

int choose_several(struct choice *choice)
{
    const struct found **files = NULL;
    struct folder *folders = NULL;
    size_t count = 0, folder_count = 0;

    for (size_t i = 0; i < choice->search->count; i++) {
        const struct found *found = &choice->search->items[i];

        if (found->role <= ROLE_RENAMED && !node_is_container(found->node) &&
            !found->part->is_nearby)
            *APPEND(files, count) = found; /* NOLINT(bugprone-sizeof-expression) */
    }
    if (count == 0)
        return 0;
    qsort(files, count, sizeof(const struct found *), by_folder);
    for (size_t at = 0; at < count; at += folders[folder_count - 1].count)
        *APPEND(folders, folder_count) =
            folder_at(choice->tree->wanted.sources, files + at, count - at);
    qsort(folders, folder_count, sizeof *folders, fullest_first);

    const struct folder *home = &folders[choice_fork(choice, folder_count)];
    choice->first = home->files[0];
    choice->submission->naming = NAMED_FOR_IT;
    int result = take_folder(choice, home);
    if (result == 0 && choice->submission->state == SUBMISSION_READY)
        result = explain(choice, files, count);
    free(folders);
    free(files);
    return result;
}
