#include "grade/sheets.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "base/file.h"
#include "base/sheet.h"
#include "grade/store/store.h"

#define GRADES_HEADER                                                                              \
    "id,name,status,score,max_score,adjustment,adjustment_reason,late,submitted_at,attention,"     \
    "feedback\n"
#define CHANGES_HEADER "time,id,name,before,after,why\n"

static void add_attention(struct buf *row, const struct record *record)
{
    struct buf names = {0};

    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (record->attention[i])
            buf_printf(&names, "%s%s", names.len ? " " : "", attention_name((enum attention)i));
    sheet_add_text(row, buf_string(&names));
    buf_release(&names);
}

static void add_grade(struct buf *row, const struct student *student, const struct record *record)
{
    char *feedback = student_feedback_name(student->file_name);

    sheet_add_text(row, record->id);
    sheet_add_text(row, record->name);
    sheet_add_text(row, status_name(record->status));
    sheet_add_number(row, record_has_score(record) ? tenths_text(record->score).text : "");
    sheet_add_number(row, tenths_text(record->max_score).text);
    sheet_add_number(row, record->adjustment_reason ? tenths_text(record->adjustment).text : "");
    sheet_add_text(row, record->adjustment_reason);
    sheet_add_text(row, record->late ? "yes" : "no");
    sheet_add_text(row, record->submitted_at);
    add_attention(row, record);
    sheet_add_text(row, feedback);
    buf_add_char(row, '\n');
    free(feedback);
}

static void add_change(struct buf *row, const struct student *student, const struct record *record)
{
    char *why = student_why_changed(student);
    char when[sizeof "2026-03-02T09:15:07Z"];
    time_t now = time(NULL);

    strftime(when, sizeof when, "%FT%TZ", gmtime(&now));
    sheet_add_text(row, when);
    sheet_add_text(row, record->id);
    sheet_add_text(row, record->name);
    sheet_add_text(row, mark_text(student->mark).text);
    sheet_add_text(row, mark_text(mark_of(record)).text);
    sheet_add_text(row, why);
    buf_add_char(row, '\n');
    free(why);
}

void grade_sheets_add(struct grade_sheets *sheets, const struct student *student,
                      const struct record *record)
{
    add_grade(&sheets->grades, student, record);
    if (student_mark_changed(student, record))
        add_change(&sheets->changes, student, record);
}

static int extend_log(const char *dir, struct bytes rows, struct error *err)
{
    char *path = path_join(dir, "changes.csv");
    struct buf log = {0};
    int result = file_read(path, SIZE_MAX, &log, err) < 0 && errno != ENOENT ? -1 : 0;

    if (log.len == 0)
        buf_add_string(&log, CHANGES_HEADER);
    if (!bytes_end_with(buf_bytes(&log), "\n"))
        buf_add_char(&log, '\n');
    buf_add(&log, rows);
    if (result == 0)
        result = file_write(path, buf_bytes(&log), PRIVATE_FILE, err);
    buf_release(&log);
    free(path);
    return result;
}

int grade_sheets_write(const struct grade_sheets *sheets, const char *dir, struct error *err)
{
    char *grades = xasprintf(GRADES_HEADER "%s", buf_string(&sheets->grades));
    int result = store_write(dir, "grades.csv", bytes_of(grades), err);

    free(grades);
    if (result == 0 && sheets->changes.len)
        result = extend_log(dir, buf_bytes(&sheets->changes), err);
    return result;
}

void grade_sheets_release(struct grade_sheets *sheets)
{
    buf_release(&sheets->grades);
    buf_release(&sheets->changes);
}
