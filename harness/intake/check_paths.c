#include "intake/check_paths.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"
#include "intake/choose.h"
#include "intake/tree.h"

static int list_here(const struct wanted *wanted, struct strlist *paths, struct error *err)
{
    struct strlist names = {0};
    int result = wanted_only_name(wanted) ? 0 : dir_list(".", &names, err);

    for (size_t i = 0; i < names.count; i++)
        if (file_role(names.items[i], wanted) == ROLE_EXACT)
            strlist_add(paths, names.items[i]);
    if (paths->count == 0)
        strlist_add(paths, wanted->sources->items[0]);
    strlist_release(&names);
    return result;
}

static void add_once(struct strlist *paths, const char *folder, const char *name)
{
    char *path = xasprintf("%s%s", folder, name);

    if (!strlist_has(paths, path) && access(path, R_OK) == 0)
        strlist_add(paths, path);
    free(path);
}

/* Adds what lies beside the first path and matters though nobody named it: headers, copies of the
 * instructor's files, include/, and any folder that the code names, as in "inc/util.h". */
static void list_nearby(const struct wanted *wanted, struct strlist *paths)
{
    char *folder =
        xstrndup(paths->items[0], (size_t)(path_base(paths->items[0]) - paths->items[0]));
    struct strlist names = {0};
    struct buf code = {0};
    struct error unreadable;

    (void)dir_list(*folder ? folder : ".", &names, &unreadable);
    for (size_t i = 0; i < names.count; i++)
        if (bytes_end_with(bytes_of(names.items[i]), ".h") ||
            file_role(names.items[i], wanted) == ROLE_SUPPLIED)
            add_once(paths, folder, names.items[i]);
    for (size_t i = 0; i < paths->count; i++) {
        struct buf raw = {0};

        (void)file_read_regular(paths->items[i], source_file_read_size(wanted->limit), &raw,
                                &unreadable);
        encoding_for_program(buf_bytes(&raw), &code);
        buf_release(&raw);
    }
    for (size_t i = 0; i < names.count; i++) {
        char *mention = xasprintf("\"%s/", names.items[i]);

        if (strcmp(names.items[i], "include") == 0 || bytes_find(buf_bytes(&code), mention))
            add_once(paths, folder, names.items[i]);
        free(mention);
    }
    buf_release(&code);
    strlist_release(&names);
    free(folder);
}

/* Whether a file given alone can only be meant for one of the assignment's. */
static bool has_one_c_file(const struct wanted *wanted)
{
    size_t count = 0;

    for (size_t i = 0; i < wanted->sources->count; i++)
        if (bytes_end_with(bytes_of(wanted->sources->items[i]), ".c"))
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
        part->is_source = given == 1 && i == 0 && !node_is_container(root) &&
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
    int result = all.count ? 0 : list_here(&tree.wanted, &all, err);
    size_t given = all.count;
    if (!dir_exists(all.items[0]))
        list_nearby(&tree.wanted, &all);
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
