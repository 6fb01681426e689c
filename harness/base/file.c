#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int fd_read_all(int fd, size_t limit, struct buf *out)
{
    size_t start = out->len;

    for (size_t chunk = 512;; chunk += chunk < 65536 ? chunk : 0) {
        ssize_t got = read(fd, buf_reserve(out, chunk), chunk);

        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return (int)got;
        buf_set_len(out, out->len + (size_t)got);
        if (out->len - start > limit) {
            buf_set_len(out, start + limit);
            errno = EFBIG;
            return -1;
        }
    }
}

int fd_write_all(int fd, struct bytes data)
{
    while (data.len) {
        ssize_t wrote = write(fd, data.data, data.len);

        if (wrote < 0 && errno != EINTR)
            return -1;
        if (wrote > 0)
            data = bytes_slice(data, (size_t)wrote, data.len);
    }
    return 0;
}

static int read_and_close(int fd, const char *path, size_t limit, struct buf *out,
                          struct error *err)
{
    int result = fd < 0 ? -1 : fd_read_all(fd, limit, out);
    int code = errno;

    if (fd >= 0)
        close(fd);
    errno = code;
    if (result < 0 && code == EFBIG)
        return fail_input(err, "'%s' is larger than the limit of %zu KB", path, limit / 1024);
    return result < 0 ? fail_input_errno(err, "cannot read '%s'", path) : 0;
}

int file_read(const char *path, size_t limit, struct buf *out, struct error *err)
{
    return read_and_close(open(path, O_RDONLY | O_CLOEXEC), path, limit, out, err);
}

int file_read_regular(const char *path, size_t limit, struct buf *out, struct error *err)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    struct stat info;

    if (fd < 0 && errno == ELOOP)
        return fail_input(err, "'%s' is a link, not a file", path);
    if (fd >= 0 && (fstat(fd, &info) < 0 || !S_ISREG(info.st_mode))) {
        close(fd);
        errno = EINVAL;
        return fail_input(err, "'%s' is not a regular file", path);
    }
    return read_and_close(fd, path, limit, out, err);
}

bool file_holds(const char *path, struct bytes data)
{
    struct buf old = {0};
    struct error unreadable;
    bool same = file_read_regular(path, data.len, &old, &unreadable) == 0 &&
                bytes_equal(buf_bytes(&old), data);

    buf_release(&old);
    return same;
}

static void pending_file_release(struct pending_file *file)
{
    free(file->path);
    free(file->temporary);
    *file = (struct pending_file){0};
}

