#include "run/case_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum { OPEN_SAFELY = O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, DEEPEST = 32 };

int case_folder_open(struct case_folder *folder, const struct workspace *workspace,
                     struct error *err)
{
    *folder = (struct case_folder){workspace, workspace_add_folder(workspace, err), -1};
    if (!folder->path)
        return -1;
    folder->fd = open(folder->path, O_DIRECTORY | OPEN_SAFELY);
    return folder->fd < 0 ? fail_grader_errno(err, "cannot open '%s'", folder->path) : 0;
}

void case_folder_close(struct case_folder *folder)
{
    if (!folder->path)
        return;
    if (folder->fd >= 0)
        close(folder->fd);
    tree_remove(folder->path);
    free(folder->path);
    *folder = (struct case_folder){0};
}

static int put_below(const struct case_folder *folder, int dir_fd, const char *path,
                     struct bytes contents)
{
    const char *slash = strchr(path, '/');
    char *name = xstrndup(path, strcspn(path, "/"));
    int fd = -1, result = -1;

    if (!slash)
        fd = openat(dir_fd, name, O_WRONLY | O_CREAT | O_EXCL | OPEN_SAFELY, 0600);
    else if (mkdirat(dir_fd, name, 0700) == 0 || errno == EEXIST)
        fd = openat(dir_fd, name, O_DIRECTORY | OPEN_SAFELY);
    if (fd >= 0 && workspace_hand_over(folder->workspace, fd) == 0)
        result = slash ? put_below(folder, fd, slash + 1, contents) : fd_write_all(fd, contents);
    if (fd >= 0)
        close(fd);
    free(name);
    return result;
}

int case_folder_fill(const struct case_folder *folder, const struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (put_below(folder, folder->fd, files->items[i].path,
                      buf_bytes(&files->items[i].contents)) < 0)
            return -1;
    return 0;
}

struct walk {
    size_t count, most;
    struct files *files; /* NULL only to count */
    size_t largest;
};

static void read_file(const struct walk *walk, int fd, const char *path)
{
    struct buf contents = {0};
    struct stat info;

    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode) &&
        fd_read_all(fd, walk->largest, &contents) == 0)
        files_put(walk->files, path, buf_bytes(&contents));
    buf_release(&contents);
}

static void walk_below(struct walk *walk, int parent_fd, const char *name, const char *path,
                       int depth)
{
    int fd = depth < DEEPEST ? openat(parent_fd, name, OPEN_SAFELY) : -1;
    DIR *dir = fd < 0 ? NULL : fdopendir(fd);

    if (!dir && fd >= 0 && walk->files)
        read_file(walk, fd, path);
    for (const struct dirent *entry; dir && walk->count <= walk->most && (entry = readdir(dir));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        walk->count++;
        if (!walk->files && entry->d_type == DT_REG)
            continue;
        char *below = path_join(path, entry->d_name);
        walk_below(walk, fd, entry->d_name, below, depth + 1);
        free(below);
    }
    if (dir)
        closedir(dir);
    else if (fd >= 0)
        close(fd);
}

/* Nearly always so, and asked after every case. */
static bool is_empty(const struct case_folder *folder)
{
    enum { DOT_ENTRY_BYTES = 24 };
    char entries[2 * DOT_ENTRY_BYTES + sizeof(struct dirent64)];

    return lseek(folder->fd, 0, SEEK_SET) == 0 &&
           getdents64(folder->fd, entries, sizeof entries) == 2 * DOT_ENTRY_BYTES;
}

size_t case_folder_count(const struct case_folder *folder, size_t most)
{
    struct walk walk = {.most = most};

    if (!is_empty(folder))
        walk_below(&walk, folder->fd, ".", "", 0);
    return walk.count;
}

void case_folder_read(const struct case_folder *folder, size_t largest, struct files *files)
{
    walk_below(&(struct walk){0, SIZE_MAX, files, largest}, folder->fd, ".", "", 0);
}
