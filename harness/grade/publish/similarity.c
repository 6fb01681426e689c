#include "grade/publish/similarity.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/formats/encoding.h"
#include "base/formats/sheet.h"
#include "base/text.h"
#include "grade/records.h"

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

void similarity_finish(const struct buf *listing, const struct class_run *run, struct files *out)
{
    char *base = xasprintf(FOLDER "base/%s", run->assignment->sources.items[0]);

    buf_add(&files_put(out, FOLDER "info.csv", bytes_of("filename,full_name\n"))->contents,
            buf_bytes(listing));
    if (run->starter.len)
        files_put(out, base, run->starter);
    free(base);
}

struct twin {
    struct key text;
    struct student *student;
};

static int by_text_then_id(const void *a, const void *b)
{
    const struct twin *first = a, *second = b;
    int order = strcmp(first->text.hex, second->text.hex);

    return order ? order : strverscmp(first->student->id, second->student->id);
}

int similarity_find_twins(struct results *results, const struct files *solution, struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    struct twin *twins = xcalloc(ledger->count, sizeof *twins);
    int result = 0;

    for (size_t i = 0; result == 0 && i < ledger->count; i++) {
        struct student *student = ledger->students[i];
        struct graded graded = {.judged = student->judged};

        student->shared_solution = (struct key){0};
        if (student->judged_count > 1)
            result = records_build(results, student, &graded, err);
        twins[i] = (struct twin){student->submissions[graded.judged->submission].text, student};
        graded_release(&graded);
    }
    if (result == 0)
        qsort(twins, ledger->count, sizeof *twins, by_text_then_id);
    for (size_t i = 1, first = 0; result == 0 && i < ledger->count; i++) {
        if (key_is_set(twins[i].text) && key_equal(twins[i].text, twins[first].text))
            twins[i].student->first_twin = twins[first].student->first_twin = twins[first].student;
        else
            first = i;
    }
    struct key solved = files_text_key(solution);
    for (size_t i = 0; result == 0 && i < ledger->count; i++)
        if (twins[i].student->first_twin && key_equal(twins[i].text, solved))
            twins[i].student->shared_solution = solved;
    free(twins);
    return result;
}
