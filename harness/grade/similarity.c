#include "grade/similarity.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/sheet.h"
#include "base/text.h"
#include "grade/store/store.h"

#define FOLDER "similarity/"

int similarity_remove(const char *dir, const char *file_name, struct error *err)
{
    char *name = xasprintf(FOLDER "subs/%s", file_name);
    int result = store_remove(dir, name, err);

    free(name);
    return result;
}

static bool holds_other_files(const char *dir, const char *folder, const struct files *files)
{
    char *path = path_join(dir, folder);
    struct strlist names = {0};
    struct error ignored;
    bool others = false;

    if (dir_list(path, &names, &ignored) == 0)
        for (size_t i = 0; i < names.count; i++)
            others = others || !files_find(files, names.items[i]);
    strlist_release(&names);
    free(path);
    return others;
}

int similarity_add(struct similarity *similarity, const struct student *student,
                   const struct files *files, struct error *err)
{
    char *shown =
        text_printable_line(bytes_of(student->name ? student->name : student->id), SIZE_MAX);
    char *folder = xasprintf(FOLDER "subs/%s", student->file_name);
    int result = 0;

    if (holds_other_files(similarity->dir, folder, files))
        result = store_remove(similarity->dir, folder, err);
    for (size_t i = 0; result == 0 && i < files->count; i++) {
        char *name = path_join(folder, files->items[i].path);
        struct buf text = {0};

        /* The detectors read UTF-8. */
        encoding_normalise(buf_bytes(&files->items[i].contents), &text);
        result = store_write(similarity->dir, name, buf_bytes(&text), err);
        sheet_add_text(&similarity->listing, name + strlen(FOLDER));
        sheet_add_text(&similarity->listing, shown);
        buf_add_char(&similarity->listing, '\n');
        buf_release(&text);
        free(name);
    }
    free(folder);
    free(shown);
    return result;
}

int similarity_finish(const struct similarity *similarity, struct bytes starter, struct error *err)
{
    char *listing = xasprintf("filename,full_name\n%s", buf_string(&similarity->listing));
    char *base = xasprintf(FOLDER "base/%s", similarity->source_name);
    int result = store_write(similarity->dir, FOLDER "info.csv", bytes_of(listing), err);

    if (result == 0 && starter.len)
        result = store_write(similarity->dir, base, starter, err);
    free(base);
    free(listing);
    return result;
}
