#include "intake/search.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "intake/tree.h"

enum { DEEPEST_ARCHIVE = 4, MOST_ARCHIVES = 50 };

static void add_part(const struct tree *tree, const struct part *part, struct search *search)
{
    const char *name = *part->label.file ? part->label.file : part->node->name;
    bool is_own_folder = part->node->kind == NODE_FOLDER && !part->is_nearby &&
                         (!part->label.lms || !*part->label.file);
    enum file_role role = file_role(name, &tree->wanted);

    if (part->is_source && role > ROLE_RENAMED)
        role = ROLE_RENAMED;
    *APPEND(search->items, search->count) =
        (struct found){.part = part,
                       .node = part->node,
                       .shown = xstrdup(is_own_folder ? "" : name),
                       .role = role};
}

static void add_children(const struct tree *tree, struct found parent, struct search *search)
{
    /* ex2/helpers.c is as good as my_ex2.c. The student's own folder is named for the student. */
    enum file_role by_folder =
        parent.depth ? folder_role(parent.node->name, &tree->wanted) : ROLE_OTHER_C;

    for (size_t i = 0; i < parent.node->count; i++) {
        struct node *child = &parent.node->children[i];
        enum file_role role = file_role(child->name, &tree->wanted);

        *APPEND(search->items, search->count) = (struct found){
            .part = parent.part,
            .node = child,
            .shown = path_join(parent.shown, child->name),
            .role = role == ROLE_OTHER_C ? by_folder : role,
            .depth = parent.depth + 1,
            .archive_depth = parent.archive_depth + (parent.node->kind == NODE_ARCHIVE),
        };
    }
}

static char *nesting_problem(const struct found *found, size_t archives)
{
    if (found->node->kind == NODE_ARCHIVE && archives > MOST_ARCHIVES)
        return xasprintf("is past the limit of %d archives for one student", MOST_ARCHIVES);
    if (found->node->kind == NODE_ARCHIVE && found->archive_depth >= DEEPEST_ARCHIVE)
        return xasprintf("is past the limit of %d archives inside one another", DEEPEST_ARCHIVE);
    if (!found->node->opened && found->depth > DEEPEST_FOLDER)
        return xasprintf("is past the limit of %d folders inside one another", DEEPEST_FOLDER);
    return NULL;
}

static int enter(struct tree *tree, struct found found, struct allowance *allowance,
                 struct search *search, struct error *err)
{
    search->archives += found.node->kind == NODE_ARCHIVE;
    char *problem = nesting_problem(&found, search->archives);
    if (problem) {
        replace_string(&found.node->problem, problem);
        return 0;
    }
    if (tree_open(tree, found.node, allowance, err) < 0)
        return -1;
    add_children(tree, found, search);
    return 0;
}

int search_parts(struct tree *tree, const struct part *parts, size_t count, struct search *search,
                 struct error *err)
{
    struct allowance allowance = allowance_for_student();

    *search = (struct search){0};
    for (size_t i = 0; i < count; i++)
        if (!parts[i].is_receipt)
            add_part(tree, &parts[i], search);
    /* Breadth first, so that a source near the top is found before the allowance runs out. */
    for (size_t i = 0; i < search->count; i++)
        if (node_is_container(search->items[i].node) &&
            enter(tree, search->items[i], &allowance, search, err) < 0)
            return -1;
    return 0;
}

void search_release(struct search *search)
{
    for (size_t i = 0; i < search->count; i++)
        free(search->items[i].shown);
    free(search->items);
    *search = (struct search){0};
}

struct bytes found_folder(const struct found *found)
{
    return (struct bytes){found->shown, (size_t)(path_base(found->shown) - found->shown)};
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Canvas renames an upload whose name is taken, so there the exact name is no better. */
static enum file_role rank(const struct found *found)
{
    return found->part->label.upload && found->role == ROLE_EXACT ? ROLE_RENAMED : found->role;
}

int found_compare(const struct found *left, const struct found *right)
{
    const int orders[] = {
        COMPARE(left->part->is_nearby, right->part->is_nearby),
        COMPARE(rank(left), rank(right)),
        COMPARE(right->part->label.upload, left->part->label.upload),
        COMPARE(left->depth, right->depth),
        strverscmp(right->shown, left->shown), /* "v2" before "v1" */
        COMPARE(right->part->order, left->part->order),
    };

    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return COMPARE(right, left);
}

int found_read(const struct tree *tree, const struct found *found, struct source_file *file,
               struct error *err)
{
    const struct node *node = found->node;
    struct buf raw = {0};
    int result = 0;

    /* A backup tool can make hard links, and permissions are not the student's doing either, so
     * neither gives a zero. */
    *file = (struct source_file){.state = SUBMISSION_MISSING};
    if (node->kind == NODE_HARD_LINK)
        file->problem = xasprintf("'%s' is a hard link, so it was not read. If it is the student's "
                                  "own file, grade a plain copy.",
                                  found->shown);
    else if (node->kind != NODE_FILE)
        source_file_refuse(file, found->shown,
                           node->kind == NODE_LINK ? "a link" : "a pipe or device");
    else if (found->role == ROLE_DOCUMENT)
        source_file_refuse(file, found->shown, file_description(found->shown));
    else if (node_read(node, source_file_read_size(tree->wanted.limit), &raw, err) == 0)
        *file = source_file_decode(found->shown, buf_bytes(&raw), tree->wanted.limit);
    else if (err->status == EXIT_BAD_INPUT)
        file->problem = xasprintf("The file could not be graded: %s.", err->message);
    else
        result = -1;
    buf_release(&raw);
    return result;
}
