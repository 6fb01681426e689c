/* Files and folders. A failed read is the user's error; a failed write is the grader's. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"
#include "base/strlist.h"

/* Appends a file's contents. Past `limit` bytes it stops and fails with errno set to EFBIG.
 * It follows links and waits on pipes, so it is for paths that the user named. */
int file_read(const char *path, size_t limit, struct buf *out, struct error *err);
/* The same for a path that a student may have made: only a regular file, never a link. */
int file_read_regular(const char *path, size_t limit, struct buf *out, struct error *err);
/* Whether `path` is a regular file with just these contents. */
bool file_holds(const char *path, struct bytes data);
/* Appends what is left in `fd`. Fails with errno set, to EFBIG past `limit` bytes. */
int fd_read_all(int fd, size_t limit, struct buf *out);
int fd_write_all(int fd, struct bytes data);

/* Replaces `path` whole or not at all, creating its folders. `mode` is cut by the umask.
 * Where people keep files, use base/written.h. */
int file_write(const char *path, struct bytes data, mode_t mode, struct error *err);
/* The same, unless it holds `data` already. */
int file_update(const char *path, struct bytes data, mode_t mode, struct error *err);

/* The same for contents too large to hold: write to `stream`, then commit or abandon. */
struct pending_file {
    FILE *stream;
    char *path, *temporary;
};
int pending_file_open(struct pending_file *file, const char *path, mode_t mode, struct error *err);
int pending_file_commit(struct pending_file *file, struct error *err);
/* Does nothing after a commit or a failed open. */
void pending_file_abandon(struct pending_file *file);

/* Like `mkdir -p`. */
int dir_create(const char *path, struct error *err);
/* Appends the names in a folder, without "." and "..", and sorts the list. */
int dir_list(const char *path, struct strlist *names, struct error *err);
bool dir_exists(const char *path);
/* A link counts, even if it leads nowhere. */
bool path_exists(const char *path);
/* Removes what the open folder holds, following no link. Fails with errno set. */
int dir_empty(int dir_fd);
/* Like `rm -rf`. Fails with errno set. */
int tree_remove(const char *path);

/* The caller frees the result. */
char *path_join(const char *dir, const char *name);
/* Whether `path`, which need not exist yet, is `dir` or below it, once links are followed. */
bool path_is_within(const char *path, const char *dir);
/* By their spelling alone, and not `dir` itself. */
bool path_is_below(const char *path, const char *dir);
/* Without a "./" at its start. */
const char *path_without_dot(const char *path);
/* The length of the folders that both start with, up to a '/'. */
size_t path_shared_len(const char *one, const char *other);
/* What follows the last '/'. */
const char *path_base(const char *path);
/* It ends in ".c", with a small letter. */
bool path_is_c(const char *path);

#endif
