#include "lms/offered.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "lms/upload.h"

/* It outlasts a new title or maximum in the header, and another language. */
static char *column_key(enum lms lms, const char *header)
{
    const char *number = strrchr(header, lms == LMS_CANVAS ? '(' : '|');

    if (lms == LMS_MOODLE)
        return xstrdup("Grade");
    if (lms == LMS_BRIGHTSPACE)
        return xstrndup(header, strcspn(header, "<"));
    return xstrdup(number ? number : header);
}

static void read_old_upload(struct offered *offered, const char *dir, const struct roster *roster)
{
    const struct gradebook_columns *columns = roster->columns;
    const struct sheet_row *header = roster->sheet->header;
    const char *const id_header[] = {sheet_text(header, columns->id), NULL};
    char *path = path_join(dir, upload_file_name(columns->lms));
    struct gradebook_columns old_columns = {
        .lms = columns->lms, .name = SHEET_NO_COLUMN, .first_name = SHEET_NO_COLUMN};
    struct roster old = {0};
    struct sheet sheet;
    struct error ignored;
    double grade;

    if (sheet_read(path, id_header, &sheet, &ignored) == 0 && sheet.header) {
        old_columns.id = sheet_column(&sheet, id_header[0]);
        old_columns.grade = sheet_column(&sheet, sheet_text(header, columns->grade));
        (void)roster_read(&old, path, &sheet, &old_columns, &ignored);
    }
    for (size_t i = 0; i < old.count; i++)
        if (sheet_number(sheet_text(old.students[i].row, old_columns.grade), &grade))
            offered_add(offered, old.students[i].id, llround(grade * 100));
    roster_release(&old);
    sheet_release(&sheet);
    free(path);
}

json_t *offered_parse(const struct buf *text)
{
    json_t *saved = json_loadb(buf_string(text), text->len, 0, NULL);

    return saved ? saved : json_object();
}

struct offered offered_load(json_t *saved, const char *dir, const struct roster *roster)
{
    struct offered offered = {json_object(), json_object()};
    char *key = column_key(roster->lms, sheet_text(roster->sheet->header, roster->columns->grade));

    json_object_update(offered.all, saved);
    json_object_update(offered.column, json_object_get(saved, key));
    json_object_set(offered.all, key, offered.column);
    if (!saved)
        read_old_upload(&offered, dir, roster);
    free(key);
    return offered;
}

bool offered_in_column(const json_t *saved, enum lms lms, const char *header)
{
    char *key = column_key(lms, header);
    bool any = json_object_size(json_object_get(saved, key)) > 0;

    free(key);
    return any;
}

bool offered_elsewhere(const struct offered *offered)
{
    const char *key;
    json_t *column;
    bool any = false;

    json_object_foreach(offered->all, key, column) any = any || json_object_size(column);
    return any && !json_object_size(offered->column);
}

bool offered_recognise(struct offered *offered, const char *id, double shown, double step)
{
    const double slack = 1e-6; /* for decimals that a double cannot hold */
    json_t *grades = json_object_get(offered->column, id);

    for (size_t i = 0; i < json_array_size(grades); i++)
        if (fabs(json_number_value(json_array_get(grades, i)) - shown) <= step / 2 + slack) {
            while (i--)
                json_array_remove(grades, 0);
            return true;
        }
    return false;
}

void offered_add(struct offered *offered, const char *id, long long grade)
{
    if (!json_is_array(json_object_get(offered->column, id)))
        json_object_set_new(offered->column, id, json_array());
    json_t *grades = json_object_get(offered->column, id);
    json_t *last = json_array_get(grades, json_array_size(grades) - 1);

    if (!last || json_integer_value(last) != grade)
        json_array_append_new(grades, json_integer(grade));
}
