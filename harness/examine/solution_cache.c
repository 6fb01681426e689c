#include "examine/solution_cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "assignment/bundle_read.h"
#include "base/cache.h"
#include "base/file.h"

enum { MOST_ENTRIES = 16, MOST_ENTRY_BYTES = 64 * 1024 * 1024, PRIVATE_FOLDER = 0700 };

#define WARNINGS "warnings"

static void load_warnings(const char *entry, struct strlist *warnings)
{
    char *path = path_join(entry, WARNINGS);
    struct buf text = {0};
    struct error absent;

    (void)file_read(path, SIZE_MAX, &text, &absent);
    for (struct bytes rest = buf_bytes(&text), line; bytes_next_line(&rest, &line);)
        strlist_take(warnings, xstrndup(line.data, line.len));
    buf_release(&text);
    free(path);
}

/* An entry is a folder that holds any warnings, and one bundle, whose index is named by its own
 * hash. */
bool solution_cache_load(const char *key, const struct exercise *exercise,
                         struct assignment *stored)
{
    char *folder = cache_path("solutions"), *entry = folder ? path_join(folder, key) : NULL;
    struct strlist names = {0};
    struct error unusable;
    bool found = false;

    if (entry)
        (void)dir_list(entry, &names, &unusable);
    for (size_t i = 0; !found && i < names.count; i++) {
        char *index = path_join(entry, names.items[i]), *hash = NULL;

        assignment_release(stored);
        if (bundle_load(index, exercise, stored, &unusable) == 0)
            hash = bundle_hash(stored);
        found = hash && strcmp(hash, names.items[i]) == 0;
        free(hash);
        free(index);
    }
    if (found) {
        load_warnings(entry, &stored->warnings);
        utimensat(AT_FDCWD, entry, NULL, 0);
    }
    strlist_release(&names);
    free(entry);
    free(folder);
    return found;
}

static void remove_oldest_if_full(const char *folder)
{
    struct strlist names = {0};
    struct error unusable;
    char *oldest = NULL;
    time_t oldest_time = 0;

    (void)dir_list(folder, &names, &unusable);
    for (size_t i = 0; names.count >= MOST_ENTRIES && i < names.count; i++) {
        char *entry = path_join(folder, names.items[i]);
        struct stat info;

        if (lstat(entry, &info) == 0 && (!oldest || info.st_mtime < oldest_time)) {
            replace_string(&oldest, xstrdup(entry));
            oldest_time = info.st_mtime;
        }
        free(entry);
    }
    if (oldest)
        (void)tree_remove(oldest);
    free(oldest);
    strlist_release(&names);
}

static size_t size_of(const struct suite *suite)
{
    size_t size = 0;

    for (const struct test_case *test = suite->cases; test < suite->cases + suite->count; test++)
        size += test->input.text.len + files_size(&test->input.files) + test->expected.text.len +
                files_size(&test->expected.files);
    return size;
}

void solution_cache_save(const char *key, const struct assignment *complete, size_t first_warning)
{
    char *folder = cache_path("solutions");
    struct error unusable;

    if (folder && size_of(&complete->suite) <= MOST_ENTRY_BYTES &&
        dir_create(folder, &unusable) == 0 && chmod(folder, PRIVATE_FOLDER) == 0) {
        char *hash = bundle_hash(complete), *index = xasprintf("%s/%s/%s", folder, key, hash);
        char *notes = xasprintf("%s/%s/" WARNINGS, folder, key);
        struct buf lines = {0};

        for (size_t i = first_warning; i < complete->warnings.count; i++)
            buf_printf(&lines, "%s\n", complete->warnings.items[i]);

        remove_oldest_if_full(folder);
        if (file_write(notes, buf_bytes(&lines), 0600, &unusable) == 0)
            (void)bundle_save(complete, index, &unusable);
        buf_release(&lines);
        free(notes);
        free(index);
        free(hash);
    }
    free(folder);
}
