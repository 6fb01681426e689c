#include "grade/similarity.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/sheet.h"
#include "base/text.h"

#define FOLDER "similarity/"

char *similarity_student_folder(const char *file_name)
{
    return xasprintf(FOLDER "subs/%s", file_name);
}

void similarity_add(const struct student *student, const struct files *files, struct buf *listing,
                    struct files *out)
{
    char *shown =
        text_printable_line(bytes_of(student->name ? student->name : student->id), SIZE_MAX);
    char *folder = similarity_student_folder(student->file_name);

    for (size_t i = 0; i < files->count; i++) {
        char *name = path_join(folder, files->items[i].path);

        /* The detectors read UTF-8. */
        encoding_normalise(buf_bytes(&files->items[i].contents),
                           &files_put(out, name, bytes_of(""))->contents);
        sheet_add_text(listing, name + strlen(FOLDER));
        sheet_add_text(listing, shown);
        buf_add_char(listing, '\n');
        free(name);
    }
    free(folder);
    free(shown);
}

void similarity_finish(const struct buf *listing, const char *source_name, struct bytes starter,
                       struct files *out)
{
    char *base = xasprintf(FOLDER "base/%s", source_name);

    buf_add(&files_put(out, FOLDER "info.csv", bytes_of("filename,full_name\n"))->contents,
            buf_bytes(listing));
    if (starter.len)
        files_put(out, base, starter);
    free(base);
}