int pending_file_open(struct pending_file *file, const char *path, mode_t mode, struct error *err)
{
    char *dir = xstrndup(path, (size_t)(path_base(path) - path));
    int fd = -1;

    *file = (struct pending_file){.path = xstrdup(path)};
    if (*dir && dir_create(dir, err) < 0)
        goto out;
    /* The file has no name until it is whole, so that even a kill leaves nothing behind. */
    file->temporary = xasprintf("%s.cgrade-%d.partial", dir, (int)gettid());
    fd = open(*dir ? dir : ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (fd < 0) {
        replace_printf(&file->temporary, "%s.cgrade-partial", path);
        unlink(file->temporary);
        fd = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    if (fd < 0 || !(file->stream = fdopen(fd, "w")))
        (void)fail_grader_errno(err, "cannot write '%s'", path);
out:
    free(dir);
    if (file->stream)
        return 0;
    if (fd >= 0)
        close(fd);
    pending_file_release(file);
    return -1;
}

static int give_name(int fd, const char *name)
{
    struct stat info;
    char self[32];

    if (fstat(fd, &info) == 0 && info.st_nlink > 0)
        return 0;
    snprintf(self, sizeof self, "/proc/self/fd/%d", fd);
    unlink(name);
    return linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
}

int pending_file_commit(struct pending_file *file, struct error *err)
{
    if (fflush(file->stream) != 0 || ferror(file->stream) ||
        give_name(fileno(file->stream), file->temporary) < 0 ||
        rename(file->temporary, file->path) < 0) {
        (void)fail_grader_errno(err, "cannot write '%s'", file->path);
        pending_file_abandon(file);
        return -1;
    }
    fclose(file->stream);
    pending_file_release(file);
    return 0;
}

void pending_file_abandon(struct pending_file *file)
{
    if (!file->stream)
        return;
    fclose(file->stream);
    unlink(file->temporary);
    pending_file_release(file);
}

int file_write(const char *path, struct bytes data, mode_t mode, struct error *err)
{
    struct pending_file file;

    if (pending_file_open(&file, path, mode, err) < 0)
        return -1;
    if (data.len)
        fwrite(data.data, 1, data.len, file.stream);
    return pending_file_commit(&file, err);
}

int file_update(const char *path, struct bytes data, mode_t mode, struct error *err)
{
    return file_holds(path, data) ? 0 : file_write(path, data, mode, err);
}

bool dir_exists(const char *path)
{
    struct stat info;

    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool path_exists(const char *path)
{
    struct stat info;

    return lstat(path, &info) == 0;
}

int dir_create(const char *path, struct error *err)
{
    if (dir_exists(path))
        return 0;
    for (size_t len = 1; len <= strlen(path); len++) {
        if (path[len] != '/' && path[len] != '\0')
            continue;
        char *part = xstrndup(path, len);
        bool made =
            dir_exists(part) || mkdir(part, 0777) == 0 || (errno == EEXIST && dir_exists(part));
        if (!made)
            (void)fail_grader_errno(err, "cannot create the folder '%s'", part);
        free(part);
        if (!made)
            return -1;
    }
    return 0;
}

static bool is_dot(const char *name)
{
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

int dir_list(const char *path, struct strlist *names, struct error *err)
{
    DIR *dir = opendir(path);

    if (!dir)
        return fail_input_errno(err, "cannot read the folder '%s'", path);
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (!is_dot(entry->d_name))
            strlist_add(names, entry->d_name);
    closedir(dir);
    strlist_sort(names);
    return 0;
}

static int remove_at(int parent_fd, const char *name)
{
    if (unlinkat(parent_fd, name, 0) == 0 || errno == ENOENT)
        return 0;
    if (errno != EISDIR)
        return -1;
    /* The folder's maker may have taken away our right to enter it. */
    fchmodat(parent_fd, name, 0700, AT_SYMLINK_NOFOLLOW);
    int fd = openat(parent_fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0)
        return -1;
    int result = dir_empty(fd);
    close(fd);
    return result < 0 ? -1 : unlinkat(parent_fd, name, AT_REMOVEDIR);
}

int dir_empty(int dir_fd)
{
    int fd = openat(dir_fd, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *dir = fd < 0 ? NULL : fdopendir(fd);
    int result = 0;

    if (!dir)
        return -1;
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (!is_dot(entry->d_name) && remove_at(dir_fd, entry->d_name) < 0)
            result = -1;
    closedir(dir);
    return result;
}

int tree_remove(const char *path)
{
    return remove_at(AT_FDCWD, path);
}

char *path_join(const char *dir, const char *name)
{
    return xasprintf("%s%s%s", dir, !*dir || bytes_end_with(bytes_of(dir), "/") ? "" : "/", name);
}

bool path_is_below(const char *path, const char *dir)
{
    return bytes_start_with(bytes_of(path), dir) && path[strlen(dir)] == '/';
}

bool path_is_within(const char *path, const char *dir)
{
    char *start = xstrdup(path), *top = realpath(dir, NULL), *whole;

    while (!(whole = realpath(*start ? start : ".", NULL)) && *start) {
        char *slash = strrchr(start, '/');

        *(slash && slash[1] ? slash + 1 : slash ? slash : start) = '\0';
    }
    bool within = top && whole && (strcmp(whole, top) == 0 || path_is_below(whole, top));
    free(whole);
    free(top);
    free(start);
    return within;
}

bool path_is_c(const char *path)
{
    return bytes_end_with(bytes_of(path), ".c");
}

const char *path_without_dot(const char *path)
{
    return path + (bytes_start_with(bytes_of(path), "./") ? strlen("./") : 0);
}

size_t path_shared_len(const char *one, const char *other)
{
    size_t shared = 0;

    for (size_t i = 0; one[i] && one[i] == other[i]; i++)
        shared = one[i] == '/' ? i + 1 : shared;
    return shared;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}
