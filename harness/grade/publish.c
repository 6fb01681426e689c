#include "grade/publish.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "grade/judgements.h"
#include "grade/sheets.h"
#include "grade/similarity.h"
#include "grade/store/store.h"
#include "lms/feedback.h"
#include "model/record_json.h"
#include "report/page/class_page.h"
#include "report/report.h"

struct outputs {
    const struct class_request *request;
    struct gradebook *book;
    struct summary *summary;
    struct pending_file results, page_file;
    struct class_page *page;
    struct lms_feedback *archives;
    struct grade_sheets sheets;
    struct similarity similarity;
    size_t written;
};

static int open_pending(const char *dir, const char *name, struct pending_file *file,
                        struct error *err)
{
    char *path = path_join(dir, name);
    int result = pending_file_open(file, path, PRIVATE_FILE, err);

    free(path);
    return result;
}

static int start(struct outputs *outputs, struct error *err)
{
    const struct class_request *request = outputs->request;

    if (open_pending(request->dir, "results.json", &outputs->results, err) < 0 ||
        open_pending(request->dir, "report.html", &outputs->page_file, err) < 0)
        return -1;
    fprintf(outputs->results.stream, "{\"schema\": %d, \"submissions\": [", RECORD_SCHEMA);
    outputs->page = class_page_start(outputs->page_file.stream, request->assignment->title);
    outputs->archives = lms_feedback_start(request->dir);
    return 0;
}

static void add_result(struct outputs *outputs, const struct record *record)
{
    struct buf text = {0};

    record_serialise(record, false, &text);
    fprintf(outputs->results.stream, "%s\n%s", outputs->written++ ? "," : "", text.data);
    buf_release(&text);
}

static int add_feedback(struct outputs *outputs, const struct student *student,
                        const struct submission *entry, const struct record *record,
                        struct error *err)
{
    char *name = student_feedback_name(student->file_name);
    struct buf text = {0};

    report_text(record, &(struct report_style){0}, &text);
    int result = store_write(outputs->request->dir, name, buf_bytes(&text), err);
    if (result == 0)
        result = lms_feedback_add(outputs->archives, entry, buf_bytes(&text), err);
    buf_release(&text);
    free(name);
    return result;
}

static int add_student(struct outputs *outputs, struct student *student, struct error *err)
{
    const char *dir = outputs->request->dir;
    struct submission *entry = &student->attempt.entry;
    struct buf *source =
        &files_put(&entry->files, outputs->request->assignment->sources.items[0], bytes_of(""))
             ->contents;
    struct record record;
    int result = -1;

    if (verdict_record(dir, outputs->request->assignment, student, &record, err) < 0 ||
        (student->attempt.source &&
         store_get(dir, SHELF_SOURCES, student->attempt.source, source, err) < 0) ||
        add_feedback(outputs, student, entry, &record, err) < 0 ||
        similarity_add(&outputs->similarity, student, buf_bytes(source), err) < 0)
        goto out;
    add_result(outputs, &record);
    class_page_add(outputs->page, &record, buf_bytes(source));
    if (outputs->book)
        gradebook_fill(outputs->book, entry->id, &record);
    grade_sheets_add(&outputs->sheets, student, &record);
    summary_add(outputs->summary, student, &record);
    student->mark = mark_of(&record);
    result = 0;
out:
    files_release(&entry->files);
    record_release(&record);
    return result;
}

/* One that an earlier run filled in could otherwise be uploaded with old marks. */
static int write_or_retire_gradebook(struct outputs *outputs, struct error *err)
{
    const char *dir = outputs->request->dir;
    struct summary *summary = outputs->summary;

    if (outputs->book)
        return gradebook_write(outputs->book, dir, &summary->for_the_lms, err);

    char *path = path_join(dir, "gradebook.csv"), *retired = path_join(dir, "gradebook-old.csv");
    int result = 0;
    if (summary->has_news && access(path, F_OK) == 0) {
        if (rename(path, retired) < 0)
            result = fail_grader_errno(err, "cannot rename '%s'", path);
        strlist_take(&summary->notes,
                     xasprintf("The gradebook of an earlier run lacks the new marks, so it is now "
                               "%s. Give --gradebook to fill it in again.",
                               retired));
    }
    free(retired);
    free(path);
    return result;
}

static int finish(struct outputs *outputs, struct error *err)
{
    const struct class_request *request = outputs->request;

    fputs("\n]}\n", outputs->results.stream);
    if (pending_file_commit(&outputs->page_file, err) < 0 ||
        pending_file_commit(&outputs->results, err) < 0 ||
        grade_sheets_write(&outputs->sheets, request->dir, err) < 0 ||
        similarity_finish(&outputs->similarity, request->starter, err) < 0 ||
        write_or_retire_gradebook(outputs, err) < 0)
        return -1;
    return lms_feedback_commit(outputs->archives, &outputs->summary->for_the_lms, err);
}

int publish(const struct class_request *request, struct gradebook *book, struct roll *roll,
            struct summary *summary, struct error *err)
{
    struct outputs outputs = {
        .request = request,
        .book = book,
        .summary = summary,
        .similarity = {.dir = request->dir, .source_name = request->assignment->sources.items[0]},
    };
    int result = start(&outputs, err);

    roll_find_twins(roll);
    for (size_t i = 0; result == 0 && i < roll->count; i++)
        result = add_student(&outputs, roll->students[i], err);
    if (outputs.page)
        class_page_finish(outputs.page);
    if (result == 0)
        result = finish(&outputs, err);
    pending_file_abandon(&outputs.results);
    pending_file_abandon(&outputs.page_file);
    lms_feedback_free(outputs.archives);
    grade_sheets_release(&outputs.sheets);
    buf_release(&outputs.similarity.listing);
    return result;
}

int publish_remove(const char *dir, const struct strlist *file_names, struct error *err)
{
    int result = 0;

    for (size_t i = 0; result == 0 && i < file_names->count; i++) {
        char *feedback = student_feedback_name(file_names->items[i]);

        if (store_remove(dir, feedback, err) < 0 ||
            similarity_remove(dir, file_names->items[i], err) < 0)
            result = -1;
        free(feedback);
    }
    return result;
}
