/* The temporary folders of one submission, which belong to the user that its processes run as. */
#ifndef SANDBOX_WORKSPACE_H
#define SANDBOX_WORKSPACE_H

#include "sandbox/sandbox.h"

struct workspace {
    const struct sandbox *sandbox;
    char *root;
    char *build_dir; /* sources, objects and programs; only tools can write there */
};

/* The caller closes `workspace` even on failure. */
int workspace_open(struct workspace *workspace, const struct sandbox *sandbox, struct error *err);
void workspace_close(struct workspace *workspace);

/* A new folder for a program to run in. The caller frees the path. NULL on failure. */
char *workspace_add_folder(const struct workspace *workspace, struct error *err);
/* Gives an open file or folder to the user that programs run as. Fails with errno set. */
int workspace_hand_over(const struct workspace *workspace, int fd);
/* Writes a new file in `build_dir`. */
int workspace_put(const struct workspace *workspace, const char *name, struct bytes contents,
                  struct error *err);
/* Fails if the disk is so full that a tool's failure could be due to that. */
int workspace_check_space(const struct workspace *workspace, struct error *err);

#endif
