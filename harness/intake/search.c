#include "intake/search.h"

#include <stdlib.h>

#include "base/file.h"
#include "intake/tree.h"

enum { DEEPEST_ARCHIVE = 4, MOST_ARCHIVES = 50 };

static void add_part(const struct tree *tree, const struct part *part, struct search *search)
{
    const char *name = *part->label.file ? part->label.file : part->node->name;
    bool is_own_folder =
        part->node->kind == NODE_FOLDER && (!part->label.lms || !*part->label.file);

    *APPEND(search->finds, search->count) = (struct find){
        .part = part,
        .node = part->node,
        .shown = xstrdup(is_own_folder ? "" : name),
        .role = file_role(name, tree->source_name),
    };
}

static void add_children(const struct tree *tree, struct find parent, struct search *search)
{
    for (size_t i = 0; i < parent.node->count; i++) {
        struct node *child = &parent.node->children[i];

        *APPEND(search->finds, search->count) = (struct find){
            .part = parent.part,
            .node = child,
            .shown = path_join(parent.shown, child->name),
            .role = file_role(child->name, tree->source_name),
            .depth = parent.depth + 1,
            .archive_depth = parent.archive_depth + (parent.node->kind == NODE_ARCHIVE),
        };
    }
}

static char *nesting_problem(const struct find *find, size_t archives)
{
    if (find->node->kind == NODE_ARCHIVE && archives > MOST_ARCHIVES)
        return xasprintf("is past the limit of %d archives for one student", MOST_ARCHIVES);
    if (find->node->kind == NODE_ARCHIVE && find->archive_depth >= DEEPEST_ARCHIVE)
        return xasprintf("is past the limit of %d archives inside one another", DEEPEST_ARCHIVE);
    if (!find->node->opened && find->depth > DEEPEST_FOLDER)
        return xasprintf("is past the limit of %d folders inside one another", DEEPEST_FOLDER);
    return NULL;
}

static int enter(struct tree *tree, struct find find, const struct deadline *deadline,
                 struct allowance *allowance, struct search *search, struct error *err)
{
    search->archives += find.node->kind == NODE_ARCHIVE;
    char *problem = nesting_problem(&find, search->archives);
    if (problem) {
        replace_string(&find.node->problem, problem);
        return 0;
    }
    if (tree_open(tree, find.node, allowance, err) < 0)
        return -1;
    /* What came through an LMS was handed in as it stands, even if a .git folder came with it. */
    bool is_clone = deadline && find.node->is_repository && !find.part->label.lms;
    if (is_clone && (find.node->spool || find.node->kind == NODE_ARCHIVE)) {
        search->packed_clone = true;
    } else if (is_clone) {
        struct snapshot snapshot;

        if (repository_rewind(tree, find.node, deadline->instant, allowance, &snapshot, err) < 0)
            return -1;
        if (!search->rewound)
            search->snapshot = snapshot;
        search->rewound = true;
    }
    add_children(tree, find, search);
    return 0;
}

int search_parts(struct tree *tree, const struct part *parts, size_t count,
                 const struct deadline *deadline, struct search *search, struct error *err)
{
    struct allowance allowance = allowance_for_student();

    *search = (struct search){0};
    for (size_t i = 0; i < count; i++)
        if (!parts[i].is_receipt)
            add_part(tree, &parts[i], search);
    /* Breadth first, so that a source near the top is found before the allowance runs out. */
    for (size_t i = 0; i < search->count; i++)
        if (node_is_container(search->finds[i].node) &&
            enter(tree, search->finds[i], deadline, &allowance, search, err) < 0)
            return -1;
    return 0;
}

void search_release(struct search *search)
{
    for (size_t i = 0; i < search->count; i++)
        free(search->finds[i].shown);
    free(search->finds);
    *search = (struct search){0};
}
