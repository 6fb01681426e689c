/* A cloned repository as it was at a deadline. */
#ifndef INTAKE_REPOSITORY_H
#define INTAKE_REPOSITORY_H

#include <time.h>

#include "intake/node.h"

struct commit {
    char hash[64 + 1]; /* empty if there is none to use */
    char time[sizeof "2026-03-02T09:15:07+01:00"];
    size_t later_count;
    time_t next_time; /* the earliest of those later ones */
};

/* Replaces the children of `clone`, a folder on disk, with the files of the last commit on the
 * checked-out branch that is not after `deadline`. If there is none, or the history cannot be
 * read, `clone` gets a `problem` instead. It fails if git cannot be run. */
int repository_rewind(struct tree *tree, struct node *clone, time_t deadline,
                      struct allowance *allowance, struct commit *found, struct error *err);

#endif
