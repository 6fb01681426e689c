#include "package/output.h"

#include <elf.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/formats/zip.h"
#include "base/hash.h"
#include "base/written.h"
#include "compile/patterns.h"
#include "package/gather.h"
#include "package/unlisted.h"

#define PACKAGE_LIST PACKAGE_GRADER "/written.sha256"

/* 2 January 1980: a zip holds no date before that year, in any time zone. */
enum { ZIP_TIME = 315619200 };

static bool is_executable(const struct file *file)
{
    struct bytes contents = buf_bytes(&file->contents);

    return bytes_start_with(contents, "#!") || bytes_start_with(contents, ELFMAG);
}

static int check_free(const struct files *files, const struct written *folder, struct error *err)
{
    for (size_t i = 0; i < files->count; i++)
        if (written_state(folder, files->items[i].path) != WRITTEN_ABSENT)
            return fail_input(err,
                              "'%s' holds a '%s' already, so nothing was written; give --update, "
                              "which keeps what you added or edited",
                              folder->dir, files->items[i].path);
    return 0;
}

/* An old one of these could show a case that has since been hidden, or give other marks. */
static bool must_be_current(const char *name)
{
    return patterns_match(PACKAGE_SAMPLES "/* */" PACKAGE_SAMPLES "/* " PACKAGE_GRADER
                                          "/assignment/* " PACKAGE_GRADER "/cgrade " PACKAGE_GRADER
                                          "/x86_64/* " PACKAGE_GRADER "/aarch64/*",
                          name);
}

struct kept {
    struct strlist all;
    struct strlist behind; /* those that the new package has otherwise, or lacks */
};

/* `fresh` is the new package's file of that name, or NULL. */
static int keep_if_theirs(const struct written *folder, const char *name, const struct file *fresh,
                          struct kept *kept, struct error *err)
{
    if (written_check(folder, name, err) == 0 ||
        (fresh && written_holds(folder, name, buf_bytes(&fresh->contents))))
        return 0;

    bool is_behind = !fresh || !written_as(folder, name, buf_bytes(&fresh->contents));
    if (is_behind && must_be_current(name))
        return fail_input(err, "the update must %s '%s', but %s", fresh ? "replace" : "remove",
                          name, err->message);
    strlist_add(&kept->all, name);
    if (is_behind && fresh)
        strlist_add(&kept->behind, name);
    return 0;
}

/* A folder that the package has no file in is named as a whole. */
static void find_added(const struct written *folder, const struct strlist *ours, const char *below,
                       struct strlist *added)
{
    char *path = path_join(folder->dir, below);
    struct strlist names = {0};
    struct error unreadable;

    dir_list(path, &names, &unreadable);
    for (size_t i = 0; i < names.count; i++) {
        char *name = path_join(below, names.items[i]), *inside = xasprintf("%s/", name);
        bool holds_ours = false;

        for (size_t k = 0; k < ours->count; k++)
            holds_ours |= bytes_start_with(bytes_of(ours->items[k]), inside);
        if (holds_ours)
            find_added(folder, ours, name, added);
        else if (!strlist_has(ours, name) && strcmp(name, ".git") != 0 &&
                 strcmp(name, PACKAGE_LIST) != 0)
            strlist_add(added, name);
        free(inside);
        free(name);
    }
    strlist_release(&names);
    free(path);
}

static void read_kept(const char *dir, const char *name, struct files *files)
{
    enum { LARGEST_FILE = 16 << 20 };
    char *path = path_join(dir, name);
    struct strlist names = {0};
    struct buf contents = {0};
    struct error unreadable;
    struct stat info;

    if (file_read_regular(path, LARGEST_FILE, &contents, &unreadable) == 0)
        files_put(files, name, buf_bytes(&contents));
    else if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
        dir_list(path, &names, &unreadable);
    for (size_t i = 0; i < names.count; i++) {
        char *inner = path_join(name, names.items[i]);

        read_kept(dir, inner, files);
        free(inner);
    }
    strlist_release(&names);
    buf_release(&contents);
    free(path);
}

