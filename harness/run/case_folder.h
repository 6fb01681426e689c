/* The folder that a program runs in: filled before each case, and emptied after it. A student's
 * program has been in it, so no link there is ever followed. Failures set errno. */
#ifndef RUN_CASE_FOLDER_H
#define RUN_CASE_FOLDER_H

#include "model/files.h"
#include "sandbox/workspace.h"

struct case_folder {
    const struct workspace *workspace;
    char *path;
    int fd;
};

/* The caller closes `folder` even on failure. */
int case_folder_open(struct case_folder *folder, const struct workspace *workspace,
                     struct error *err);
void case_folder_close(struct case_folder *folder);

int case_folder_fill(const struct case_folder *folder, const struct files *files);
/* How many files and folders it holds; it stops counting once past `most`. */
size_t case_folder_count(const struct case_folder *folder, size_t most);
/* Adds each regular file that can be read and is within `largest` bytes. */
void case_folder_read(const struct case_folder *folder, size_t largest, struct files *files);

#endif
