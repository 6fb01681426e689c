#include "intake/layout.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "intake/file_name.h"
#include "intake/survey.h"
#include "intake/tree.h"

static void add_part(struct layout *layout, struct node *node, struct lms_name label)
{
    size_t order = layout->count;

    *APPEND(layout->parts, layout->count) = (struct part){node, label, order, false};
}

static struct lms_name plain_label(const struct node *node, struct bytes id)
{
    return (struct lms_name){.id = xstrndup(id.data, id.len), .file = xstrdup(node->name)};
}

static struct bytes own_id(const struct node *node)
{
    return node->kind == NODE_FOLDER ? bytes_of(node->name) : file_stem(node->name);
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
            has_on_disk(node, "report.html") && !has_on_disk(node, tree->source_name));
}

/* Why something at the top of a class is no student's, or NULL. */
static const char *reason_to_skip(const struct layout *layout, const struct node *node)
{
    enum file_role role = file_role(node->name, layout->tree->source_name);

    if (holds_results(layout->tree, node))
        return "it holds the results of a class run";
    if (node->kind != NODE_FILE && (node->kind != NODE_HARD_LINK || role != ROLE_NONE))
        return NULL;
    if (role == ROLE_NONE || strcmp(node->name, "index.html") == 0 ||
        (role == ROLE_TEXT && !tree_is_program(layout->tree, node)))
        return "it is not C source, and its name is not one that an LMS gives a student's file";
    return NULL;
}

static void add_member(struct layout *layout, struct node *node)
{
    struct lms_name label;

    if (lms_name_parse(node->name, layout->roster, &label)) {
        add_part(layout, node, label);
        return;
    }
    const char *reason = reason_to_skip(layout, node);
    if (reason)
        strlist_take(layout->notes, xasprintf("Skipped '%s': %s.", node->path, reason));
    else
        add_part(layout, node, plain_label(node, own_id(node)));
}

/* For paths such as alee/sum.c and bob/sum.c: the label of the nearest folder with a personal
 * name. False if the path names none. */
static bool label_from_folders(const struct layout *layout, const struct node *node,
                               struct lms_name *label)
{
    char *path = xstrdup(node->path);
    bool found = false;

    for (char *slash; !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        const char *folder = path_base(path);

        if (!folder[strspn(folder, ".")] || name_is_generic(folder, layout->tree->source_name))
            continue;
        found = true;
        if (lms_name_parse(folder, layout->roster, label))
            replace_string(&label->file, xstrdup(node->name));
        else
            *label = plain_label(node, bytes_of(folder));
    }
    free(path);
    return found;
}

static bool needs_folder_name(const struct layout *layout, const struct node *root)
{
    const char *source_name = layout->tree->source_name;
    size_t at = (size_t)(root - layout->roots);

    if (!node_is_container(root) && file_role(root->name, source_name) <= ROLE_RENAMED)
        return true;
    return name_is_generic(root->name, source_name) &&
           ((at > 0 && strcmp(root->name, root[-1].name) == 0) ||
            (at + 1 < layout->root_count && strcmp(root->name, root[1].name) == 0));
}

static void add_student_path(struct layout *layout, struct node *root)
{
    struct lms_name label;

    if (needs_folder_name(layout, root) && label_from_folders(layout, root, &label))
        add_part(layout, root, label);
    else
        add_member(layout, root);
}

static int add_container_path(struct layout *layout, struct node *root, struct error *err)
{
    struct survey survey = {.tree = layout->tree, .roster = layout->roster, .notes = layout->notes};
    bool alone = layout->root_count == 1;
    int found = survey_path(&survey, root, alone, err);

    for (size_t i = 0; found > 0 && i < survey.count; i++)
        add_member(layout, survey.members[i].node);
    free(survey.members);
    if (found != 0)
        return found < 0 ? -1 : 0;

    /* A whole download that cannot be read must not pass for one student's bad file. */
    if (root->problem && (alone || name_suggests_class(root->name)))
        return fail_input(err, "'%s' %s", root->path, root->problem);
    if (alone && root->count == 0 && !root->is_repository)
        return 0;
    if (alone)
        strlist_take(layout->notes,
                     xasprintf("Read '%s' as one student's work. If it is a class, give each "
                               "student's file or folder as a path.",
                               root->path));
    node_close(root);
    add_student_path(layout, root);
    return 0;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

/* A path that is given twice counts once. */
static int add_roots(struct layout *layout, const struct strlist *paths, struct error *err)
{
    void *seen = NULL;
    int result = 0;

    layout->roots = xcalloc(paths->count, sizeof *layout->roots);
    for (size_t i = 0; result == 0 && i < paths->count; i++) {
        struct node *root = &layout->roots[layout->root_count++];

        result = tree_root(layout->tree, paths->items[i], root, err);
        char *key = root->kind == NODE_LINK ? NULL : realpath(root->path, NULL);
        if (key && *(char **)tsearch(key, &seen, by_text) != key) {
            node_release(&layout->roots[--layout->root_count]);
            free(key);
        }
    }
    tdestroy(seen, free);
    return result;
}

int layout_find(struct layout *layout, const struct strlist *paths, struct error *err)
{
    if (add_roots(layout, paths, err) < 0)
        return -1;
    for (size_t i = 0; i < layout->root_count; i++) {
        struct node *root = &layout->roots[i];

        if (!node_is_container(root) || lms_name_fits(root->name) ||
            holds_results(layout->tree, root))
            add_student_path(layout, root);
        else if (add_container_path(layout, root, err) < 0)
            return -1;
    }
    return 0;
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
