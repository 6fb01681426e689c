#include "lms/feedback.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/formats/zip.h"
#include "base/text.h"
#include "lms/annotated.h"
#include "lms/lms_name.h"

static const struct destination {
    enum lms lms;
    const char *file, *steps;
} destinations[] = {
    {LMS_CANVAS, "feedback-canvas.zip",
     "On the assignment's page in Canvas, give it to \"Re-Upload Submissions\"."},
    {LMS_MOODLE, "feedback-moodle.zip",
     "Only after the marks, give it to \"Upload multiple feedback files in a zip\" in Moodle: if "
     "it goes first, Moodle silently skips every mark."},
    {LMS_BRIGHTSPACE, "feedback-brightspace.zip",
     "In the assignment's list of submissions in Brightspace, give it to \"Add Feedback Files\"."},
    {LMS_NONE, "feedback-by-hand.zip",
     "The LMS does not take theirs in bulk, so pass it on yourself, after the marks"},
};
enum { BY_HAND = COUNT_OF(destinations) - 1 };

struct outbox {
    struct zip zip; /* not open until there is a student */
    struct buf bytes;
    size_t students;
};

struct lms_feedback {
    char *dir;
    struct outbox outboxes[COUNT_OF(destinations)];
    struct strlist by_hand; /* ids */
};

struct lms_feedback *lms_feedback_start(const char *dir)
{
    struct lms_feedback *feedback = xcalloc(1, sizeof *feedback);

    feedback->dir = xstrdup(dir);
    return feedback;
}

/* The file that came under that name in the download, or NULL. */
static const struct file *file_sent_as(const struct returned_work *work, const char *name)
{
    const struct submission *sent = work->submission;

    for (size_t i = 0; i < sent->read_from.count && i < sent->read_as.count; i++)
        if (strcmp(path_base(sent->read_from.items[i]), name) == 0)
            return files_find(work->files, sent->read_as.items[i]);
    return NULL;
}

/* What goes back with the report: that file, or one of its name, or else the first source. */
static const struct file *file_for_report(const struct returned_work *work, const char *own_name)
{
    const struct files *files = work->files;
    const struct file *file = file_sent_as(work, work->submission->download_name);

    if (!file)
        file = files_find(files, own_name);
    return file ? file : files_first_source(files);
}

/* Canvas goes by the ids alone, and ignores a name whose last piece starts with "link", as
 * linkedlist.c does. It releases `contents`. */
static int add_under_canvas_name(struct zip *zip, const char *name, struct buf *contents,
                                 struct error *err)
{
    const char *last = strrchr(name, '_') + 1;
    char *safe_name = bytes_start_with(bytes_of(last), "link")
                          ? xasprintf("%.*sfeedback-%s", (int)(last - name), name, last)
                          : xstrdup(name);
    int result = zip_add(zip, safe_name, buf_bytes(contents), false, err);

    buf_release(contents);
    free(safe_name);
    return result;
}

static int pack_again(const struct returned_work *work, struct buf *out, struct error *err)
{
    struct zip zip = {0};

    zip_open_buffer(&zip, out, time(NULL));
    int result = zip_add(&zip, "feedback.txt", work->report, false, err);
    for (size_t i = 0; result == 0 && i < work->files->count; i++) {
        const struct file *file = &work->files->items[i];
        struct buf text = {0};

        if (!has_comments(file, work->comments))
            continue;
        annotated_source(file, work->comments, bytes_of(""), &text);
        result = zip_add(&zip, file->path, buf_bytes(&text), false, err);
        buf_release(&text);
    }
    if (result == 0)
        result = zip_commit(&zip, err);
    zip_release(&zip);
    return result;
}

