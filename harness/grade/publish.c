#include "grade/publish.h"

#include <stdlib.h>
#include <string.h>

#include "base/written.h"
#include "grade/sheets.h"
#include "grade/similarity.h"
#include "grade/staff/hand_marks.h"
#include "grade/store/store.h"
#include "lms/feedback.h"
#include "lms/upload.h"
#include "model/record_json.h"
#include "report/page/class_page.h"
#include "report/report.h"

#define OFFERED_FILE STORE_FOLDER "/offered.json"
#define WRITTEN_FILE STORE_FOLDER "/written.sha256"
#define REPLACED_FOLDER STORE_FOLDER "/replaced"
#define RECORDS_FILE "results.json"
#define PAGE_FILE "report.html"

struct outputs {
    struct results *results;
    const struct class_request *request;
    struct gradebook *book;
    struct summary *summary;
    struct written folder;
    json_t *stale; /* its keys are the files of earlier runs that this one has not written */
    struct pending_file records, page_file;
    struct class_page *page;
    struct lms_feedback *archives;
    struct buf grades, changes, similarity;
    struct strlist without_files; /* ids */
    size_t written;
    bool kept_unlisted;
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

static int recall_grades(struct gradebook *book, const char *dir, struct error *err)
{
    char *path = path_join(dir, OFFERED_FILE);
    struct buf saved = {0};
    bool is_saved = file_read_regular(path, SIZE_MAX, &saved, err) == 0;
    int result = gradebook_recall(book, is_saved ? &saved : NULL, err);

    buf_release(&saved);
    free(path);
    return result;
}

static void list_uploads(struct strlist *names)
{
    lms_feedback_list_files(names);
    for (enum lms lms = LMS_CANVAS; lms <= LMS_BRIGHTSPACE; lms++)
        strlist_add(names, upload_file_name(lms));
}

static void add_class_files(const struct outputs *outputs, struct files *files)
{
    similarity_finish(&outputs->similarity, outputs->request->assignment->sources.items[0],
                      outputs->request->starter, files);
}

/* Refuses, before anything changes, if someone's file or edit is in the way. A folder from before
 * there was a list has only our files under these names. */
static int open_folder(struct outputs *outputs, struct error *err)
{
    const struct ledger *ledger = &outputs->results->ledger;
    struct written *folder = &outputs->folder;
    struct strlist names = {0};
    struct files files = {0};
    int result = 0;

    written_open(folder, outputs->results->dir, WRITTEN_FILE, PRIVATE_FILE);
    strlist_add_words(&names, RECORDS_FILE " " PAGE_FILE " " GRADES_FILE);
    list_uploads(&names);
    add_class_files(outputs, &files);
    for (size_t i = 0; i < files.count; i++)
        strlist_add(&names, files.items[i].path);
    for (size_t i = 0; i < ledger->count; i++) {
        char *sources = similarity_student_folder(ledger->students[i]->file_name);

        strlist_take(&names, student_feedback_name(ledger->students[i]->file_name));
        if (!folder->has_list)
            written_adopt(folder, sources);
        free(sources);
    }
    for (size_t i = 0; !folder->has_list && i < names.count; i++)
        written_adopt(folder, names.items[i]);
    outputs->stale = json_copy(folder->hashes);
    written_names(folder, &names);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0)
            result = written_check(folder, names.items[i], err);
    strlist_release(&names);
    files_release(&files);
    return result;
}

/* A folder with no list cannot show which reports a person edited, so they are all kept. */
static int keep_unlisted(struct outputs *outputs, const struct file *file, struct error *err)
{
    char *path = path_join(outputs->results->dir, file->path),
         *kept = path_join(REPLACED_FOLDER, file->path);
    struct buf old = {0};
    bool differs = !outputs->folder.has_list && file_read_regular(path, SIZE_MAX, &old, err) == 0 &&
                   !bytes_equal(buf_bytes(&old), buf_bytes(&file->contents));
    int result = differs ? store_write(outputs->results->dir, kept, buf_bytes(&old), err) : 0;

    if (differs && !outputs->kept_unlisted)
        strlist_add(&outputs->summary->remarks->notes,
                    "The files that an earlier cgrade wrote are kept in " REPLACED_FOLDER
                    ", in case you edited them.");
    outputs->kept_unlisted = outputs->kept_unlisted || differs;
    buf_release(&old);
    free(kept);
    free(path);
    return result;
}

static int put_files(struct outputs *outputs, const struct files *files, struct error *err)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        json_object_del(outputs->stale, file->path);
        if (keep_unlisted(outputs, file, err) < 0 ||
            written_put(&outputs->folder, file->path, buf_bytes(&file->contents), PRIVATE_FILE,
                        err) < 0)
            return -1;
    }
    return 0;
}

static int commit(struct outputs *outputs, const char *name, struct pending_file *file,
                  struct error *err)
{
    json_object_del(outputs->stale, name);
    return written_commit(&outputs->folder, name, file, err);
}

