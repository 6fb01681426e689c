#include "intake/layout.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "intake/survey.h"
#include "intake/tree.h"

struct lms_name layout_plain_label(const struct node *node)
{
    struct bytes id = node->kind == NODE_FOLDER ? bytes_of(node->name) : file_stem(node->name);

    return (struct lms_name){.id = xstrndup(id.data, id.len), .file = xstrdup(node->name)};
}

static struct part *add_part(struct layout *layout, struct node *node, struct lms_name label)
{
    struct part *part = APPEND(layout->parts, layout->count);

    *part = (struct part){.node = node, .label = label, .order = layout->count};
    return part;
}

static bool has_on_disk(const struct node *folder, const char *name)
{
    char *path = path_join(folder->path, name);
    bool found = folder->kind == NODE_FOLDER && !folder->spool && access(path, F_OK) == 0;

    free(path);
    return found;
}

static bool holds_results(const struct tree *tree, const struct node *node)
{
    return tree_skips(tree, node) ||
           (has_on_disk(node, "results.json") && has_on_disk(node, "grades.csv") &&
            has_on_disk(node, "report.html") && !has_on_disk(node, tree->wanted.sources->items[0]));
}

/* Why something at the top of a class is no student's, or NULL. */
static const char *reason_to_skip(const struct layout *layout, const struct node *node)
{
    enum file_role role = file_role(node->name, &layout->tree->wanted);

    if (holds_results(layout->tree, node))
        return "it holds the results of a class run";
    if (node->kind != NODE_FILE && (node->kind != NODE_HARD_LINK || role != ROLE_NONE))
        return NULL;
    if (role == ROLE_SUPPLIED)
        return "the assignment provides that file";
    if (role == ROLE_NONE || role == ROLE_HEADER || strcmp(node->name, "index.html") == 0 ||
        (role == ROLE_TEXT && !tree_is_program(layout->tree, node)))
        return "it is not C source, and its name is not one that an LMS gives a student's file";
    return NULL;
}

static void add_member(struct layout *layout, struct node *node)
{
    const struct wanted *wanted = &layout->tree->wanted;
    struct lms_name label;

    if (lms_name_parse(node->name, layout->roster, &label)) {
        add_part(layout, node, label);
        return;
    }
    const char *reason = reason_to_skip(layout, node);
    if (reason)
        strlist_take(&layout->class->notes, xasprintf("Skipped '%s': %s.", node->path, reason));
    else
        add_part(layout, node, layout_plain_label(node))->is_source =
            !node_is_container(node) && file_role(node->name, wanted) == ROLE_OTHER_EXERCISE;
}

/* In subs/alee/main.c and subs/bob/main.c, the last name is nobody's. */
static bool *find_unnamed_roots(const struct layout *layout)
{
    bool *unnamed = xcalloc(layout->root_count, sizeof *unnamed);
    const struct wanted *wanted = &layout->tree->wanted;
    const char *middle = layout->roots[layout->root_count / 2].name;
    size_t alike = 0;

    for (size_t i = 0; i < layout->root_count; i++)
        alike += strcmp(layout->roots[i].name, middle) == 0;
    bool mostly_alike = alike > 1 && 2 * alike > layout->root_count && !lms_name_fits(middle);
    for (size_t i = 0; i < layout->root_count; i++) {
        const struct node *root = &layout->roots[i];
        enum file_role role = file_role(root->name, wanted);

        unnamed[i] = (mostly_alike && strcmp(root->name, middle) == 0) ||
                     (!node_is_container(root) && (role <= ROLE_RENAMED || role == ROLE_HEADER)) ||
                     strcmp(root->name, "src") == 0;
    }
    return unnamed;
}

/* The length of the first `count` folders of `path`, or of all that it has. */
static size_t folders_len(const char *path, size_t count)
{
    size_t len = 0;

    for (const char *slash = path; count-- && (slash = strchr(slash + 1, '/'));)
        len = (size_t)(slash - path);
    return len;
}

static bool same_start(const char *a, const char *b, size_t folders)
{
    size_t len = folders_len(a, folders);

    return len == folders_len(b, folders) && strncmp(a, b, len) == 0;
}

/* How many folders it takes to tell apart the unnamed roots that lie in different ones. With only
 * one folder, all of them. */
