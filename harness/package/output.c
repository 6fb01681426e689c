#include "package/output.h"

#include <elf.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/zip.h"

/* 2 January 1980: a zip holds no date before that year, in any time zone. */
enum { ZIP_TIME = 315619200 };

static bool is_executable(const struct file *file)
{
    struct bytes contents = buf_bytes(&file->contents);

    return bytes_start_with(contents, "#!") || bytes_start_with(contents, ELFMAG);
}

static bool is_present(const char *dir, const char *name)
{
    char *path = path_join(dir, name);
    struct stat info;
    bool present = lstat(path, &info) == 0;

    free(path);
    return present;
}

static int check_free(const struct files *files, const char *dir, struct error *err)
{
    for (size_t i = 0; i < files->count; i++)
        if (is_present(dir, files->items[i].path))
            return fail_input(err,
                              "'%s' holds a '%s' already, so nothing was written; give --update "
                              "to replace all but the statement and the students' file",
                              dir, files->items[i].path);
    return 0;
}

/* A case that has since been hidden must not linger from the last time. */
static int remove_old_cases(const char *dir, struct error *err)
{
    static const char *const folders[] = {PACKAGE_SAMPLES, PACKAGE_GRADER};
    int result = 0;

    if (!is_present(dir, PACKAGE_GRADER "/" PACKAGE_SETTINGS))
        return 0;
    for (size_t i = 0; result == 0 && i < COUNT_OF(folders); i++) {
        char *path = path_join(dir, folders[i]);

        if (tree_remove(path) < 0)
            result = fail_grader_errno(err, "cannot remove '%s'", path);
        free(path);
    }
    return result;
}

int package_write_folder(const struct package *package, const char *dir, bool update,
                         struct error *err)
{
    const struct files *files = &package->files;

    if (is_present("", dir) && !dir_exists(dir))
        return fail_input(err, "'%s' is not a folder", dir);

    int result = update ? remove_old_cases(dir, err) : check_free(files, dir, err);
    for (size_t i = 0; result == 0 && i < files->count; i++) {
        const struct file *file = &files->items[i];

        if (strlist_has(&package->editable, file->path) && is_present(dir, file->path))
            continue;
        char *path = path_join(dir, file->path);
        result =
            file_write(path, buf_bytes(&file->contents), is_executable(file) ? 0777 : 0666, err);
        free(path);
    }
    return result;
}

/* A slip in --out must not cost a file that was never a package. */
static int check_replaceable(const char *path, struct error *err)
{
    struct buf start = {0};
    struct stat info;

    if (stat(path, &info) < 0 || (S_ISREG(info.st_mode) && info.st_size == 0))
        return 0;
    if (S_ISREG(info.st_mode))
        file_read(path, sizeof "PK", &start, err);
    bool is_zip = bytes_start_with(buf_bytes(&start), "PK");
    buf_release(&start);
    return is_zip ? 0 : fail_input(err, "'%s' exists and is not a zip, so it was left alone", path);
}

int package_write_zip(const struct package *package, const char *path, struct error *err)
{
    const struct files *files = &package->files;
    struct zip zip = {0};
    int result = check_replaceable(path, err) < 0 ? -1 : zip_open(&zip, path, 0666, ZIP_TIME, err);

    for (size_t i = 0; result == 0 && i < files->count; i++)
        result = zip_add(&zip, files->items[i].path, buf_bytes(&files->items[i].contents),
                         is_executable(&files->items[i]), err);
    if (result == 0)
        result = zip_commit(&zip, err);
    zip_release(&zip);
    return result;
}
