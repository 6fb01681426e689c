#include "grade/publish/published.h"

#include <stdlib.h>
#include <string.h>

#include "grade/publish/sheets.h"
#include "grade/publish/similarity.h"
#include "grade/store/store.h"
#include "lms/feedback.h"
#include "lms/upload.h"

#define WRITTEN_FILE STORE_FOLDER "/written.sha256"
#define REPLACED_FOLDER STORE_FOLDER "/replaced"

static void list_uploads(struct strlist *names)
{
    lms_feedback_list_files(names);
    for (enum lms lms = LMS_CANVAS; lms <= LMS_BRIGHTSPACE; lms++)
        strlist_add(names, upload_file_name(lms));
}

static int open_pending(const char *dir, const char *name, struct pending_file *file,
                        struct error *err)
{
    char *path = path_join(dir, name);
    int result = pending_file_open(file, path, PRIVATE_FILE, err);

    free(path);
    return result;
}

/* A folder from before there was a list has only our files under these names. */
int published_open(struct published *folder, const struct class_run *run, struct error *err)
{
    const struct ledger *ledger = &run->results->ledger;
    struct written *written = &folder->written;
    struct strlist names = {0};
    char *skeleton = similarity_skeleton(run);
    int result = 0;

    folder->run = run;
    written_open(written, run->results->dir, WRITTEN_FILE, PRIVATE_FILE);
    strlist_add_words(&names, RECORDS_FILE " " PAGE_FILE " " GRADES_FILE " " SIMILARITY_LIST);
    list_uploads(&names);
    if (skeleton)
        strlist_take(&names, skeleton);
    for (size_t i = 0; i < ledger->count; i++) {
        char *sources = similarity_student_folder(ledger->students[i]->file_name);

        strlist_take(&names, student_feedback_name(ledger->students[i]->file_name));
        if (!written->has_list)
            written_adopt(written, sources);
        free(sources);
    }
    for (size_t i = 0; !written->has_list && i < names.count; i++)
        written_adopt(written, names.items[i]);
    folder->stale = json_copy(written->hashes);
    written_names(written, &names);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0)
            result = written_check(written, names.items[i], err);
    strlist_release(&names);
    if (result < 0 || open_pending(written->dir, RECORDS_FILE, &folder->records, err) < 0)
        return -1;
    return open_pending(written->dir, PAGE_FILE, &folder->page, err);
}

/* A folder with no list cannot show which reports a person edited, so they are all kept. */
static int keep_unlisted(struct published *folder, const struct file *file, struct error *err)
{
    char *path = path_join(folder->written.dir, file->path),
         *kept = path_join(REPLACED_FOLDER, file->path);
    struct buf old = {0};
    bool differs = !folder->written.has_list && file_read_regular(path, SIZE_MAX, &old, err) == 0 &&
                   !bytes_equal(buf_bytes(&old), buf_bytes(&file->contents));
    int result = differs ? store_write(folder->written.dir, kept, buf_bytes(&old), err) : 0;

    if (differs && !folder->kept_unlisted)
        strlist_add(&folder->run->remarks->notes,
                    "The files that an earlier cgrade wrote are kept in " REPLACED_FOLDER
                    ", in case you edited them.");
    folder->kept_unlisted = folder->kept_unlisted || differs;
    buf_release(&old);
    free(kept);
    free(path);
    return result;
}

int published_put(struct published *folder, const struct files *files, struct error *err)
{
    for (const struct file *file = files->items; file < files->items + files->count; file++) {
        json_object_del(folder->stale, file->path);
        if (keep_unlisted(folder, file, err) < 0 ||
            written_put(&folder->written, file->path, buf_bytes(&file->contents), PRIVATE_FILE,
                        err) < 0)
            return -1;
    }
    return 0;
}

static int remove_uploads(struct published *folder, struct error *err)
{
    struct strlist names = {0};
    int result = 0;

    for (enum lms lms = LMS_CANVAS; !folder->run->book && lms <= LMS_BRIGHTSPACE; lms++)
        if (written_state(&folder->written, upload_file_name(lms)) != WRITTEN_ABSENT)
            strlist_take(&folder->run->remarks->notes,
                         xasprintf("The %s of an earlier run was removed. Give --gradebook to have "
                                   "it written again.",
                                   upload_file_name(lms)));
    list_uploads(&names);
    for (size_t i = 0; result == 0 && i < names.count; i++)
        result = written_remove(&folder->written, names.items[i], err);
    strlist_release(&names);
    return result;
}

int published_commit(struct published *folder, struct error *err)
{
    json_object_del(folder->stale, PAGE_FILE);
    json_object_del(folder->stale, RECORDS_FILE);
    if (remove_uploads(folder, err) < 0 ||
        written_commit(&folder->written, PAGE_FILE, &folder->page, err) < 0)
        return -1;
    return written_commit(&folder->written, RECORDS_FILE, &folder->records, err);
}

int published_close(struct published *folder, int result, struct error *err)
{
    for (void *at = json_object_iter(folder->stale); result == 0 && at;
         at = json_object_iter_next(folder->stale, at))
        result = written_remove(&folder->written, json_object_iter_key(at), err);
    if (result == 0 && written_state(&folder->written, "gradebook.csv") != WRITTEN_ABSENT)
        strlist_add(&folder->run->remarks->notes,
                    "The folder's gradebook.csv is not kept up to date, and is not for upload.");
    pending_file_abandon(&folder->records);
    pending_file_abandon(&folder->page);
    json_decref(folder->stale);
    return written_close(&folder->written, result, err);
}