static size_t folders_to_tell_apart(const struct layout *layout, const bool *unnamed)
{
    struct strlist paths = {0};
    size_t needed = 0;

    for (size_t i = 0; i < layout->root_count; i++)
        if (unnamed[i])
            strlist_add(&paths, layout->roots[i].path);
    strlist_sort(&paths);
    for (size_t i = 1; i < paths.count; i++)
        while (!same_start(paths.items[i - 1], paths.items[i], SIZE_MAX) &&
               same_start(paths.items[i - 1], paths.items[i], needed))
            needed++;
    strlist_release(&paths);
    return needed ? needed : SIZE_MAX;
}

/* Takes the id from a folder in the root's path: one that an LMS named or the roster has, or else
 * the last of the first `folders` that is not src/. False if the path names none. */
static bool add_under_folder(struct layout *layout, struct node *root, size_t folders)
{
    size_t limit = folders_len(root->path, folders), owner_len = 0;
    char *path = xstrdup(root->path);
    bool known = false;

    for (char *slash; !known && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        const char *folder = path_base(path);
        size_t len = (size_t)(slash - path);

        known =
            (lms_name_fits(folder) || (layout->roster && strlist_has(layout->roster, folder))) &&
            (folders == SIZE_MAX || len >= limit);
        if (known || (!owner_len && len <= limit && folder[strspn(folder, ".")] &&
                      (strcmp(folder, "src") != 0 || folders != SIZE_MAX)))
            owner_len = len;
    }
    replace_string(&path, xstrndup(root->path, owner_len));
    if (owner_len) {
        struct lms_name label;

        if (!lms_name_parse(path_base(path), layout->roster, &label))
            label.id = xstrdup(path_base(path));
        replace_string(&label.file, xstrdup(root->name));
        add_part(layout, root, label)->owner_len = owner_len;
    }
    free(path);
    return owner_len > 0;
}

/* A path that is given twice counts once. */
static int add_roots(struct layout *layout, const struct strlist *paths, struct error *err)
{
    struct strlist seen = {0};
    int result = 0;

    layout->roots = xcalloc(paths->count, sizeof *layout->roots);
    for (size_t i = 0; result == 0 && i < paths->count; i++) {
        struct node *root = &layout->roots[layout->root_count++];

        result = tree_root(layout->tree, paths->items[i], root, err);
        char *key = root->kind == NODE_LINK ? NULL : realpath(root->path, NULL);
        bool is_results = result == 0 && holds_results(layout->tree, root);
        if (is_results)
            strlist_take(&layout->class->notes,
                         xasprintf("Skipped '%s': %s.", root->path, reason_to_skip(layout, root)));
        if (is_results || (key && strlist_has(&seen, key)))
            node_release(&layout->roots[--layout->root_count]);
        if (key)
            strlist_take(&seen, key);
    }
    strlist_release(&seen);
    return result;
}

static bool is_root(const struct layout *layout, const struct node *node)
{
    return (uintptr_t)node - (uintptr_t)layout->roots < layout->root_count * sizeof *node;
}

int layout_find(struct layout *layout, const struct strlist *paths, struct error *err)
{
    struct survey survey = {.tree = layout->tree, .roster = layout->roster, .class = layout->class};

    if (add_roots(layout, paths, err) < 0)
        return -1;
    if (layout->root_count == 0)
        return 0;
    int result = layout->student_depth
                     ? survey_at_depth(&survey, layout->roots, layout->root_count,
                                       *layout->student_depth, err)
                     : survey_by_rule(&survey, layout->roots, layout->root_count, err);
    bool *unnamed = find_unnamed_roots(layout);
    size_t folders = folders_to_tell_apart(layout, unnamed);

    for (size_t i = 0; result == 0 && i < survey.count; i++) {
        struct node *node = survey.members[i];

        if (!is_root(layout, node) || !unnamed[node - layout->roots] ||
            !add_under_folder(layout, node, folders))
            add_member(layout, node);
    }
    free(unnamed);
    free(survey.members);
    return result;
}

void layout_release(struct layout *layout)
{
    for (size_t i = 0; i < layout->count; i++)
        lms_name_release(&layout->parts[i].label);
    for (size_t i = 0; i < layout->root_count; i++)
        node_release(&layout->roots[i]);
    free(layout->parts);
    free(layout->roots);
    *layout = (struct layout){0};
}
