#include "intake/node.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "intake/choose/source_file.h"

enum { MEGABYTE = 1 << 20 };

struct allowance allowance_for_student(void)
{
    static const struct allowance limits = {100000, 256 * MEGABYTE, &limits};

    return limits;
}

struct allowance allowance_for_class(void)
{
    static const struct allowance limits = {250000, 4000UL * MEGABYTE, &limits};

    return limits;
}

bool allowance_take(struct allowance *allowance, size_t files, size_t bytes, struct node *node)
{
    if (files > allowance->files) {
        replace_printf(&node->problem, "goes past the limit of %zu files", allowance->whole->files);
        return false;
    }
    if (bytes > allowance->bytes) {
        replace_printf(&node->problem, "unpacks to more than the limit of %zu MB",
                       allowance->whole->bytes / MEGABYTE);
        return false;
    }
    allowance->files -= files;
    allowance->bytes -= bytes;
    return true;
}

bool node_is_container(const struct node *node)
{
    return node->kind == NODE_FOLDER || node->kind == NODE_ARCHIVE;
}

int node_read(const struct node *node, size_t limit, struct buf *out, struct error *err)
{
    size_t start = out->len, len = node->size < limit ? node->size : limit;

    if (!node->spool)
        return file_read_regular(node->path, limit, out, err) == 0 || out->len - start == limit
                   ? 0
                   : -1;

    int fd = open(node->spool, O_RDONLY | O_CLOEXEC), result = 0;
    if (fd >= 0 && pread(fd, buf_reserve(out, len), len, node->offset) == (ssize_t)len)
        buf_set_len(out, start + len);
    else
        result = fail_grader_errno(err, "cannot read the temporary copy of '%s'", node->path);
    if (fd >= 0)
        close(fd);
    return result;
}

static void release_children(struct node *node)
{
    for (size_t i = 0; i < node->count; i++)
        node_release(&node->children[i]);
    free(node->children);
    node->children = NULL;
    node->count = 0;
}

static void forget_contents(struct node *node)
{
    release_children(node);
    if (node->own_spool)
        unlink(node->own_spool);
    replace_string(&node->own_spool, NULL);
    replace_string(&node->problem, NULL);
    node->opened = false;
}

void node_close(struct node *node)
{
    /* A folder in an archive could not be listed again by itself. */
    if (node->kind == NODE_FOLDER && node->spool) {
        for (size_t i = 0; i < node->count; i++)
            node_close(&node->children[i]);
    } else {
        forget_contents(node);
    }
}

void node_release(struct node *node)
{
    forget_contents(node);
    free(node->name);
    free(node->path);
    *node = (struct node){0};
}

int members_start(struct members *members, struct tree *tree, struct node *root,
                  struct allowance *allowance, struct error *err)
{
    forget_contents(root);
    root->opened = true;
    root->own_spool = xasprintf("%s/spool-%zu", tree->scratch, tree->spools_made++);
    *members = (struct members){
        .root = root,
        .allowance = allowance,
        .spool_fd = open(root->own_spool, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)};
    return members->spool_fd < 0 ? fail_grader_errno(err, "cannot unpack '%s'", root->path) : 0;
}

/* Plain names joined by '/', with one more at the end of a folder's. An ignored name cuts the path
 * short, leaving the folder that holds it, so that a student who has nothing else is still seen. */
static void set_path(struct node *member, const char *path)
{
    struct buf clean = {0};

    while (*path) {
        char *name = xstrndup(path, strcspn(path, "/\\"));
        bool empty = name[strspn(name, ".")] == '\0', ignored = !empty && name_is_ignored(name);

        path += strlen(name);
        path += strspn(path, "/\\");
        if (!empty && !ignored)
            buf_printf(&clean, "%s/", name);
        member->is_repository = strcmp(name, ".git") == 0;
        free(name);
        if (ignored) {
            member->kind = NODE_FOLDER;
            break;
        }
    }
    if (clean.len && member->kind != NODE_FOLDER)
        buf_set_len(&clean, clean.len - 1);
    member->name = buf_detach(&clean);
}

size_t members_add(struct members *members, const struct tree *tree, const char *path,
                   enum node_kind kind, size_t size)
{
    struct node *member = APPEND(members->list, members->count);

    *member =
        (struct node){.kind = kind, .spool = members->root->own_spool, .offset = members->spooled};
    set_path(member, path);
    if (!allowance_take(members->allowance, 1, 0, members->root) || member->kind != NODE_FILE)
        return 0;
    enum file_role role = file_role(path_base(member->name), &tree->wanted);
    if (role == ROLE_ARCHIVE) {
        member->kind = NODE_ARCHIVE;
        member->too_large = size > LARGEST_INNER_ARCHIVE;
        return member->too_large ? 0 : LARGEST_INNER_ARCHIVE;
    }
    return role == ROLE_DOCUMENT || role == ROLE_NONE ? 0
                                                      : source_file_read_size(tree->wanted.limit);
}

int members_store(struct members *members, struct bytes data, struct error *err)
{
    if (fd_write_all(members->spool_fd, data) < 0)
        return fail_grader_errno(err, "cannot unpack '%s'", members->root->path);
    members->list[members->count - 1].size += data.len;
    members->spooled += (off_t)data.len;
    return 0;
}

static int by_path(const void *a, const void *b)
{
    const struct node *left = a, *right = b;
    int order = strcmp(left->name, right->name);

    return order ? order : (left->offset > right->offset) - (left->offset < right->offset);
}

static void add_child(struct node *parent, struct node child, struct bytes name)
{
    child.name = xstrndup(name.data, name.len);
    child.path = path_join(parent->path, child.name);
    child.opened = child.kind == NODE_FOLDER;
    *APPEND(parent->children, parent->count) = child;
}

/* Members come in order of path, so a folder that is already there is the last child. */
static void graft(const struct members *members, const struct node *member)
{
    struct node *parent = members->root;
    const char *rest = member->name, *slash;

    for (size_t depth = 0; (slash = strchr(rest, '/')); depth++, rest = slash + 1) {
        struct bytes name = {rest, (size_t)(slash - rest)};
        const struct node *last = parent->count ? &parent->children[parent->count - 1] : NULL;

        if (depth >= DEEPEST_FOLDER)
            continue; /* what lies deeper joins the deepest folder */
        if (!last || last->kind != NODE_FOLDER || !bytes_equal(bytes_of(last->name), name)) {
            /* A folder that is only implied by a path has not been counted yet. */
            if (slash[1] && !allowance_take(members->allowance, 1, 0, members->root))
                return;
            add_child(parent, (struct node){.kind = NODE_FOLDER, .spool = member->spool}, name);
        }
        parent = &parent->children[parent->count - 1];
    }
    parent->is_repository |= member->is_repository;
    if (*rest)
        add_child(parent, *member, bytes_of(rest));
}

void members_finish(struct members *members)
{
    if (members->count)
        qsort(members->list, members->count, sizeof *members->list, by_path);
    for (size_t i = 0; i < members->count; i++) {
        if (!members->root->problem)
            graft(members, &members->list[i]);
        free(members->list[i].name);
    }
    if (members->root->problem)
        release_children(members->root);
    free(members->list);
    close(members->spool_fd);
}
