#include "lms/feedback.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/file.h"
#include "base/text.h"
#include "base/utf8_locale.h"

/* Blackboard takes no feedback files in bulk. */
static const struct destination {
    enum lms lms;
    const char *file, *where;
} destinations[] = {
    {LMS_CANVAS, "feedback-canvas.zip", "\"Re-Upload Submissions\" in Canvas"},
    {LMS_MOODLE, "feedback-moodle.zip", "\"Upload multiple feedback files in a zip\" in Moodle"},
    {LMS_BRIGHTSPACE, "feedback-brightspace.zip", "\"Add Feedback Files\" in Brightspace"},
};

struct outbox {
    struct pending_file file;
    struct archive *zip; /* NULL until there is a student */
    size_t students;
};

struct lms_feedback {
    char *dir;
    struct outbox outboxes[COUNT_OF(destinations)];
};

struct lms_feedback *lms_feedback_start(const char *dir)
{
    struct lms_feedback *feedback = xcalloc(1, sizeof *feedback);

    feedback->dir = xstrdup(dir);
    return feedback;
}

static int fail_writing(const struct outbox *outbox, struct error *err)
{
    return fail_grader_errno(err, "cannot write '%s'", outbox->file.path);
}

static struct archive *new_zip(FILE *stream)
{
    struct archive *zip = archive_write_new();

    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_FILE(zip, stream);
    return zip;
}

static bool add_file(struct archive *zip, const char *name, struct bytes contents)
{
    struct archive_entry *entry = archive_entry_new();
    locale_t outer = utf8_locale_enter();

    archive_entry_set_pathname(entry, name);
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_perm(entry, 0644);
    archive_entry_set_mtime(entry, time(NULL), 0);
    archive_entry_set_size(entry, (la_int64_t)contents.len);
    bool added = archive_write_header(zip, entry) >= ARCHIVE_WARN &&
                 archive_write_data(zip, contents.data, contents.len) == (la_ssize_t)contents.len;
    utf8_locale_leave(outer);
    archive_entry_free(entry);
    return added;
}

/* The report goes below the source, so that its line numbers stay true. */
static void add_annotated_source(struct buf *out, struct bytes source, struct bytes report)
{
    struct bytes line;

    buf_add_string(out, "/* Your feedback is at the end of this file. */ ");
    buf_add(out, source);
    buf_add_string(out, bytes_end_with(source, "\n") ? "\n" : "\n\n");
    while (bytes_next_line(&report, &line)) {
        buf_add_string(out, line.len ? "// " : "//");
        buf_add(out, line);
        buf_add_char(out, '\n');
    }
}

static bool add_zipped(struct buf *out, struct bytes report)
{
    char *data = NULL;
    size_t len = 0;
    FILE *stream = open_memstream(&data, &len);

    if (!stream)
        return false;
    struct archive *zip = new_zip(stream);
    bool added = add_file(zip, "feedback.txt", report) && archive_write_close(zip) == ARCHIVE_OK;
    archive_write_free(zip);
    fclose(stream);
    buf_add(out, (struct bytes){data, len});
    free(data);
    return added;
}

/* Canvas shows the file under the name of the student's own, so it has to open as one. */
static bool add_for_canvas(struct archive *zip, const struct intake_entry *entry,
                           struct bytes report)
{
    struct bytes name = bytes_of(entry->download_name);
    struct buf contents = {0};
    bool made = true;

    if (bytes_end_with(name, ".zip") || bytes_end_with(name, ".ZIP"))
        made = add_zipped(&contents, report);
    else if (submission_source(&entry->submission).len)
        add_annotated_source(&contents, submission_source(&entry->submission), report);
    else
        buf_add(&contents, report);
    made = made && add_file(zip, entry->download_name, buf_bytes(&contents));
    buf_release(&contents);
    return made;
}

/* Moodle and Brightspace want the download's folder name, even for a download that was flat. */
static bool add_in_folder(struct archive *zip, const struct intake_entry *entry,
                          const struct lms_name *label, struct bytes report)
{
    size_t len = *label->file ? label->prefix_len : strlen(entry->download_name);
    char *name = xasprintf("%.*s/feedback.txt", (int)len, entry->download_name);
    bool added = add_file(zip, name, report);

    free(name);
    return added;
}

static int add_student(struct outbox *outbox, const struct intake_entry *entry, struct bytes report,
                       struct error *err)
{
    struct lms_name label;
    bool added = lms_name_parse(entry->download_name, NULL, &label) && entry->lms != LMS_CANVAS
                     ? add_in_folder(outbox->zip, entry, &label, report)
                     : add_for_canvas(outbox->zip, entry, report);

    lms_name_release(&label);
    outbox->students++;
    return added ? 0 : fail_writing(outbox, err);
}

static int open_outbox(struct outbox *outbox, const char *dir, const char *file, struct error *err)
{
    char *path = path_join(dir, file);
    int result = pending_file_open(&outbox->file, path, 0600, err);

    if (result == 0)
        outbox->zip = new_zip(outbox->file.stream);
    free(path);
    return result;
}

int lms_feedback_add(struct lms_feedback *feedback, const struct intake_entry *entry,
                     struct bytes report, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        struct outbox *outbox = &feedback->outboxes[i];

        if (destinations[i].lms != entry->lms)
            continue;
        if (!outbox->zip && open_outbox(outbox, feedback->dir, destinations[i].file, err) < 0)
            return -1;
        return add_student(outbox, entry, report, err);
    }
    return 0;
}

int lms_feedback_commit(struct lms_feedback *feedback, struct strlist *notes, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        struct outbox *outbox = &feedback->outboxes[i];

        if (!outbox->zip)
            continue;
        if (archive_write_close(outbox->zip) != ARCHIVE_OK)
            return fail_writing(outbox, err);
        strlist_take(notes,
                     xasprintf("'%s' has feedback for %zu student%s, for %s.", outbox->file.path,
                               outbox->students, plural(outbox->students), destinations[i].where));
        if (pending_file_commit(&outbox->file, err) < 0)
            return -1;
    }
    return 0;
}

void lms_feedback_free(struct lms_feedback *feedback)
{
    if (!feedback)
        return;
    for (size_t i = 0; i < COUNT_OF(destinations); i++) {
        archive_write_free(feedback->outboxes[i].zip);
        pending_file_abandon(&feedback->outboxes[i].file);
    }
    free(feedback->dir);
    free(feedback);
}