static int start(struct outputs *outputs, struct error *err)
{
    const char *dir = outputs->results->dir;

    if (open_folder(outputs, err) < 0 ||
        (outputs->book && recall_grades(outputs->book, dir, err) < 0) ||
        open_pending(dir, RECORDS_FILE, &outputs->records, err) < 0 ||
        open_pending(dir, PAGE_FILE, &outputs->page_file, err) < 0)
        return -1;
    fprintf(outputs->records.stream, "{\"schema\": %d, \"submissions\": [", RECORD_SCHEMA);
    outputs->page =
        class_page_start(outputs->page_file.stream, outputs->request->assignment->title);
    grades_start(&outputs->grades);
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
    grades_add_row(&outputs->grades, student, record);
    if (why)
        changes_add_row(&outputs->changes, student, record, why);
    summary_add(outputs->summary, student, graded, why);
    if (graded->lacks_files)
        strlist_add(&outputs->without_files, student->id);
    buf_release(&text);
    free(why);
}

/* Without a gradebook, the instructor enters the final marks of an LMS's download. */
static enum gradebook_reach send_mark(const struct outputs *outputs, const struct student *student,
                                      const struct graded *graded)
{
    if (outputs->book)
        return gradebook_fill(outputs->book, student->id, &graded->record);
    return record_is_final(&graded->record) && graded->submission.lms ? REACHES_ALL : REACHES_NONE;
}

/* Feedback goes up only with its mark. A team's reaches every member. */
static int add_feedback(struct outputs *outputs, const struct student *student,
                        enum gradebook_reach reach, struct graded *graded, struct files *files,
                        struct error *err)
{
    const struct report_style style = {.hint_command =
                                           graded->assignment->hints ? "make hint" : NULL};
    char *name = student_feedback_name(student->file_name);
    struct buf *text = &files_put(files, name, bytes_of(""))->contents;
    int result = 0;

    if (!graded->assignment->hints) {
        hint_release(&graded->record.hint);
        graded->record.hint = (struct hint){0};
    }
    report_text(&graded->record, &style, text);
    if (reach != REACHES_NONE)
        result = lms_feedback_add(outputs->archives, &graded->submission, path_base(name),
                                  reach == REACHES_ALL, buf_bytes(text), err);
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
    struct files files = {0};
    int result = records_build(outputs->results, student, &graded, err);

    if (result == 0) {
        withhold(&graded, AUDIENCE_STAFF);
        add_for_staff(outputs, student, &graded);
        student_set_download(student, &graded.submission);
        enum gradebook_reach reach = send_mark(outputs, student, &graded);
        withhold(&graded, AUDIENCE_STUDENT);
        result = add_feedback(outputs, student, reach, &graded, &files, err);
        similarity_add(student, &graded.submission.files, &outputs->similarity, &files);
        student->mark = mark_of(&graded.record);
        student->counted = *graded.judged;
        student->is_published = true;
    }
    if (result == 0)
        result = put_files(outputs, &files, err);
    files_release(&files);
    graded_release(&graded);
    return result;
}

/* The uploads of an earlier run go before any new mark is shown, so none goes up with old marks. */
static int remove_uploads(struct outputs *outputs, struct error *err)
{
    struct strlist names = {0};
    int result = 0;

    for (enum lms lms = LMS_CANVAS; !outputs->book && lms <= LMS_BRIGHTSPACE; lms++)
        if (written_state(&outputs->folder, upload_file_name(lms)) != WRITTEN_ABSENT)
            strlist_take(&outputs->summary->remarks->notes,
                         xasprintf("The %s of an earlier run was removed. Give --gradebook to have "
                                   "it written again.",
                                   upload_file_name(lms)));
    list_uploads(&names);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        result = written_remove(&outputs->folder, names.items[i], err);
    strlist_release(&names);
    return result;
}

static int finish_files(struct outputs *outputs, struct error *err)
{
    struct remarks *remarks = outputs->summary->remarks;
    struct files files = {0};

    files_put(&files, GRADES_FILE, buf_bytes(&outputs->grades));
    add_class_files(outputs, &files);
    if (outputs->book)
        gradebook_upload(outputs->book, &files, &remarks->for_the_lms);
    int result = lms_feedback_finish(outputs->archives, &files, &remarks->for_the_lms, err);
    if (result == 0)
        result = put_files(outputs, &files, err);
    files_release(&files);
    for (void *at = json_object_iter(outputs->stale); result == 0 && at;
         at = json_object_iter_next(outputs->stale, at))
        result = written_remove(&outputs->folder, json_object_iter_key(at), err);
    if (written_state(&outputs->folder, "gradebook.csv") != WRITTEN_ABSENT)
        strlist_add(&remarks->notes,
                    "The folder's gradebook.csv is not kept up to date, and is not for upload.");
    return result;
}

static int remember_grades(const struct outputs *outputs, struct error *err)
{
    struct buf text = {0};

    if (!outputs->book)
        return 0;
    gradebook_remember(outputs->book, &text);
    int result = store_write(outputs->results->dir, OFFERED_FILE, buf_bytes(&text), err);
    buf_release(&text);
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
    if (remember_grades(outputs, err) < 0 || remove_uploads(outputs, err) < 0 ||
        commit(outputs, PAGE_FILE, &outputs->page_file, err) < 0 ||
        commit(outputs, RECORDS_FILE, &outputs->records, err) < 0)
        return -1;
    return finish_files(outputs, err);
}

int publish(struct results *results, const struct class_request *request, struct gradebook *book,
            struct summary *summary, struct error *err)
{
    struct outputs outputs = {
        .results = results,
        .request = request,
        .book = book,
        .summary = summary,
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
    buf_release(&outputs.similarity);
    json_decref(outputs.stale);
    return written_close(&outputs.folder, result, err);
}
