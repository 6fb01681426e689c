#include "sandbox/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/file.h"
#include "base/processes/scratch.h"

int workspace_hand_over(const struct workspace *workspace, int fd)
{
    enum user_change user = workspace->sandbox->host.user;

    return user == USER_UNCHANGED ? 0 : fchown(fd, host_user_id(user), host_user_id(user));
}

char *workspace_add_folder(const struct workspace *workspace, struct error *err)
{
    char *path = path_join(workspace->root, "XXXXXX");
    int fd = mkdtemp(path) ? open(path, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
    bool made = fd >= 0 && workspace_hand_over(workspace, fd) == 0;

    if (fd >= 0)
        close(fd);
    if (made)
        return path;
    scratch_halt_if_interrupted();
    (void)fail_grader_errno(err, "cannot create a temporary folder in '%s'", workspace->root);
    free(path);
    return NULL;
}

int workspace_open(struct workspace *workspace, const struct sandbox *sandbox, struct error *err)
{
    *workspace = (struct workspace){.sandbox = sandbox, .root = scratch_create(err)};
    if (!workspace->root)
        return -1;
    if (sandbox->host.user != USER_UNCHANGED && chmod(workspace->root, 0711) < 0)
        return fail_grader_errno(err, "cannot open up the temporary folder '%s'", workspace->root);
    workspace->build_dir = workspace_add_folder(workspace, err);
    return workspace->build_dir ? 0 : -1;
}

void workspace_close(struct workspace *workspace)
{
    scratch_remove(workspace->root);
    free(workspace->build_dir);
    *workspace = (struct workspace){0};
}

int workspace_put(const struct workspace *workspace, const char *name, struct bytes contents,
                  struct error *err)
{
    char *path = path_join(workspace->build_dir, name);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600), result = 0;

    if (fd < 0 || fd_write_all(fd, contents) < 0 || workspace_hand_over(workspace, fd) < 0) {
        scratch_halt_if_interrupted();
        result = fail_grader_errno(err, "cannot write the temporary file '%s'", path);
    }
    if (fd >= 0)
        close(fd);
    free(path);
    return result;
}

int workspace_check_space(const struct workspace *workspace, struct error *err)
{
    enum { ENOUGH_BYTES = 8 << 20, ENOUGH_FILES = 16 };
    struct statvfs disk;

    /* A file system with no fixed size reports totals of 0. */
    if (statvfs(workspace->root, &disk) < 0 ||
        ((disk.f_blocks == 0 || disk.f_bavail * disk.f_frsize >= ENOUGH_BYTES) &&
         (disk.f_files == 0 || disk.f_favail >= ENOUGH_FILES)))
        return 0;
    errno = ENOSPC;
    return fail_grader_errno(err, "cannot work in '%s'", workspace->root);
}
