#include "assignment/cases/case_folders.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/bundle.h"
#include "assignment/settings/own_files.h"
#include "base/file.h"

enum { MOST_WARNINGS = 3, DEEPEST = 16, MOST_ENTRIES = 250000 };

struct walker {
    const struct case_search *search;
    struct listing *listing;
    size_t below, entries_seen;
    struct error *err;
};

/* What was found in a folder, at any depth. */
struct folder {
    const char *path;
    int depth;
    enum case_part part; /* that its name, or one above, gives to its files */
    size_t first, end;   /* in the listing */
    bool has_program;    /* that the settings do not name */
    bool has_work;       /* such a program has a name that students hand in */
};

void case_search_warn(const struct case_search *search, const char *path, const char *why)
{
    if (search->warnings && search->warnings->count < MOST_WARNINGS)
        strlist_take(search->warnings, xasprintf("'%s' is not used as a case: %s", path, why));
}

/* Another assignment, a bundle, a package or a clone of one, and a results folder. */
static bool is_set_apart(const char *dir)
{
    static const char *const signs[] = {IGNORE_MARKER,        SETTINGS_FILE,
                                        BUNDLE_INDEX,         ("grader/assignment/" BUNDLE_INDEX),
                                        "grader/settings.sh", "cgrade-store"};
    bool found = false;

    for (size_t i = 0; !found && i < COUNT_OF(signs); i++) {
        char *path = path_join(dir, signs[i]);

        found = path_exists(path);
        free(path);
    }
    return found;
}

static bool is_given_as_work(const struct case_search *search, const char *dir)
{
    for (size_t i = 0; search->work && i < search->work->count; i++)
        if (path_is_within(dir, search->work->items[i]) &&
            !path_is_within(search->dir, search->work->items[i]))
            return true;
    return false;
}

static void pass_over(struct walker *walker, const struct folder *folder)
{
    struct listed_file *items = walker->listing->items;

    for (size_t i = folder->first; i < folder->end; i++) {
        if (items[i].path && items[i].name.part)
            case_search_warn(walker->search, items[i].path, "it is among students' work");
        replace_string(&items[i].path, NULL);
    }
}

static bool has_part(const struct listing *listing, const struct folder *folder)
{
    for (size_t i = folder->first; i < folder->end; i++)
        if (listing->items[i].name.part)
            return true;
    return false;
}

static bool is_in_starter(const struct walker *walker, const char *path)
{
    return bytes_start_with(bytes_of(path + walker->below), "starter/");
}

static void add_file(struct walker *walker, const char *path, struct case_name name)
{
    struct listing *listing = walker->listing;

    if (!name.is_doubtful || !is_in_starter(walker, path))
        *APPEND(listing->items, listing->count) =
            (struct listed_file){.path = xstrdup(path), .below = walker->below, .name = name};
}

static void note_program(struct walker *walker, struct folder *folder, const char *path)
{
    const struct case_search *search = walker->search;

    if (!case_name_is_c(path) || folder->depth == 0 || is_in_starter(walker, path))
        return;
    bool is_own = own_files_include(search->assignment, search->plan, path);
    bool is_work = !is_own && assignment_asks_for(search->assignment, path_base(path));

    if (!is_own)
        strlist_add(&walker->listing->programs, path);
    if (is_work || own_files_solution_includes(search->plan, path))
        strlist_add(&walker->listing->sources, path);
    folder->has_program |= !is_own;
    folder->has_work |= is_work;
}

/* Folders side by side that each hold what students hand in are a class. Not so at the top, where
 * the instructor's own folders are. */
static void settle_children(struct walker *walker, struct folder *folder,
                            const struct folder *children, size_t count)
{
    size_t students = 0;

    for (size_t i = 0; i < count; i++)
        students += children[i].has_work;
    for (size_t i = 0; i < count; i++) {
        if (folder->depth && students > 1 && children[i].has_program)
            pass_over(walker, &children[i]);
        folder->has_program |= children[i].has_program;
    }
    folder->has_work |= students > 0;
}

static int walk(struct walker *walker, struct folder *folder);

static int enter(struct walker *walker, const struct folder *parent, const char *path,
                 struct folder *folder)
{
    enum case_part own = case_part_of_folder(path_base(path));

    *folder =
        (struct folder){.path = path, .depth = parent->depth + 1, .part = own ? own : parent->part};
    int result = walk(walker, folder);
    bool could_matter = result < 0 || has_part(walker->listing, folder);

    /* `cgrade grade *` names the cases' folder too, so being named is not enough. */
    if (could_matter && (result < 0 || folder->has_program) &&
        is_given_as_work(walker->search, path)) {
        pass_over(walker, folder);
        return 0;
    }
    if (!could_matter)
        add_file(walker, path, (struct case_name){0});
    return result;
}

static int list_names(struct walker *walker, const struct folder *folder, struct strlist *names)
{
    if (folder->depth > DEEPEST)
        return fail_input(walker->err,
                          "'%s' is more than %d folders deep; is there a loop of links?",
                          folder->path, DEEPEST);
    if (dir_list(folder->path, names, walker->err) < 0)
        return -1;
    walker->entries_seen += names->count;
    if (walker->entries_seen > MOST_ENTRIES)
        return fail_input(walker->err,
                          "more than %d files were met by '%s'; name the cases' own "
                          "folder with `cases = FOLDER`",
                          MOST_ENTRIES, folder->path);
    return 0;
}

static int walk(struct walker *walker, struct folder *folder)
{
    struct strlist names = {0};
    struct folder *children = NULL;
    size_t count = 0;
    int result = list_names(walker, folder, &names);

    folder->first = walker->listing->count;
    for (size_t i = 0; result == 0 && i < names.count; i++) {
        const char *name = names.items[i];

        if (*name == '.' || strcmp(name, "__MACOSX") == 0)
            continue;
        char *path = path_join(folder->path, name);
        bool is_folder = dir_exists(path);
        struct case_name read = case_name_read(name, is_folder, folder->part);

        if (folder->depth == 0)
            walker->below = strlen(path) - strlen(name);
        if (read.part || !is_folder) {
            add_file(walker, path, read);
            note_program(walker, folder, path);
        } else if (!is_set_apart(path)) {
            result = enter(walker, folder, path, APPEND(children, count));
        }
        free(path);
    }
    folder->end = walker->listing->count;
    settle_children(walker, folder, children, count);
    free(children);
    strlist_release(&names);
    return result;
}

int case_folders_list(const struct case_search *search, struct listing *listing, struct error *err)
{
    struct walker walker = {.search = search, .listing = listing, .err = err};
    int result = walk(&walker, &(struct folder){.path = search->dir});
    size_t kept = 0;

    for (size_t i = 0; i < listing->count; i++)
        if (listing->items[i].path)
            listing->items[kept++] = listing->items[i];
    listing->count = kept;
    return result;
}

void listing_release(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i].path);
    free(listing->items);
    strlist_release(&listing->programs);
    strlist_release(&listing->sources);
    *listing = (struct listing){0};
}
