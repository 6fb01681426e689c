#include "intake/check_paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/formats/encoding.h"
#include "intake/choose/choose.h"
#include "intake/tree.h"
#include "source/includes.h"

/* A project may have its files in folders, and the starter's still at the top. */
static int list_here(const struct wanted *wanted, struct strlist *paths, struct error *err)
{
    struct strlist names = {0};
    const char *only = wanted_only_name(wanted), *first = wanted->sources->items[0];
    int result = only ? 0 : dir_list(".", &names, err);
    bool has_c_file = only && path_exists(only);

    for (size_t i = 0; i < names.count; i++) {
        if (file_role(names.items[i], wanted) != ROLE_EXACT)
            continue;
        strlist_add(paths, names.items[i]);
        has_c_file |= path_is_c(names.items[i]);
    }
    if (only ? !has_c_file && dir_exists("src")
             : dir_exists("src") || (!has_c_file && wanted_is_pattern(first))) {
        strlist_release(paths);
        strlist_add(paths, ".");
    }
    if (paths->count == 0)
        strlist_add(paths, first);
    strlist_release(&names);
    return result;
}

/* Takes over `path`. */
static void add_once(struct strlist *paths, char *path)
{
    bool is_new = access(path, R_OK) == 0;

    for (size_t i = 0; is_new && i < paths->count; i++)
        is_new = strcmp(path_base(path), path_base(paths->items[i])) != 0 ||
                 folders_apart(path, paths->items[i]) > 0;
    if (is_new)
        strlist_add(paths, path);
    free(path);
}

static char *path_beside(const char *file, const char *name)
{
    return xasprintf("%.*s%s", (int)(path_base(file) - file), file, name);
}

/* The names in a folder as seen from `file`. `folder` is empty, or ends in '/'. */
static struct strlist names_beside(const char *file, const char *folder)
{
    char *path = path_beside(file, folder);
    struct strlist names = {0};
    struct error unreadable;

    (void)dir_list(*path ? path : ".", &names, &unreadable);
    free(path);
    return names;
}

static bool holds_c_file(const char *file, const char *folder)
{
    struct strlist names = names_beside(file, folder);
    bool found = false;

    for (size_t i = 0; i < names.count; i++)
        found |= path_is_c(names.items[i]);
    strlist_release(&names);
    return found;
}

/* Looks in each folder in `parent` as -I would. One that has C files may be another student's. */
static void add_from_folders(struct strlist *paths, const char *file, const char *parent,
                             const char *written)
{
    struct strlist names = names_beside(file, parent);

    for (size_t i = 0; i < names.count; i++) {
        char *folder = xasprintf("%s%s/", parent, names.items[i]);
        char *inner = xasprintf("%s%s", folder, written), *path = path_beside(file, inner);

        if (path_exists(path) && !holds_c_file(file, folder))
            add_once(paths, xstrdup(path));
        free(path);
        free(inner);
        free(folder);
    }
    strlist_release(&names);
}

static bool is_listed(const struct strlist *paths, const char *name)
{
    for (size_t i = 0; i < paths->count; i++)
        if (file_is_copy_of(path_base(paths->items[i]), name))
            return true;
    return false;
}

static void add_included(const struct wanted *wanted, struct strlist *paths, const char *file)
{
    struct buf raw = {0}, code = {0};
    struct error unreadable;

    (void)file_read_regular(file, source_file_read_size(wanted->limit), &raw, &unreadable);
    encoding_for_program(buf_bytes(&raw), &code);

    struct includes includes = includes_find(buf_bytes(&code));
    for (const struct include *one = includes.items; one < includes.items + includes.count; one++) {
        const char *name = path_base(one->path);

        if (wanted_supplied(wanted, name) || include_may_be_systems(one))
            continue;
        add_once(paths, path_beside(file, one->path));
        if (!is_listed(paths, name))
            add_from_folders(paths, file, "", one->path);
        if (!is_listed(paths, name))
            add_from_folders(paths, file, "../", one->path);
    }
    includes_release(&includes);
    buf_release(&code);
    buf_release(&raw);
}

/* Adds what matters though nobody named it: beside the first path, headers, include/ and copies of
 * the instructor's files; and whatever the code includes. */
static void list_nearby(const struct wanted *wanted, struct strlist *paths, bool with_folders)
{
    enum { MOST_READ = 200 };
    struct strlist names = names_beside(paths->items[0], "");

    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];

        if (bytes_end_with(bytes_of(name), ".h") || file_role(name, wanted) == ROLE_SUPPLIED ||
            strcmp(name, "include") == 0 ||
            (with_folders && dir_exists(name) && !name_is_ignored(name)))
            add_once(paths, path_beside(paths->items[0], name));
    }
    for (size_t i = 0; i < paths->count && i < MOST_READ; i++)
        add_included(wanted, paths, paths->items[i]);
    strlist_release(&names);
}

/* Whether a file given alone can only be meant for one of the assignment's. */
static bool has_one_c_file(const struct wanted *wanted)
{
    size_t count = 0;

    for (size_t i = 0; i < wanted->sources->count; i++)
        if (path_is_c(wanted->sources->items[i]))
            count += wanted_is_pattern(wanted->sources->items[i]) ? 2 : 1;
    return count == 1 || wanted_only_name(wanted);
}

static int add_parts(struct layout *layout, const struct strlist *paths, size_t given,
                     struct error *err)
{
    const struct wanted *wanted = &layout->tree->wanted;

    layout->roots = xcalloc(paths->count, sizeof *layout->roots);
    for (size_t i = 0; i < paths->count; i++) {
        struct node *root = &layout->roots[layout->root_count++];

        if (tree_root(layout->tree, paths->items[i], root, err) < 0)
            return -1;
        if (root->kind != NODE_LINK && access(root->path, R_OK) < 0)
            return fail_input_errno(err, "cannot read '%s'", paths->items[i]);
        struct part *part = APPEND(layout->parts, layout->count);
        *part = (struct part){.node = root, .order = i, .is_nearby = i >= given};
        if (!lms_name_parse(root->name, NULL, &part->label) ||
            (given > 1 && part->label.doubtful)) {
            lms_name_release(&part->label);
            part->label = layout_plain_label(root);
        }
        part->is_source = !wanted->sheet && given == 1 && i == 0 && !node_is_container(root) &&
                          has_one_c_file(wanted) &&
                          (wanted_only_name(wanted) || file_role(root->name, wanted) != ROLE_EXACT);
    }
    return 0;
}

int intake_check_paths(const struct strlist *paths, const struct assignment *assignment,
                       struct submission *submission, struct error *err)
{
    struct tree tree = {.wanted = intake_wanted(assignment), .is_users_own = true};
    struct layout layout = {.tree = &tree};
    struct search search = {0};
    struct strlist all = {0};
    const struct part *chosen = NULL;

    *submission = (struct submission){0};
    strlist_add_all(&all, paths);
    if (!all.count && assignment->part_count)
        strlist_add(&all, ".");
    int result = all.count ? 0 : list_here(&tree.wanted, &all, err);
    size_t given = all.count;
    if (!dir_exists(all.items[0]))
        list_nearby(&tree.wanted, &all, !paths->count && !wanted_only_name(&tree.wanted));
    if (result < 0 || add_parts(&layout, &all, given, err) < 0 ||
        search_parts(&tree, layout.parts, layout.count, &search, err) < 0 ||
        choose_files(&tree, &search, submission, &chosen, err) < 0)
        result = -1;
    else if (layout.count)
        submission->id = xstrdup(layout.parts[0].label.id);
    search_release(&search);
    layout_release(&layout);
    strlist_release(&all);
    return result;
}
