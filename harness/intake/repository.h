/* A cloned repository as it was at the deadline. */
#ifndef INTAKE_REPOSITORY_H
#define INTAKE_REPOSITORY_H

#include <time.h>

#include "intake/node.h"

struct snapshot {
    char commit[64 + 1]; /* empty if there is none to use */
    char committed_at[sizeof "2026-03-02T09:15:07+01:00"];
    size_t later_commits;
};

/* Replaces the children of `clone`, a folder on disk, with the files of the last commit on the
 * checked-out branch that is not after `deadline`. If there is none, or the history cannot be
 * read, `clone` gets a `problem` instead. It fails if git cannot be run. */
int repository_rewind(struct tree *tree, struct node *clone, time_t deadline,
                      struct allowance *allowance, struct snapshot *snapshot, struct error *err);

#endif
