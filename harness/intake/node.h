/* One view of folders, archives and commits: a tree of nodes, opened as far as it is needed.
 *
 * Nothing is ever created under a name from an archive or a commit. The members that could be a
 * source are copied, end to end, into one scratch file called the spool. */
#ifndef INTAKE_NODE_H
#define INTAKE_NODE_H

#include <sys/types.h>

#include "base/buf.h"
#include "base/error.h"
#include "intake/choose/wanted.h"

enum node_kind { NODE_FILE, NODE_FOLDER, NODE_ARCHIVE, NODE_LINK, NODE_HARD_LINK, NODE_SPECIAL };

struct node {
    enum node_kind kind;
    char *name;
    char *path;        /* as the user would name it, through any archives */
    const char *spool; /* holds a member's `size` bytes at `offset`; NULL for what is on disk */
    off_t offset;
    size_t size;
    bool too_large; /* an inner archive that was not copied */

    /* For a folder or an archive that has been opened. */
    bool opened;
    bool is_repository;
    char *problem; /* why it has no children: "is damaged" */
    struct node *children;
    size_t count;
    char *own_spool;
};

/* What may still be listed and unpacked. */
struct allowance {
    size_t files, bytes;
    const struct allowance *whole; /* what it started as, for messages */
};

/* What all the nodes of one scan share. */
struct tree {
    struct wanted wanted;
    /* NULL in the students' build, which has no archive library. */
    int (*unpack)(struct tree *, struct node *, struct allowance *, struct error *);
    bool is_users_own; /* true for `check`, and false for a class */
    const char *scratch;
    char *skipped_folder; /* a real path, or NULL */
    size_t spools_made;
};

enum { LARGEST_INNER_ARCHIVE = 64 << 20, DEEPEST_FOLDER = 32 };

struct allowance allowance_for_student(void);
struct allowance allowance_for_class(void);
/* Takes from the allowance, or else sets the node's `problem` and returns false. */
bool allowance_take(struct allowance *allowance, size_t files, size_t bytes, struct node *node);

bool node_is_container(const struct node *node);
/* Appends at most `limit` bytes of a file. It fails as the user's error if a file on disk cannot
 * be read, and as the grader's if the spool cannot. */
int node_read(const struct node *node, size_t limit, struct buf *out, struct error *err);
/* Frees what opening it, or anything below it, took. It can be opened again. */
void node_close(struct node *node);
void node_release(struct node *node);

/* Collects the members of an archive or a commit, in any order, as the children of `root`. */
struct members {
    struct node *root;
    struct allowance *allowance;
    struct node *list; /* each `name` is a whole path for now */
    size_t count;
    int spool_fd;
    off_t spooled;
};

int members_start(struct members *members, struct tree *tree, struct node *root,
                  struct allowance *allowance, struct error *err);
/* `path` may be anything: ".." and a leading '/' are dropped. Returns how many of the member's
 * bytes to pass to members_store(), which is 0 for all that cannot hold a source. The member is
 * counted against the allowance, but its bytes are the caller's to count. */
size_t members_add(struct members *members, const struct tree *tree, const char *path,
                   enum node_kind kind, size_t size);
/* Adds to the contents of the latest member. */
int members_store(struct members *members, struct bytes data, struct error *err);
/* Gives `root` its children, unless it has a `problem` by now. Call it after any good start. */
void members_finish(struct members *members);

#endif
