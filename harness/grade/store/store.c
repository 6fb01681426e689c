#include "grade/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/rng.h"
#include "base/text.h"

#define ID_FILE STORE_FOLDER "/id"

enum { PRIVATE_FOLDER = 0700, ID_DIGITS = 8 };

bool store_exists(const char *dir)
{
    char *path = path_join(dir, STORE_FOLDER);
    bool exists = dir_exists(path);

    free(path);
    return exists;
}

/* Whether a folder that holds this still counts as empty. */
static bool may_come_first(const char *name)
{
    static const char *const names[] = {ADJUSTMENTS_FILE, EXTENSIONS_FILE, HAND_MARKS_FOLDER,
                                        NOTES_FOLDER,     ALIASES_FILE,    REPAIRS_FOLDER,
                                        ".DS_Store",      ".gitkeep",      "lost+found"};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

int store_check(const char *dir, struct error *err)
{
    struct strlist names = {0};
    struct stat info;

    if (stat(dir, &info) < 0)
        return errno == ENOENT ? 0 : fail_input_errno(err, "cannot use the folder '%s'", dir);
    if (!S_ISDIR(info.st_mode))
        return fail_input(err, "'%s' is a file; --out takes a folder", dir);

    int result = dir_list(dir, &names, err);
    bool ours = strlist_has(&names, STORE_FOLDER);
    for (size_t i = 0; result == 0 && !ours && i < names.count; i++)
        if (!may_come_first(names.items[i]))
            result = fail_input(err,
                                "'%s' holds other things, such as '%s'; give --out a new or empty "
                                "folder, or one that `cgrade grade` made",
                                dir, names.items[i]);
    strlist_release(&names);
    return result;
}

static int create(const char *dir, struct error *err)
{
    if (store_check(dir, err) < 0 || dir_create(dir, err) < 0)
        return -1;
    /* This fails in a folder that is shared with us but not ours, such as a container's volume.
     * Each file is private as well, so the marks are still safe there. */
    (void)chmod(dir, PRIVATE_FOLDER);

    char *path = path_join(dir, STORE_FOLDER);
    int result = mkdir(path, PRIVATE_FOLDER) == 0 || errno == EEXIST
                     ? 0
                     : fail_grader_errno(err, "cannot create the folder '%s'", path);
    free(path);
    return result;
}

/* Unlike flock(), this kind of lock is not inherited, so no child can hold it past our end. */
static int take_lock(int fd, const char *dir, struct error *err)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

    if (fcntl(fd, F_SETLK, &lock) == 0)
        return 0;
    if (errno != EACCES && errno != EAGAIN)
        return fail_grader_errno(err, "cannot lock '%s'", dir);
    return fail_input(err,
                      "'%s' is in use by another `cgrade grade`; wait for it to end, or give "
                      "--out another folder",
                      dir);
}

int store_lock(const char *dir, struct error *err)
{
    if (!store_exists(dir) && create(dir, err) < 0)
        return -1;

    char *path = path_join(dir, STORE_FOLDER "/lock");
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE_FILE);
    if (fd < 0) {
        (void)fail_grader_errno(err, "cannot write '%s'", path);
    } else if (take_lock(fd, dir, err) < 0) {
        close(fd);
        fd = -1;
    }
    free(path);
    return fd;
}

char *store_read_id(const char *dir)
{
    char *path = path_join(dir, ID_FILE);
    struct buf text = {0};
    struct error absent;
    bool has_id = file_read_regular(path, ID_DIGITS, &text, &absent) == 0 && text.len == ID_DIGITS;
    char *id = has_id ? text_printable(buf_bytes(&text)) : NULL;

    buf_release(&text);
    free(path);
    return id;
}

int store_make_id(const char *dir, char **id, struct error *err)
{
    if (*id)
        return 0;
    *id = xasprintf("%0*x", ID_DIGITS, (uint32_t)rng_secret());
    return store_write(dir, ID_FILE, bytes_of(*id), err);
}

static char *name_in(enum store_section section, struct key key)
{
    static const char *const folders[] = {
        [STORE_SOURCES] = "sources",
        [STORE_JUDGEMENTS] = "verdicts",
        [STORE_ASSIGNMENTS] = "assignments",
    };

    return xasprintf(STORE_FOLDER "/%s/%s", folders[section], key.hex);
}

char *store_path(const char *dir, enum store_section section, struct key key)
{
    char *name = name_in(section, key), *path = path_join(dir, name);

    free(name);
    return path;
}

int store_put(const char *dir, enum store_section section, struct key key, struct bytes data,
              struct error *err)
{
    char *name = name_in(section, key);
    int result = store_write(dir, name, data, err);

    free(name);
    return result;
}

int store_get(const char *dir, enum store_section section, struct key key, struct buf *out,
              struct error *err)
{
    char *path = store_path(dir, section, key);
    int result = file_read_regular(path, SIZE_MAX, out, err);

    free(path);
    return result;
}

int store_write(const char *dir, const char *name, struct bytes data, struct error *err)
{
    char *path = path_join(dir, name);
    int result = file_update(path, data, PRIVATE_FILE, err);

    free(path);
    return result;
}
