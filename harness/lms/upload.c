#include "lms/upload.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

static const struct destination {
    const char *file;
    const char *kept[6]; /* the columns that its import needs, or takes to know a student by */
    const char *steps;
} destinations[] = {
    [LMS_CANVAS] = {"marks-canvas.csv",
                    {"SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"},
                    "In Canvas's Gradebook, give it to \"Import\"."},
    [LMS_MOODLE] =
        {"marks-moodle.csv",
         {NULL},
         "First, before any feedback, give it to \"Upload grading worksheet\" in Moodle, "
         "and tick \"Allow updating records that have been modified more recently\"."},
    [LMS_BLACKBOARD] = {"marks-blackboard.csv",
                        {NULL},
                        "In Blackboard, give it to \"Work Offline\", \"Upload\" in the Grade "
                        "Center, or to \"Upload Gradebook\" in Ultra."},
    [LMS_BRIGHTSPACE] = {"marks-brightspace.csv",
                         {"OrgDefinedId", "Username"},
                         "In Brightspace's Grades, give it to \"Import\"."},
};

const char *upload_file_name(enum lms lms)
{
    return destinations[lms].file;
}

/* The export's columns that go up, in the order that the LMS wants. */
struct kept {
    size_t columns[16];
    size_t count;
};

static void keep(struct kept *kept, size_t column)
{
    for (size_t i = 0; i < kept->count; i++)
        if (kept->columns[i] == column)
            return;
    if (column != SHEET_NO_COLUMN)
        kept->columns[kept->count++] = column;
}

static struct kept choose_columns(const struct roster *roster)
{
    const struct gradebook_columns *columns = roster->columns;
    struct kept kept = {0};

    if (roster->lms == LMS_MOODLE)
        keep(&kept, columns->id);
    if (roster->lms == LMS_MOODLE || roster->lms == LMS_CANVAS) {
        keep(&kept, columns->name);
        keep(&kept, columns->first_name);
        keep(&kept, columns->id);
    }
    for (const char *const *header = destinations[roster->lms].kept; *header; header++)
        keep(&kept, sheet_column(roster->sheet, *header));
    keep(&kept, columns->id);
    keep(&kept, columns->grade);
    keep(&kept, columns->maximum);
    keep(&kept, columns->marked);
    return kept;
}

/* `id` and `mark` stand in for those cells, unless they are NULL. */
static void add_row(struct buf *out, const struct roster *roster, const struct kept *kept,
                    const struct sheet_row *row, const char *id, const char *mark)
{
    for (const size_t *at = kept->columns; at < kept->columns + kept->count; at++) {
        const char *text = *at == roster->columns->grade && mark ? mark
                           : *at == roster->columns->id && id    ? id
                                                                 : sheet_text(row, *at);

        if (strcmp(text, "-") == 0)
            sheet_add_number(out, text); /* Moodle's "never", which must not be marked as text */
        else
            sheet_add_text(out, text);
    }
    if (roster->lms == LMS_BRIGHTSPACE)
        sheet_add_text(out, row == roster->sheet->header ? "End-of-Line Indicator" : "#");
    buf_add_char(out, '\n');
}

void upload_make(const struct roster *roster, const char *dir, struct files *out,
                 struct strlist *notes)
{
    const struct gradebook_columns *columns = roster->columns;
    const struct destination *destination = &destinations[roster->lms];
    char *path = path_join(dir, destination->file);
    const struct kept kept = choose_columns(roster);
    struct buf text = {0};
    size_t count = 0;

    add_row(&text, roster, &kept, roster->sheet->header, NULL, NULL);
    if (columns->maximum_row)
        add_row(&text, roster, &kept, columns->maximum_row, NULL, NULL);
    for (size_t i = 0; i < roster->count; i++) {
        const struct roster_student *student = &roster->students[i];

        /* A spreadsheet may have written Canvas's id in a way that Canvas would not know. */
        if (student->mark)
            add_row(&text, roster, &kept, student->row,
                    roster->lms == LMS_CANVAS ? student->id : NULL, student->mark);
        count += student->mark != NULL;
    }
    if (count)
        files_put(out, destination->file, buf_bytes(&text));
    if (count)
        strlist_take(
            notes,
            xasprintf("'%s' is the file to upload, with %zu mark%s for '%s', out of %s. %s", path,
                      count, plural(count), sheet_text(roster->sheet->header, columns->grade),
                      roster->students[0].maximum, destination->steps));
    else
        strlist_add(notes, "There is no mark to upload.");
    buf_release(&text);
    free(path);
}
