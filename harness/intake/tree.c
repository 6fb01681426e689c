#include "intake/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "intake/choose/source_file.h"

static enum node_kind kind_on_disk(const struct tree *tree, const char *name,
                                   const struct stat *info)
{
    if (S_ISDIR(info->st_mode))
        return NODE_FOLDER;
    if (!S_ISREG(info->st_mode))
        return S_ISLNK(info->st_mode) ? NODE_LINK : NODE_SPECIAL;
    /* A second name for a file may be a student's way to reach someone else's. */
    if (info->st_nlink > 1 && !tree->is_users_own)
        return NODE_HARD_LINK;
    return file_role(name, &tree->wanted) == ROLE_ARCHIVE ? NODE_ARCHIVE : NODE_FILE;
}

int tree_root(const struct tree *tree, const char *path, struct node *root, struct error *err)
{
    size_t len = strlen(path);
    struct stat info, target;

    while (len > 1 && path[len - 1] == '/')
        len--;
    *root = (struct node){.path = xstrndup(path, len)};
    root->name = xstrdup(path_base(root->path));
    if (lstat(root->path, &info) < 0)
        return fail_input_errno(err, "cannot read '%s'", path);
    root->kind = kind_on_disk(tree, root->name, &info);

    if (stat(root->path, &target) == 0) {
        if (S_ISDIR(target.st_mode))
            root->kind = NODE_FOLDER;
        if (S_ISREG(target.st_mode) && file_role(root->name, &tree->wanted) == ROLE_ARCHIVE)
            root->kind = NODE_ARCHIVE;
    }
    char *real = root->name[strspn(root->name, ".")] ? NULL : realpath(path, NULL);
    if (real)
        replace_string(&root->name, xstrdup(path_base(real)));
    free(real);
    return 0;
}

bool tree_skips(const struct tree *tree, const struct node *node)
{
    if (!tree->skipped_folder || node->kind != NODE_FOLDER || node->spool ||
        strcmp(node->name, path_base(tree->skipped_folder)) != 0)
        return false;
    char *real = realpath(node->path, NULL);
    bool same = real && strcmp(real, tree->skipped_folder) == 0;
    free(real);
    return same;
}

static void add_from_disk(const struct tree *tree, struct node *folder, const char *name)
{
    struct node child = {.name = xstrdup(name), .path = path_join(folder->path, name)};
    struct stat info;

    /* What cannot be examined stays a file, so that reading it reports the cause. */
    if (lstat(child.path, &info) == 0)
        child.kind = kind_on_disk(tree, name, &info);
    if (tree_skips(tree, &child))
        node_release(&child);
    else
        *APPEND(folder->children, folder->count) = child;
}

static void list_folder(const struct tree *tree, struct node *folder, struct allowance *allowance)
{
    struct strlist names = {0};
    struct error unreadable;

    folder->opened = true;
    if (dir_list(folder->path, &names, &unreadable) < 0)
        folder->problem = xasprintf("cannot be read (%s)", strerror(errno));
    else if (allowance_take(allowance, names.count, 0, folder))
        for (size_t i = 0; i < names.count; i++)
            if (!name_is_ignored(names.items[i]))
                add_from_disk(tree, folder, names.items[i]);
    folder->is_repository = strlist_has(&names, ".git");
    strlist_release(&names);
}

int tree_open(struct tree *tree, struct node *node, struct allowance *allowance, struct error *err)
{
    if (node->opened)
        return 0;
    if (node->kind != NODE_ARCHIVE)
        list_folder(tree, node, allowance);
    else if (tree->unpack)
        return tree->unpack(tree, node, allowance, err);
    else
        replace_string(&node->problem, xstrdup("is an archive: unpack it, and hand in the files"));
    return 0;
}

bool tree_is_program(const struct tree *tree, const struct node *node)
{
    struct buf raw = {0};
    struct error unreadable;

    if (node->kind == NODE_FILE)
        (void)node_read(node, source_file_read_size(tree->wanted.limit), &raw, &unreadable);
    struct source_file file = source_file_decode(node->name, buf_bytes(&raw), tree->wanted.limit);
    bool found = source_has_main(buf_bytes(&file.text));
    source_file_release(&file);
    buf_release(&raw);
    return found;
}
