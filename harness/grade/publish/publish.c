#include "grade/publish/publish.h"

#include <stdlib.h>

#include "examine/parts.h"
#include "grade/hand_score.h"
#include "grade/publish/page_marking.h"
#include "grade/publish/published.h"
#include "grade/publish/sheets.h"
#include "grade/publish/similarity.h"
#include "grade/publish/summary.h"
#include "grade/records.h"
#include "grade/store/store.h"
#include "lms/feedback.h"
#include "model/record_json.h"
#include "report/page/class_page.h"
#include "report/report.h"

struct outputs {
    const struct class_run *run;
    struct summary summary;
    struct published folder;
    struct class_page *page;
    struct lms_feedback *archives;
    struct buf grades, changes, similarity;
    struct strlist without_files; /* ids */
};

static int start(struct outputs *outputs, struct error *err)
{
    const struct class_run *run = outputs->run;
    struct published *folder = &outputs->folder;

    if (similarity_find_twins(run, err) < 0 || published_open(folder, run, err) < 0 ||
        (run->book && gradebook_recall(run->book, err) < 0))
        return -1;
    fprintf(folder->records.stream, "{\"schema\": %d, \"submissions\": [", RECORD_SCHEMA);
    outputs->page =
        class_page_start(folder->page.stream, run->assignment->title, page_marking_of_class(run));
    buf_add_string(&outputs->grades, GRADES_HEADER);
    buf_add_string(&outputs->similarity, SIMILARITY_HEADER);
    outputs->archives = lms_feedback_start(run->results->dir);
    return 0;
}

static void add_for_staff(struct outputs *outputs, const struct graded *graded)
{
    const struct student *student = graded->student;
    const struct record *record = &graded->record;
    char *why = why_mark_changed(graded);
    struct buf text = {0};

    record_serialise(record, false, &text);
    fprintf(outputs->folder.records.stream, "%s\n%s", outputs->summary.count ? "," : "", text.data);
    class_page_add_student(
        outputs->page, &(struct class_page_student){
                           .record = record,
                           .files = &graded->files,
                           .section = student->section,
                           .logins = student->logins.count ? &student->logins : &student->known_as,
                           .marking = page_marking_of_student(graded),
                           .identical_to = student->first_twin ? student->first_twin->id : NULL});
    grades_add_row(&outputs->grades, student, record);
    if (why)
        changes_add_row(&outputs->changes, student, record, why);
    summary_add(&outputs->summary, graded, why);
    if (graded->lacks_files)
        strlist_add(&outputs->without_files, student->id);
    buf_release(&text);
    free(why);
}

/* Without a gradebook, the instructor enters the final marks of an LMS's download. */
static enum gradebook_reach send_mark(const struct outputs *outputs, const struct graded *graded)
{
    if (outputs->run->book)
        return gradebook_fill(outputs->run->book, graded->student->id, &graded->record);
    return record_is_final(&graded->record) && graded->submission.lms ? REACHES_ALL : REACHES_NONE;
}

/* Feedback goes up only with its mark. A team's reaches every member. */
static int add_feedback(struct outputs *outputs, enum gradebook_reach reach, struct graded *graded,
                        struct files *files, struct error *err)
{
    const struct report_style style = {.hint_command =
                                           graded->assignment->hints ? "make hint" : NULL};
    char *name = student_feedback_name(graded->student->file_name);
    struct buf *text = &files_put(files, name, bytes_of(""))->contents;
    int result = 0;

    if (!graded->assignment->hints) {
        hint_release(&graded->record.hint);
        graded->record.hint = (struct hint){0};
    }
    report_text(&graded->record, &style, text);
    if (reach != REACHES_NONE)
        result =
            lms_feedback_add(outputs->archives,
                             &(struct returned_work){&graded->submission, &graded->files,
                                                     &graded->record.comments, buf_bytes(text)},
                             path_base(name), reach == REACHES_ALL, err);
    free(name);
    return result;
}

/* Points that were given before a sheet was graded are for the parts that turn out to count.
 * Returns whether there were any. */
static bool tie_early_points(struct student *student, const struct judged *whole)
{
    struct key placeholder = student_latest(student)->identity;
    bool any = false;

    for (size_t i = 0; i <= student->hand_mark_count; i++) {
        struct key *text =
            i < student->hand_mark_count ? &student->hand_marks[i].text : &student->adjustment.text;

        if (key_equal(*text, placeholder)) {
            *text = student_text(student, whole);
            any = true;
        }
    }
    return any;
}

