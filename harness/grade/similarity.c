#include "grade/similarity.h"

#include <stdlib.h>
#include <string.h>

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

int similarity_add(struct similarity *similarity, const struct student *student,
                   struct bytes source, struct error *err)
{
    if (!student->attempt.source)
        return similarity_remove(similarity->dir, student->file_name, err);

    const char *full_name = student->attempt.entry.name;
    char *shown = text_printable_line(bytes_of(full_name ? full_name : student->id), SIZE_MAX);
    char *name = xasprintf(FOLDER "subs/%s/%s", student->file_name, similarity->source_name);
    int result = store_write(similarity->dir, name, source, err);

    sheet_add_text(&similarity->listing, name + strlen(FOLDER));
    sheet_add_text(&similarity->listing, shown);
    buf_add_char(&similarity->listing, '\n');
    free(name);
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
