#include "base/written.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/hash.h"

#define HASH_ATTRIBUTE "user.cgrade.sha256"

enum { HASH_LENGTH = 64, LARGEST_SINGLE_FILE = 1 << 30 };

static int refuse_unless_ours(const char *path, enum written_state state, struct error *err)
{
    if (state == WRITTEN_ABSENT || state == WRITTEN_OURS)
        return 0;
    return fail_input(err, "'%s' %s, so it was left alone; move it away, or write somewhere else",
                      path,
                      state == WRITTEN_EDITED ? "was changed after cgrade wrote it"
                                              : "exists already, and is not known to be cgrade's");
}

void written_add_line(struct buf *list, const char *name, const char *hash)
{
    buf_printf(list, "%s  %s\n", hash, name);
}

void written_note(struct written *folder, const char *name, const char *hash)
{
    if (!json_object_get(folder->hashes, name))
        json_object_set_new_nocheck(folder->hashes, name, json_object());
    json_object_set_new_nocheck(json_object_get(folder->hashes, name), hash, json_true());
}

/* Anyone may have edited the list, so it must not lead out of the folder. */
static void read_line(struct written *folder, struct bytes line)
{
    struct bytes rest =
        bytes_slice(line, HASH_LENGTH, line.len - HASH_LENGTH - bytes_end_with(line, "\r"));

    if (!bytes_start_with(rest, "  "))
        return;
    char *hash = xstrndup(line.data, HASH_LENGTH), *name = xstrndup(rest.data + 2, rest.len - 2);
    if (*name && !bytes_start_with(bytes_of(name), "../") && !strstr(name, "/../"))
        written_note(folder, name, hash);
    free(name);
    free(hash);
}

void written_note_list(struct written *folder, struct bytes list)
{
    for (struct bytes line; bytes_next_line(&list, &line);)
        read_line(folder, line);
}

void written_open(struct written *folder, const char *dir, const char *list_name, mode_t mode)
{
    struct buf list = {0};
    struct error absent;

    *folder = (struct written){.dir = xstrdup(dir), .mode = mode, .hashes = json_object()};
    if (!list_name)
        return;
    folder->list_path = path_join(dir, list_name);
    folder->has_list = file_read_regular(folder->list_path, SIZE_MAX, &list, &absent) == 0;
    written_note_list(folder, buf_bytes(&list));
    buf_release(&list);
}

void written_names(const struct written *folder, struct strlist *names)
{
    const char *name;
    json_t *hashes;

    json_object_foreach(folder->hashes, name, hashes) strlist_add(names, name);
    strlist_sort(names);
}

static int save_list(const struct written *folder, struct error *err)
{
    struct strlist names = {0};
    struct buf list = {0};
    const char *hash;
    json_t *unused;

    written_names(folder, &names);
    for (size_t i = 0; i < names.count; i++)
        json_object_foreach(json_object_get(folder->hashes, names.items[i]), hash, unused)
            written_add_line(&list, names.items[i], hash);
    int result = file_update(folder->list_path, buf_bytes(&list), folder->mode, err);
    buf_release(&list);
    strlist_release(&names);
    return result;
}

int written_close(struct written *folder, int result, struct error *err)
{
    if (folder->journal) {
        fclose(folder->journal);
        result = result == 0 ? save_list(folder, err) : result;
    }
    json_decref(folder->hashes);
    free(folder->list_path);
    free(folder->dir);
    *folder = (struct written){0};
    return result;
}

/* What is at `name`, or in place of one of its folders. 0 for nothing. */
static mode_t type_at(const struct written *folder, const char *name)
{
    for (size_t len = strcspn(name, "/");; len += 1 + strcspn(name + len + 1, "/")) {
        char *part = xstrndup(name, len), *path = path_join(folder->dir, part);
        struct stat info;
        bool exists = lstat(path, &info) == 0;

        free(path);
        free(part);
        if (!exists)
            return 0;
        if (!name[len])
            return info.st_mode & S_IFMT;
        if (!S_ISDIR(info.st_mode))
            return S_IFLNK;
    }
}