/* So that a comment which came without its line's text can follow that line from now on. */
static void see_lines(struct student *student, const struct graded *graded)
{
    for (size_t i = 0; i < student->hand_mark_count; i++) {
        struct hand_mark *mark = &student->hand_marks[i];
        bool is_current = hand_mark_is_for(mark, student_text(student, graded->judged));

        for (size_t k = 0; is_current && k < mark->comments.count; k++)
            comment_see(&mark->comments.items[k], &graded->files, graded->record.source_name);
    }
}

static int add_student(struct outputs *outputs, struct student *student, struct error *err)
{
    struct graded graded;
    struct files files = {0};
    int result = records_build(outputs->run->results, student, &graded, err);

    if (result == 0 && graded.whole && tie_early_points(student, graded.whole)) {
        graded_release(&graded);
        result = records_build(outputs->run->results, student, &graded, err);
    }
    if (result == 0) {
        parts_withhold(graded.assignment, false, AUDIENCE_STAFF, &graded.record);
        see_lines(student, &graded);
        add_for_staff(outputs, &graded);
        student_set_download(student, &graded.submission);
        enum gradebook_reach reach = send_mark(outputs, &graded);
        parts_withhold(graded.assignment, false, AUDIENCE_STUDENT, &graded.record);
        result = add_feedback(outputs, reach, &graded, &files, err);
        similarity_add(student, &graded.submission.files, &outputs->similarity, &files);
        student->mark = mark_of(&graded.record);
        student->counted = *graded.judged;
        student->is_published = true;
    }
    if (result == 0)
        result = published_put(&outputs->folder, &files, err);
    files_release(&files);
    graded_release(&graded);
    return result;
}

static int finish_files(struct outputs *outputs, struct error *err)
{
    struct remarks *remarks = outputs->run->remarks;
    char *skeleton = similarity_skeleton(outputs->run);
    struct files files = {0};

    files_put(&files, GRADES_FILE, buf_bytes(&outputs->grades));
    files_put(&files, SIMILARITY_LIST, buf_bytes(&outputs->similarity));
    if (skeleton)
        files_put(&files, skeleton, outputs->run->starter);
    if (outputs->run->book)
        gradebook_upload(outputs->run->book, &files, &remarks->for_the_lms);
    int result = lms_feedback_finish(outputs->archives, &files, &remarks->for_the_lms, err);
    if (result == 0)
        result = published_put(&outputs->folder, &files, err);
    files_release(&files);
    free(skeleton);
    return result;
}

static int remember_grades(const struct outputs *outputs, struct error *err)
{
    struct buf text = {0};

    if (!outputs->run->book)
        return 0;
    gradebook_remember(outputs->run->book, &text);
    int result = store_write(outputs->run->results->dir, OFFERED_FILE, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static int finish(struct outputs *outputs, struct error *err)
{
    struct remarks *remarks = outputs->run->remarks;

    if (outputs->changes.len)
        replace_string(&outputs->run->results->ledger.unlogged_changes,
                       buf_detach(&outputs->changes));
    remark_on(&remarks->doubts, "The stored source is damaged or gone, so give their paths again",
              &outputs->without_files);
    fputs("\n]}\n", outputs->folder.records.stream);
    if (remember_grades(outputs, err) < 0 || published_commit(&outputs->folder, err) < 0)
        return -1;
    return finish_files(outputs, err);
}

int publish(const struct class_run *run, struct error *err)
{
    struct results *results = run->results;
    struct outputs outputs = {.run = run};
    int result = start(&outputs, err);

    for (size_t i = 0; result == 0 && i < results->ledger.count; i++)
        result = add_student(&outputs, results->ledger.students[i], err);
    if (outputs.page)
        class_page_finish(outputs.page);
    if (result == 0)
        result = finish(&outputs, err);
    lms_feedback_free(outputs.archives);
    strlist_release(&outputs.without_files);
    buf_release(&outputs.grades);
    buf_release(&outputs.changes);
    buf_release(&outputs.similarity);
    result = published_close(&outputs.folder, result, err);
    if (result == 0)
        result = changes_commit(results, err);
    if (result == 0)
        summary_print(&outputs.summary, run);
    summary_release(&outputs.summary);
    return result;
}
