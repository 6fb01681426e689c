#include "grade/publish.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "grade/sheets.h"
#include "grade/similarity.h"
#include "grade/staff/hand_marks.h"
#include "grade/store/store.h"
#include "lms/feedback.h"
#include "model/record_json.h"
#include "report/page/class_page.h"
#include "report/report.h"

struct outputs {
    struct results *results;
    const struct class_request *request;
    struct gradebook *book;
    struct summary *summary;
    struct pending_file records, page_file;
    struct class_page *page;
    struct lms_feedback *archives;
    struct buf grades, changes;
    struct similarity similarity;
    struct strlist without_files; /* ids */
    size_t written;
    bool has_news; /* some mark is new or has changed */
};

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

static int find_twins(struct results *results, struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    struct twin *twins = xcalloc(ledger->count, sizeof *twins);
    int result = 0;

    for (size_t i = 0; result == 0 && i < ledger->count; i++) {
        struct student *student = ledger->students[i];
        struct graded graded = {.judged = student->judged};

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
    free(twins);
    return result;
}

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
    const char *dir = outputs->results->dir;

    if (open_pending(dir, "results.json", &outputs->records, err) < 0 ||
        open_pending(dir, "report.html", &outputs->page_file, err) < 0)
        return -1;
    fprintf(outputs->records.stream, "{\"schema\": %d, \"submissions\": [", RECORD_SCHEMA);
    outputs->page =
        class_page_start(outputs->page_file.stream, outputs->request->assignment->title);
    outputs->archives = lms_feedback_start(dir);
    return 0;
}

static void add_for_staff(struct outputs *outputs, const struct student *student,
                          const struct graded *graded)
{
    const struct record *record = &graded->record;
    struct source_tag tag = source_tag(student->submissions[graded->judged->submission].text);
    char *why = why_mark_changed(student, graded);
    struct buf text = {0};

    record_serialise(record, false, &text);
    fprintf(outputs->records.stream, "%s\n%s", outputs->written++ ? "," : "", text.data);
    class_page_add_student(
        outputs->page, &(struct class_page_student){
                           .record = record,
                           .files = &graded->files,
                           .section = student->section,
                           .login = student->logins.count ? student->logins.items[0] : NULL,
                           .source_tag = tag.text,
                           .identical_to = student->first_twin ? student->first_twin->id : NULL});
    if (outputs->book)
        gradebook_fill(outputs->book, student->id, record);
    grades_add_row(&outputs->grades, student, record);
    if (why)
        changes_add_row(&outputs->changes, student, record, why);
    summary_add(outputs->summary, student, graded, why);
    outputs->has_news = outputs->has_news || why || !student->is_published;
    if (graded->lacks_files)
        strlist_add(&outputs->without_files, student->id);
    buf_release(&text);
    free(why);
}

static int add_feedback(struct outputs *outputs, const struct student *student,
                        struct graded *graded, struct error *err)
{
    const struct report_style style = {.hint_command =
                                           graded->assignment->hints ? "make hint" : NULL};
    char *name = student_feedback_name(student->file_name);
    struct buf text = {0};

    student_set_download(student, &graded->submission);
    if (!graded->assignment->hints) {
        hint_release(&graded->record.hint);
        graded->record.hint = (struct hint){0};
    }
    report_text(&graded->record, &style, &text);
    int result = store_write(outputs->results->dir, name, buf_bytes(&text), err);
    if (result == 0)
        result = lms_feedback_add(outputs->archives, &graded->submission, buf_bytes(&text), err);
    buf_release(&text);
    free(name);
    return result;
}

static void withhold(struct graded *graded, enum audience audience)
{
    record_withhold(&graded->record, &graded->assignment->suite, graded->assignment->private_seed,
                    audience);
}

static int add_student(struct outputs *outputs, struct student *student, struct error *err)
{
    struct graded graded;
    int result = records_build(outputs->results, student, &graded, err);

    if (result == 0) {
        withhold(&graded, AUDIENCE_STAFF);
        add_for_staff(outputs, student, &graded);
        withhold(&graded, AUDIENCE_STUDENT);
        result = add_feedback(outputs, student, &graded, err);
        student->mark = mark_of(&graded.record);
        student->counted = *graded.judged;
        student->is_published = true;
    }
    if (result == 0)
        result = similarity_add(&outputs->similarity, student, &graded.submission.files, err);
    graded_release(&graded);
    return result;
}

/* One that an earlier run filled in could otherwise be uploaded with old marks. */
static int write_or_retire_gradebook(const struct outputs *outputs, struct error *err)
{
    const char *dir = outputs->results->dir;
    struct remarks *remarks = outputs->summary->remarks;

    if (outputs->book)
        return gradebook_write(outputs->book, dir, &remarks->for_the_lms, err);

    char *path = path_join(dir, "gradebook.csv"), *retired = path_join(dir, "gradebook-old.csv");
    int result = 0;
    if (outputs->has_news && access(path, F_OK) == 0) {
        result = gradebook_remove_uploads(dir, err);
        if (result == 0 && rename(path, retired) < 0)
            result = fail_grader_errno(err, "cannot rename '%s'", path);
        strlist_take(&remarks->notes,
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
    struct remarks *remarks = outputs->summary->remarks;

    if (outputs->changes.len)
        replace_string(&outputs->results->ledger.unlogged_changes, buf_detach(&outputs->changes));
    remark_on(&remarks->doubts, "The stored source is damaged or gone, so give their paths again",
              &outputs->without_files);
    fputs("\n]}\n", outputs->records.stream);
    if (pending_file_commit(&outputs->page_file, err) < 0 ||
        pending_file_commit(&outputs->records, err) < 0 ||
        grades_write(outputs->results->dir, &outputs->grades, err) < 0 ||
        similarity_finish(&outputs->similarity, outputs->request->starter, err) < 0 ||
        write_or_retire_gradebook(outputs, err) < 0)
        return -1;
    return lms_feedback_commit(outputs->archives, &remarks->for_the_lms, err);
}

int publish(struct results *results, const struct class_request *request, struct gradebook *book,
            struct summary *summary, struct error *err)
{
    struct outputs outputs = {
        .results = results,
        .request = request,
        .book = book,
        .summary = summary,
        .similarity = {.dir = results->dir, .source_name = request->assignment->sources.items[0]},
    };
    int result = find_twins(results, err) < 0 ? -1 : start(&outputs, err);

    for (size_t i = 0; result == 0 && i < results->ledger.count; i++)
        result = add_student(&outputs, results->ledger.students[i], err);
    if (outputs.page)
        class_page_finish(outputs.page);
    if (result == 0)
        result = finish(&outputs, err);
    pending_file_abandon(&outputs.records);
    pending_file_abandon(&outputs.page_file);
    lms_feedback_free(outputs.archives);
    strlist_release(&outputs.without_files);
    buf_release(&outputs.grades);
    buf_release(&outputs.changes);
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