void written_adopt(struct written *folder, const char *name)
{
    char *path = path_join(folder->dir, name);
    mode_t type = type_at(folder, name);
    char *hash = type == S_IFREG ? hash_of_file(path) : NULL;
    struct strlist names = {0};
    struct error unreadable;

    if (hash)
        written_note(folder, name, hash);
    if (type == S_IFDIR)
        dir_list(path, &names, &unreadable);
    for (size_t i = 0; i < names.count; i++) {
        replace_string(&path, path_join(name, names.items[i]));
        written_adopt(folder, path);
    }
    strlist_release(&names);
    free(hash);
    free(path);
}

static bool is_listed(const struct written *folder, const char *name, char *owned_hash)
{
    bool listed = owned_hash && json_object_get(json_object_get(folder->hashes, name), owned_hash);

    free(owned_hash);
    return listed;
}

bool written_as(const struct written *folder, const char *name, struct bytes data)
{
    return is_listed(folder, name, hash_hex(data));
}

bool written_holds(const struct written *folder, const char *name, struct bytes data)
{
    char *path = path_join(folder->dir, name);
    bool holds = file_holds(path, data);

    free(path);
    return holds;
}

static bool is_listed_but_for_line_ends(const struct written *folder, const char *name,
                                        const char *path)
{
    struct buf raw = {0}, text = {0};
    struct error unreadable;
    bool is_read = file_read_regular(path, LARGEST_SINGLE_FILE, &raw, &unreadable) == 0;

    for (size_t i = 0; i < raw.len; i++)
        if (raw.data[i] != '\r' || raw.data[i + 1] != '\n')
            buf_add_char(&text, raw.data[i]);
    bool listed = is_read && written_as(folder, name, buf_bytes(&text));
    buf_release(&text);
    buf_release(&raw);
    return listed;
}

enum written_state written_state(const struct written *folder, const char *name)
{
    mode_t type = type_at(folder, name);

    if (!type)
        return WRITTEN_ABSENT;
    if (type != S_IFREG || !json_object_get(folder->hashes, name))
        return WRITTEN_FOREIGN;

    char *path = path_join(folder->dir, name);
    bool is_ours = is_listed(folder, name, hash_of_file(path)) ||
                   is_listed_but_for_line_ends(folder, name, path);
    free(path);
    return is_ours ? WRITTEN_OURS : WRITTEN_EDITED;
}

int written_check(const struct written *folder, const char *name, struct error *err)
{
    char *path = path_join(folder->dir, name);
    int result = refuse_unless_ours(path, written_state(folder, name), err);

    free(path);
    return result;
}

/* The list is saved whole first, since it may lack what was adopted, or end in half a line. */
static int start_journal(struct written *folder, struct error *err)
{
    if (folder->journal || !folder->list_path)
        return 0;
    if (save_list(folder, err) < 0)
        return -1;
    folder->journal = fopen(folder->list_path, "ae");
    return folder->journal ? 0 : fail_grader_errno(err, "cannot write '%s'", folder->list_path);
}

static int add_to_journal(struct written *folder, const char *name, const char *hash,
                          struct error *err)
{
    struct buf line = {0};
    int result = start_journal(folder, err);

    written_add_line(&line, name, hash);
    if (result == 0 && folder->journal &&
        fd_write_all(fileno(folder->journal), buf_bytes(&line)) < 0)
        result = fail_grader_errno(err, "cannot write '%s'", folder->list_path);
    buf_release(&line);
    return result;
}

int written_commit(struct written *folder, const char *name, struct pending_file *file,
                   struct error *err)
{
    char *self = xasprintf("/proc/self/fd/%d", fileno(file->stream));
    char *hash = fflush(file->stream) == 0 ? hash_of_file(self) : NULL;
    int result = hash ? written_check(folder, name, err)
                      : fail_grader_errno(err, "cannot write '%s'", file->path);

