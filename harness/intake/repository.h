/* Reading the history of a student's clone. Nothing in its hooks or configuration is run. */
#ifndef INTAKE_REPOSITORY_H
#define INTAKE_REPOSITORY_H

#include <time.h>

#include "intake/node.h"

struct commit {
    char hash[64 + 1];
    time_t made, written; /* a rebase or an amendment changes only the first */
    char time[sizeof "2026-03-02T09:15:07+01:00"];
};

/* `{0}` is empty. The caller frees `items`. */
struct commits {
    struct commit *items;
    size_t count;
};

/* The calls below fail only as the grader. Once there is a `problem`, they find nothing. */
struct repository {
    struct tree *tree;
    const char *path;
    char *problem; /* why its history cannot be read: "keeps its history outside ..." */
    bool is_shallow, lacks_git;
    char *theirs, *ours; /* the two .git folders */
    struct strlist environment;
};

/* `path` is a folder on disk. The caller closes `repository` even on failure. */
int repository_open(struct repository *repository, struct tree *tree, const char *path,
                    struct error *err);
void repository_close(struct repository *repository);

/* Adds the last commit by `time` on each branch and each side of a merge, the oldest first. */
int repository_last_commits(struct repository *repository, time_t time, struct commits *found,
                            struct error *err);
/* Adds the commits that change any of `paths`, the newest first: those that `commit` got its files
 * from, or with NULL those of every branch. Paths start with the repository's own. */
int repository_changes(struct repository *repository, const struct commit *commit,
                       const struct strlist *paths, struct commits *found, struct error *err);
/* Adds the paths that the files at `paths` had before they were moved or renamed. */
int repository_add_former_paths(struct repository *repository, struct strlist *paths,
                                struct error *err);
/* Gives `folder` the commit's files as its children, or a `problem`. */
int repository_check_out(struct repository *repository, const struct commit *commit,
                         struct node *folder, struct error *err);

#endif
