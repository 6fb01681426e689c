#include "model/files.h"

#include <stdlib.h>

#include "base/hash.h"

/* The index of `path`, or where it belongs. */
static size_t position_of(const struct files *files, const char *path)
{
    size_t low = 0, high = files->count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (strcmp(files->items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct file *files_find(const struct files *files, const char *path)
{
    size_t at = position_of(files, path);

    return at < files->count && strcmp(files->items[at].path, path) == 0 ? &files->items[at] : NULL;
}

const struct file *files_first_source(const struct files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->count == 1 || path_is_c(files->items[i].path))
            return &files->items[i];
    return NULL;
}

struct file *files_put(struct files *files, const char *path, struct bytes contents)
{
    size_t at = position_of(files, path);
    struct file file = {.path = xstrdup(path)};

    buf_add(&file.contents, contents);
    if (files_find(files, path)) {
        free(files->items[at].path);
        buf_release(&files->items[at].contents);
    } else {
        (void)APPEND(files->items, files->count);
        memmove(&files->items[at + 1], &files->items[at], (files->count - 1 - at) * sizeof file);
    }
    files->items[at] = file;
    return &files->items[at];
}

void files_put_all(struct files *files, const struct files *more)
{
    for (size_t i = 0; i < more->count; i++)
        files_put(files, more->items[i].path, buf_bytes(&more->items[i].contents));
}

char *program_name(const struct files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct bytes path = bytes_of(files->items[i].path);

        if (bytes_end_with(path, ".c"))
            return xasprintf("./%.*s", (int)(path.len - strlen(".c")), path.data);
    }
    return xstrdup("./a.out");
}

bool files_equal(const struct files *a, const struct files *b)
{
    for (size_t i = 0; i < a->count; i++) {
        const struct file *twin = files_find(b, a->items[i].path);

        if (!twin || !bytes_equal(buf_bytes(&twin->contents), buf_bytes(&a->items[i].contents)))
            return false;
    }
    return a->count == b->count;
}

size_t files_size(const struct files *files)
{
    size_t size = 0;

    for (size_t i = 0; i < files->count; i++)
        size += files->items[i].contents.len;
    return size;
}

char *files_hash(const struct files *files)
{
    struct buf listing = {0};

    if (files->count == 1)
        return hash_hex(buf_bytes(&files->items[0].contents));
    for (size_t i = 0; i < files->count; i++) {
        char *hash = hash_hex(buf_bytes(&files->items[i].contents));

        buf_printf(&listing, "%s %s%c", hash, files->items[i].path, '\0');
        free(hash);
    }
    char *hash = hash_hex(buf_bytes(&listing));
    buf_release(&listing);
    return hash;
}

void files_release(struct files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
        buf_release(&files->items[i].contents);
    }
    free(files->items);
    *files = (struct files){0};
}

int files_write(const struct files *files, const char *dir, mode_t mode, struct error *err)
{
    int result = dir_create(dir, err);

    for (size_t i = 0; result == 0 && i < files->count; i++) {
        char *path = path_join(dir, files->items[i].path);

        result = file_write(path, buf_bytes(&files->items[i].contents), mode, err);
        free(path);
    }
    return result;
}