    if (result == 0)
        result = add_to_journal(folder, name, hash, err) < 0 ? -1 : pending_file_commit(file, err);
    if (result == 0) {
        json_object_del(folder->hashes, name);
        written_note(folder, name, hash);
    }
    pending_file_abandon(file);
    free(hash);
    free(self);
    return result;
}

int written_put(struct written *folder, const char *name, struct bytes data, mode_t mode,
                struct error *err)
{
    struct pending_file file;

    /* What was adopted must be listed now, or a later edit would be adopted in its turn. */
    if (written_holds(folder, name, data))
        return start_journal(folder, err);

    char *path = path_join(folder->dir, name);
    int result = pending_file_open(&file, path, mode, err);
    free(path);
    if (result == 0 && data.len)
        fwrite(data.data, 1, data.len, file.stream);
    return result < 0 ? -1 : written_commit(folder, name, &file, err);
}

int written_remove(struct written *folder, const char *name, struct error *err)
{
    if (written_check(folder, name, err) < 0 || start_journal(folder, err) < 0)
        return -1;

    char *path = path_join(folder->dir, name);
    char *below = path + strlen(path) - strlen(name);
    int result = unlink(path) == 0 || errno == ENOENT
                     ? 0
                     : fail_grader_errno(err, "cannot remove '%s'", path);
    if (result == 0)
        json_object_del(folder->hashes, name);
    for (char *slash; (slash = strrchr(below, '/')); rmdir(path))
        *slash = '\0';
    free(path);
    return result;
}

static enum written_state state_of_file(const char *path, looks_ours_test *looks_ours)
{
    char noted[HASH_LENGTH + 1] = {0};
    struct buf contents = {0};
    struct error unreadable;
    struct stat info;

    if (stat(path, &info) < 0 || S_ISFIFO(info.st_mode) || S_ISCHR(info.st_mode))
        return WRITTEN_ABSENT;
    if (!S_ISREG(info.st_mode))
        return WRITTEN_FOREIGN;
    if (info.st_size == 0)
        return WRITTEN_ABSENT;

    enum written_state state = WRITTEN_FOREIGN;
    bool is_noted = getxattr(path, HASH_ATTRIBUTE, noted, HASH_LENGTH) > 0;
    bool can_be_noted = is_noted || errno != ENOTSUP;
    if (is_noted) {
        char *hash = hash_of_file(path);

        state = hash && strcmp(hash, noted) == 0 ? WRITTEN_OURS : WRITTEN_EDITED;
        free(hash);
    } else if (file_read(path, LARGEST_SINGLE_FILE, &contents, &unreadable) == 0 &&
               looks_ours(buf_bytes(&contents), can_be_noted)) {
        state = WRITTEN_OURS;
    }
    buf_release(&contents);
    return state;
}

/* A rename would put a file in place of the link or the device. */
static int write_through(const char *path, struct bytes data, struct error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    int result = fd >= 0 && fd_write_all(fd, data) == 0
                     ? 0
                     : fail_grader_errno(err, "cannot write '%s'", path);

    if (fd >= 0)
        close(fd);
    return result;
}

int written_file(const char *path, struct bytes data, looks_ours_test *looks_ours,
                 struct error *err)
{
    struct stat info;
    bool is_plain = lstat(path, &info) < 0 || S_ISREG(info.st_mode);

    if ((!file_holds(path, data) &&
         refuse_unless_ours(path, state_of_file(path, looks_ours), err) < 0) ||
        (is_plain ? file_write(path, data, 0666, err) : write_through(path, data, err)) < 0)
        return -1;

    char *hash = hash_hex(data);
    (void)setxattr(path, HASH_ATTRIBUTE, hash, HASH_LENGTH, 0);
    free(hash);
    return 0;
}
