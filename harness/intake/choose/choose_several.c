/* Several files are asked for. Those with names are taken a folder at a time, so that two versions
 * of a project are never mixed. project.c adds those that fit a pattern. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/choose/included.h"
#include "intake/choose/project.h"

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
    return file_is_copy_of(name, source) || (found->part->is_source && path_is_c(source));
}

static const struct found *answer_in(const struct folder *folder, const char *source)
{
    for (size_t i = 0; i < folder->count; i++)
        if (answers(folder->files[i], source))
            return folder->files[i];
    return NULL;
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
            folder.answered += path_is_c(sources->items[i]) ? sources->count : 1;
    return folder;
}

static int fullest_first(const void *a, const void *b)
{
    const struct folder *left = a, *right = b;

    if (left->answered != right->answered)
        return left->answered > right->answered ? -1 : 1;
    return found_compare(left->files[0], right->files[0]);
}

static int take(struct choice *choice, const struct found *found, const char *name)
{
    struct submission *submission = choice->submission;

    if (files_find(&submission->files, name))
        return 0;
    if (!found->part->is_source && (strcmp(path_base(found->shown), name) != 0 ||
                                    !bytes_equal(found_folder(found), found_folder(choice->first))))
        strlist_take(&submission->notes, xasprintf("Graded '%s' as %s.", found->shown, name));
    return choice_read(choice, found, name, path_is_c(name));
}

/* A file may come from another folder only if that is no second version of this one. */
static const struct found *find_named(const struct choice *choice, const struct folder *home,
                                      const char *name)
{
    const struct found *found = answer_in(home, name);

    if (found && found->part->is_source)
        return found;
    found = choice_locate(choice, choice->first, name);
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
        bool is_listed = found->role == ROLE_RENAMED || found->role == ROLE_SUPPLIED ||
                         strlist_has(choice->tree->wanted.sources, path_base(found->shown));
        bool is_beside = bytes_equal(found_folder(found), found_folder(named));

        if (found->node->kind == NODE_FILE && !found->part->is_nearby && path_is_c(found->shown) &&
            path_is_c(name) && name_mentions(file_stem(path_base(found->shown)), file_stem(name)) &&
            (is_beside ? !is_listed : found->role <= ROLE_RENAMED && stands_alone(choice, found)))
            ways[count++] = found;
    }
    size_t way = choice_fork(choice, count);
    if (way)
        choice->submission->claim = CLAIM_IF_MOSTLY_RIGHT;
    return ways[way];
}

static bool is_answered_anywhere(const struct choice *choice, const char *pattern)
{
    for (size_t i = 0; i < choice->search->count; i++)
        if (answers(&choice->search->items[i], pattern))
            return true;
    return false;
}

static int take_named(struct choice *choice, const struct folder *home)
{
    const struct wanted *wanted = &choice->tree->wanted;
    struct submission *submission = choice->submission;
    struct name_list absent = {0}, present = {0};
    int result = 0;

    for (size_t i = 0; result == 0 && i < wanted->sources->count; i++) {
        const char *source = wanted->sources->items[i];

        if (wanted_is_pattern(source)) {
            if (path_is_c(source) && !is_answered_anywhere(choice, source))
                name_list_add(&absent, source);
        } else if (file_role(source, wanted) != ROLE_SUPPLIED) {
            const struct found *found = find_named(choice, home, source);

            if (found)
                result = take(choice, or_stand_in(choice, found, source), source);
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
    struct name_list used = {0}, others = {0};
    int result = 0;

    for (size_t i = 0; i < choice->taken_count; i++)
        if (path_is_c(choice->taken[i].name))
            name_list_add(&used, choice->taken[i].found->shown);
    for (size_t i = 0; result == 0 && i < count && i < MOST_COMPARED; i++) {
        struct source_file file;
        bool is_taken = choice_name_of(choice, files[i]);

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
        strlist_take(&submission->notes,
                     xasprintf("Graded %s, and not %s.", buf_string(&used.text), others.text.data));
    }
    buf_release(&used.text);
    buf_release(&others.text);
    return result;
}

/* The submission's path is that of the C file whose name comes first. */
static void set_path(struct choice *choice)
{
    const struct taken *first = NULL;

    for (const struct taken *one = choice->taken; one < choice->taken + choice->taken_count; one++)
        if (path_is_c(one->name) && (!first || strcmp(one->name, first->name) < 0))
            first = one;
    if (first)
        replace_string(&choice->submission->path, xstrdup(first->found->node->path));
}

static int take_all(struct choice *choice, const struct folder *folders, size_t count)
{
    const struct strlist *sources = choice->tree->wanted.sources;
    size_t patterns = 0;

    for (size_t i = 0; i < sources->count; i++)
        patterns += wanted_is_pattern(sources->items[i]);

    const struct folder *home =
        &folders[patterns < sources->count ? choice_fork(choice, count) : 0];
    choice->first = home->files[0];
    if (take_named(choice, home) < 0)
        return -1;
    if (choice->submission->problem)
        return 0;
    if (!choice->taken_count)
        choice->first = NULL;
    return patterns ? project_take(choice) : included_take(choice);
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

    choice->submission->naming = NAMED_FOR_IT;
    int result = take_all(choice, folders, folder_count);
    set_path(choice);
    if (result == 0 && choice->submission->state == SUBMISSION_READY)
        result = explain(choice, files, count);
    free(folders);
    free(files);
    return result;
}