static void note_names(struct package *package, const char *sentence, const struct strlist *names)
{
    char *joined = strlist_join(names, ", ");

    if (names->count)
        strlist_take(&package->notes, xasprintf("%s: %s", sentence, joined));
    free(joined);
}

/* Removes what the new package lacks, but only once all that stays has been tried. */
static int prepare_update(const struct package *package, struct written *folder, struct kept *kept,
                          struct error *err)
{
    const struct files *files = &package->files;
    struct strlist names = {0}; /* all that the old package or the new one holds */
    struct files theirs = {0};
    int result = 0;

    if (!folder->has_list && unlisted_package_adopt(folder, package->built_in, err) < 0)
        return -1;
    written_names(folder, &names);
    for (size_t i = 0; i < files->count; i++)
        if (!strlist_has(&names, files->items[i].path))
            strlist_add(&names, files->items[i].path);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        result =
            keep_if_theirs(folder, names.items[i], files_find(files, names.items[i]), kept, err);
    find_added(folder, &names, "", &kept->all);
    for (size_t i = 0; result == 0 && i < kept->all.count; i++)
        read_kept(folder->dir, kept->all.items[i], &theirs);
    if (theirs.count)
        result = package_try_kept(package, folder->dir, &theirs, err);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        if (!files_find(files, names.items[i]) && !strlist_has(&kept->all, names.items[i]))
            result = written_remove(folder, names.items[i], err);
    files_release(&theirs);
    strlist_release(&names);
    return result;
}

int package_write_folder(struct package *package, const char *dir, bool update, struct error *err)
{
    const struct files *files = &package->files;
    struct kept kept = {0};
    struct written folder;

    if (path_exists(dir) && !dir_exists(dir))
        return fail_input(err, "'%s' is not a folder", dir);
    written_open(&folder, dir, PACKAGE_LIST, 0666);

    int result =
        update ? prepare_update(package, &folder, &kept, err) : check_free(files, &folder, err);
    for (const struct file *file = files->items; result == 0 && file < files->items + files->count;
         file++)
        if (!strlist_has(&kept.all, file->path))
            result = written_put(&folder, file->path, buf_bytes(&file->contents),
                                 is_executable(file) ? 0777 : 0666, err);
    note_names(package, "Kept what you added or edited", &kept.all);
    note_names(package,
               "The package has other versions of these; delete yours and update again to "
               "get them",
               &kept.behind);
    strlist_release(&kept.behind);
    strlist_release(&kept.all);
    return written_close(&folder, result, err);
}

/* Whoever adds or edits a member gives it a date of its own. */
static bool is_as_packed(void *has_settings, const struct zip_member *member)
{
    *(bool *)has_settings |= strcmp(member->name, PACKAGE_GRADER "/" PACKAGE_SETTINGS) == 0;
    return member->time == ZIP_TIME;
}

static bool is_a_package(struct bytes zip, bool can_be_noted)
{
    bool has_settings = false;

    (void)can_be_noted;
    return zip_read(zip, is_as_packed, &has_settings) && has_settings;
}

int package_write_zip(const struct package *package, const char *path, struct error *err)
{
    const struct files *files = &package->files;
    struct buf whole = {0}, list = {0};
    struct zip zip;
    int result = 0;

    zip_open_buffer(&zip, &whole, ZIP_TIME);
    for (size_t i = 0; result == 0 && i < files->count; i++) {
        const struct file *file = &files->items[i];
        char *hash = hash_hex(buf_bytes(&file->contents));

        written_add_line(&list, file->path, hash);
        result = zip_add(&zip, file->path, buf_bytes(&file->contents), is_executable(file), err);
        free(hash);
    }
    if (result == 0)
        result = zip_add(&zip, PACKAGE_LIST, buf_bytes(&list), false, err);
    if (result == 0)
        result = zip_commit(&zip, err);
    if (result == 0)
        result = written_file(path, buf_bytes(&whole), is_a_package, err);
    zip_release(&zip);
    buf_release(&list);
    buf_release(&whole);
    return result;
}
