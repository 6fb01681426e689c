/* Paths and their bytes: what a student handed in, a case's files, or a package. */
#ifndef MODEL_FILES_H
#define MODEL_FILES_H

#include "base/buf.h"
#include "base/file.h"

struct file {
    char *path; /* relative, with no ".." */
    struct buf contents;
};

/* `{0}` is empty. */
struct files {
    struct file *items; /* in strcmp order of path; no two share one */
    size_t count;
};

/* Adds or replaces a file, copying both arguments. The pointer lasts until the next call. */
struct file *files_put(struct files *files, const char *path, struct bytes contents);
void files_put_all(struct files *files, const struct files *more);
/* NULL if there is none. */
const struct file *files_find(const struct files *files, const char *path);
/* The only file, or else the first C file; or NULL. */
const struct file *files_first_source(const struct files *files);
/* "./sum" for sum.c: what a program made of these files is called. The caller frees it. */
char *program_name(const struct files *files);
bool files_equal(const struct files *a, const struct files *b);
size_t files_size(const struct files *files);
/* For one file, the SHA-256 of its bytes, as `sha256sum` gives it; for several, a hash of their
 * paths and bytes. The caller frees it. */
char *files_hash(const struct files *files);
/* Into `dir`, which is made if need be. */
int files_write(const struct files *files, const char *dir, mode_t mode, struct error *err);
void files_release(struct files *files);

#endif