/* Canvas shows each file under the name of the student's own, so it has to open as one. */
static int add_for_canvas(struct zip *zip, const struct returned_work *work,
                          const struct lms_name *label, struct error *err)
{
    const struct submission *sent = work->submission;
    const char *name = sent->download_name;
    const struct file *first = file_for_report(work, label->file);
    struct buf contents = {0};
    int result = 0;

    if (bytes_end_with(bytes_of(name), ".zip") || bytes_end_with(bytes_of(name), ".ZIP"))
        result = pack_again(work, &contents, err);
    else if (first && first->contents.len)
        annotated_source(first, work->comments, work->report, &contents);
    else
        buf_add(&contents, work->report);
    if (result == 0)
        result = add_under_canvas_name(zip, name, &contents, err);
    for (size_t i = 0; result == 0 && i < sent->read_from.count; i++) {
        const char *other = path_base(sent->read_from.items[i]);
        const struct file *file = file_sent_as(work, other);
        struct lms_name parsed = {0};

        if (file && file != first && has_comments(file, work->comments) &&
            lms_name_parse(other, NULL, &parsed) && parsed.lms == LMS_CANVAS &&
            strcmp(parsed.id, label->id) == 0) {
            annotated_source(file, work->comments, bytes_of(""), &contents);
            result = add_under_canvas_name(zip, other, &contents, err);
        }
        lms_name_release(&parsed);
    }
    buf_release(&contents);
    return result;
}

/* Moodle and Brightspace want the download's folder name, even for a download that was flat. */
static int add_in_folder(struct zip *zip, const char *download_name, const struct lms_name *label,
                         struct bytes report, struct error *err)
{
    size_t len = *label->file ? label->prefix_len : strlen(download_name);
    char *name = xasprintf("%.*s/feedback.txt", (int)len, download_name);
    int result = zip_add(zip, name, report, false, err);

    free(name);
    return result;
}

int lms_feedback_add(struct lms_feedback *feedback, const struct returned_work *work,
                     const char *name, bool in_bulk, struct error *err)
{
    const struct submission *submission = work->submission;
    struct bytes report = work->report;
    struct lms_name label = {0};
    size_t at = 0;

    in_bulk = in_bulk && submission->download_name &&
              lms_name_parse(submission->download_name, NULL, &label) &&
              label.lms == submission->lms && !label.takes_no_feedback;
    while (at < BY_HAND && !(in_bulk && destinations[at].lms == label.lms))
        at++;
    if (at == BY_HAND)
        strlist_add(&feedback->by_hand, submission->id);

    struct zip *zip = &feedback->outboxes[at].zip;
    if (feedback->outboxes[at].students++ == 0)
        zip_open_buffer(zip, &feedback->outboxes[at].bytes, time(NULL));
    int result = at == BY_HAND ? zip_add(zip, name, report, false, err)
                 : label.lms == LMS_CANVAS
                     ? add_for_canvas(zip, work, &label, err)
                     : add_in_folder(zip, submission->download_name, &label, report, err);
    lms_name_release(&label);
    return result;
}

void lms_feedback_list_files(struct strlist *names)
{
    for (size_t i = 0; i < COUNT_OF(destinations); i++)
        strlist_add(names, destinations[i].file);
}

int lms_feedback_finish(struct lms_feedback *feedback, struct files *out, struct strlist *notes,
                        struct error *err)
{
    enum { MOST_NAMED = 10 };

    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        struct outbox *outbox = &feedback->outboxes[i];
        struct buf note = {0};

        if (!outbox->students)
            continue;
        if (zip_commit(&outbox->zip, err) < 0)
            return -1;
        files_put(out, destinations[i].file, buf_bytes(&outbox->bytes));
        char *path = path_join(feedback->dir, destinations[i].file);
        buf_printf(&note, "'%s' has feedback for %zu student%s. %s", path, outbox->students,
                   plural(outbox->students), destinations[i].steps);
        for (size_t n = 0; i == BY_HAND && outbox->students <= MOST_NAMED && n < outbox->students;
             n++)
            buf_printf(&note, "%s %s", n ? "," : ":", feedback->by_hand.items[n]);
        buf_add_string(&note, i == BY_HAND ? "." : "");
        strlist_take(notes, buf_detach(&note));
        free(path);
    }
    return 0;
}

void lms_feedback_free(struct lms_feedback *feedback)
{
    if (!feedback)
        return;
    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        zip_release(&feedback->outboxes[i].zip);
        buf_release(&feedback->outboxes[i].bytes);
    }
    strlist_release(&feedback->by_hand);
    free(feedback->dir);
    free(feedback);
}
