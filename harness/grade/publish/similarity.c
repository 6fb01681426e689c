#include "grade/publish/similarity.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/formats/encoding.h"
#include "base/formats/sheet.h"
#include "base/text.h"
#include "grade/records.h"

char *similarity_student_folder(const char *file_name)
{
    return xasprintf(SIMILARITY_FOLDER "subs/%s", file_name);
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
        sheet_add_text(listing, name + strlen(SIMILARITY_FOLDER));
        sheet_add_text(listing, shown);
        buf_add_char(listing, '\n');
        free(name);
    }
    free(folder);
    free(shown);
}

char *similarity_skeleton(const struct class_run *run)
{
    return run->starter.len
               ? xasprintf(SIMILARITY_FOLDER "base/%s", run->assignment->sources.items[0])
               : NULL;
}

/* Other parts' files are tried too, so only one that is surely for this part is the student's own.
 */
static bool lies_beside_own(const struct student *student, const struct stored_submission *stored)
{
    for (size_t i = 0; i < student->submission_count; i++) {
        const struct stored_submission *other = &student->submissions[i];

        if (other != stored && came_together(other, stored) && key_is_set(other->source) &&
            strings_equal(other->details.part, stored->details.part) &&
            other->details.claim == CLAIM_ALWAYS)
            return true;
    }
    return false;
}

static size_t mark_solutions(const struct student *student, const struct assignment *part,
                             struct key solved, bool is_shared)
{
    size_t count = 0;

    for (size_t i = 0; i < student->submission_count; i++) {
        struct stored_submission *stored = &student->submissions[i];

        if (strings_equal(stored->details.part, part->part)) {
            stored->is_shared_solution =
                is_shared && key_equal(stored->text, solved) && lies_beside_own(student, stored);
            count += key_equal(stored->text, solved);
        }
    }
    return count;
}

/* Two students' sheets may differ, and still have the solution of one part in common. */
static void find_shared_solution(const struct ledger *ledger, const struct assignment *part)
{
    struct key solved = files_text_key(&part->solution_files);
    size_t holders = 0;

    for (size_t i = 0; i < ledger->count; i++)
        holders += mark_solutions(ledger->students[i], part, solved, false) > 0;
    for (size_t i = 0; holders > 1 && i < ledger->count; i++)
        mark_solutions(ledger->students[i], part, solved, true);
}

int similarity_find_twins(const struct class_run *run, struct error *err)
{
    const struct ledger *ledger = &run->results->ledger;
    struct key solved = files_text_key(&run->assignment->solution_files);
    json_t *firsts = json_object(); /* for each text, the index of its first student */
    int result = 0;

    for (size_t i = 0; i < run->assignment->part_count; i++)
        find_shared_solution(ledger, &run->assignment->parts[i]);
    for (size_t i = 0; result == 0 && i < ledger->count; i++) {
        struct student *student = ledger->students[i];
        struct graded graded = {.judged = student->judged};

        /* Which version counts is first settled as if no one had copied the solution. */
        student->shared_solution = (struct key){0};
        if (student->judged_count > 1 || run->assignment->part_count)
            result = records_build(run->results, student, &graded, err);

        struct key text = student_text(student, graded.judged);
        const json_t *first = json_object_get(firsts, text.hex);
        if (first) {
            struct student *twin = ledger->students[json_integer_value(first)];

            student->first_twin = twin->first_twin = twin;
            if (key_equal(text, solved))
                student->shared_solution = twin->shared_solution = solved;
        } else if (key_is_set(text)) {
            json_object_set_new(firsts, text.hex, json_integer((json_int_t)i));
        }
        graded_release(&graded);
    }
    json_decref(firsts);
    return result;
}
