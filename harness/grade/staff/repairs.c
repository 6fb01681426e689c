#include "grade/staff/repairs.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "assignment/parts.h"
#include "base/written.h"
#include "grade/store/store.h"
#include "intake/choose/source_file.h"

struct mending {
    const struct results *results;
    const struct assignment *assignment;
    const struct student *student;
    /* For the file that is being read: its part, and the student's own work for that. */
    const struct assignment *part;
    const struct stored_submission *stored;
    struct files seen;
    struct repair *repairs;
    size_t count;
};

static struct key original_of(const struct stored_submission *submission, const struct files *files,
                              const char *path)
{
    const struct file *file = files_find(files, path);

    return file ? text_key(buf_bytes(&file->contents)) : submission->identity;
}

/* Not what an editor or a compiler leaves beside the files. */
static bool is_source_name(const char *name)
{
    const char *suffix = strrchr(name, '.');

    return name[0] != '.' && suffix &&
           (strcasecmp(suffix, ".c") == 0 || strcasecmp(suffix, ".h") == 0);
}

/* A lone file may be under the student's own name for it. NULL if it stands for none. */
static const char *file_meant(const struct mending *mending, const char *name)
{
    const struct strlist *sources = &mending->part->sources;

    if (files_find(&mending->seen, name))
        return name;
    for (size_t i = 0; i < sources->count; i++)
        if (fnmatch(sources->items[i], name, 0) == 0)
            return name;
    if (sources->count == 1 && !strchr(name, '/') && !strpbrk(sources->items[0], "*?[") &&
        !bytes_end_with(bytes_of(name), ".h"))
        return sources->items[0];
    return NULL;
}

static size_t bytes_changed(struct bytes before, struct bytes after)
{
    size_t shorter = before.len < after.len ? before.len : after.len, start = 0, end = 0;

    while (start < shorter && before.data[start] == after.data[start])
        start++;
    while (start + end < shorter &&
           before.data[before.len - end - 1] == after.data[after.len - end - 1])
        end++;
    return before.len + after.len - 2 * (start + end);
}

/* Of the versions that were graded, a marker mended the one that their file is closest to. */
static struct key likeliest_original(const struct mending *mending, const char *path,
                                     struct bytes mended)
{
    const struct student *student = mending->student;
    const struct file *seen = files_find(&mending->seen, path);
    struct key original = original_of(mending->stored, &mending->seen, path);
    size_t least = seen ? bytes_changed(buf_bytes(&seen->contents), mended) : 0;
    struct error damaged;

    for (size_t i = 0; least && i < student->judged_count; i++) {
        const struct stored_submission *stored =
            &student->submissions[student->judged[i].submission];
        struct files files = {0};

        if (strings_equal(stored->details.part, mending->part->part))
            (void)results_get_files(mending->results, stored->source, &files, &damaged);
        const struct file *file = files_find(&files, path);
        if (file && bytes_changed(buf_bytes(&file->contents), mended) < least) {
            least = bytes_changed(buf_bytes(&file->contents), mended);
            original = text_key(buf_bytes(&file->contents));
        }
        files_release(&files);
    }
    return original;
}

static bool is_of(const struct repair *repair, const char *part, const char *path)
{
    return strings_equal(repair->part, part) && strcmp(repair->path, path) == 0;
}

static void add_repair(struct mending *mending, const char *path, struct key mended,
                       struct bytes text)
{
    const struct student *student = mending->student;
    struct repair *repair = APPEND(mending->repairs, mending->count);

    *repair = (struct repair){xstrdup(mending->part->part), xstrdup(path), mended,
                              likeliest_original(mending, path, text), false};
    for (size_t i = 0; i < student->repair_count; i++)
        if (is_of(&student->repairs[i], mending->part->part, path) &&
            key_equal(student->repairs[i].mended, mended))
            repair->original = student->repairs[i].original;
    repair->is_copy = key_equal(text_key(text), repair->original);
}

static int store_repair(struct mending *mending, const char *path, const char *meant,
                        struct error *err)
{
    size_t limit = (size_t)mending->part->limits.source_kb * 1024;
    struct source_file decoded = {0};
    struct files files = {0};
    struct buf raw = {0};
    struct key key;
    int result = file_read(path, source_file_read_size(limit), &raw, err);

    if (result == 0)
        decoded = source_file_decode(path, buf_bytes(&raw), limit);
    if (result == 0 && decoded.state != SUBMISSION_READY)
        result = fail_input(err, "a repair cannot be used: %s", decoded.problem);
    if (result == 0) {
        files_put(&files, meant, buf_bytes(&decoded.text));
        result = results_put_files(mending->results, &files, &key, err);
    }
    if (result == 0)
        add_repair(mending, meant, key, buf_bytes(&decoded.text));
    files_release(&files);
    source_file_release(&decoded);
    buf_release(&raw);
    return result;
}

/* Of a part, it is the latest version that has files, or else the latest. NULL if there is none. */
static const struct stored_submission *work_for(const struct student *student, const char *part)
{
    const struct stored_submission *found = NULL;

    if (!part)
        return student_seen(student);
    for (size_t i = 0; i < student->submission_count; i++) {
        const struct stored_submission *it = &student->submissions[i];

        if (it->order && strings_equal(it->details.part, part) &&
            (!found ||
             (key_is_set(it->source) == key_is_set(found->source) ? it->order > found->order
                                                                  : key_is_set(it->source))))
            found = it;
    }
    return found;
}

static int turn_to(struct mending *mending, const struct assignment *part, const char *path,
                   struct error *err)
{
    files_release(&mending->seen);
    mending->part = part;
    mending->stored = work_for(mending->student, part->part);
    if (!mending->stored)
        return fail_input(err,
                          "%s: %s has no submission of %s to mend; grade the file as their work",
                          path, mending->student->id, part->part);
    if (results_get_files(mending->results, mending->stored->source, &mending->seen, err) < 0)
        return fail_input(err, "%s: %s", path, err->message);
    return 0;
}

static int read_file(struct mending *mending, const char *path, const char *name, struct error *err)
{
    const struct assignment *part = parts_split_name(mending->assignment, name, &name);

    if (!part)
        return fail_input(
            err, "'%s' is in no part's folder; a repair is " REPAIRS_FOLDER "/ID/PART/FILE.c",
            path);
    if (turn_to(mending, part, path, err) < 0)
        return -1;

    const char *meant = file_meant(mending, name);

    if (!meant)
        return fail_input(err, "'%s' stands for none of the files that the assignment asks for",
                          path);
    for (size_t i = 0; i < mending->count; i++)
        if (is_of(&mending->repairs[i], mending->part->part, meant))
            return fail_input(err, "'%s' is a second repair of %s's %s; keep one", path,
                              mending->student->id, meant);
    return store_repair(mending, path, meant, err);
}

/* The student's files are named by what follows the first `start` bytes of a path. */
static int read_student_folder(struct mending *mending, const char *folder, size_t start,
                               struct error *err)
{
    struct strlist names = {0};
    int result = dir_list(folder, &names, err);

    for (size_t i = 0; result == 0 && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);
        struct stat info;

        if (names.items[i][0] != '.' && lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
            result = read_student_folder(mending, path, start, err);
        else if (is_source_name(names.items[i]))
            result = read_file(mending, path, path + start, err);
        free(path);
    }
    strlist_release(&names);
    return result;
}

/* With nothing of the student's to add to, part of a program would turn `missing` into a 0. */
static int check_whole(const struct mending *mending, const char *folder, struct error *err)
{
    const struct strlist *sources = &mending->part->sources;

    for (size_t i = 0; !mending->seen.count && i < sources->count; i++) {
        bool is_there = strpbrk(sources->items[i], "*?[") != NULL;

        for (size_t n = 0; n < mending->count; n++)
            is_there =
                is_there || is_of(&mending->repairs[n], mending->part->part, sources->items[i]);
        if (!is_there)
            return fail_input(
                err,
                "'%s' lacks %s: %s has no usable submission, so the repair must have every file",
                folder, sources->items[i], mending->student->id);
    }
    return 0;
}

/* NULL on failure. An id that is no safe file name goes by the name of its feedback. */
static const struct student *owner_of(const struct ledger *ledger, const char *path,
                                      struct error *err)
{
    for (size_t i = 0; i < ledger->count; i++)
        if (strcmp(ledger->students[i]->file_name, path_base(path)) == 0)
            return ledger->students[i];

    const struct student *student = ledger_find_named(ledger, path_base(path), err);
    if (!student)
        (void)fail_input(err, "%s: %s", path, err->message);
    return student;
}

/* `mendings` has one for each student of the ledger. */
static int read_entry(struct mending *mendings, const struct ledger *ledger, const char *path,
                      struct error *err)
{
    if (!dir_exists(path))
        return is_source_name(path_base(path))
                   ? fail_input(err,
                                "'%s' is in no student's folder; a repair is " REPAIRS_FOLDER
                                "/ID/FILE.c",
                                path)
                   : 0;

    const struct student *student = owner_of(ledger, path, err);
    if (!student)
        return -1;
    while (mendings->student != student)
        mendings++;

    int result = read_student_folder(mendings, path, strlen(path) + 1, err);
    for (size_t i = 0; result == 0 && i < mendings->count; i++) {
        size_t part = assignment_find_part(mendings->assignment, mendings->repairs[i].part);

        result = turn_to(mendings, assignment_part(mendings->assignment, part), path, err) < 0
                     ? -1
                     : check_whole(mendings, path, err);
    }
    files_release(&mendings->seen);
    return result;
}

int repairs_read(struct results *results, const struct assignment *assignment, struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    struct mending *mendings = xcalloc(ledger->count, sizeof *mendings);
    char *folder = path_join(results->dir, REPAIRS_FOLDER);
    struct strlist names = {0};
    int result = dir_exists(folder) ? dir_list(folder, &names, err) : 0;

    for (size_t i = 0; i < ledger->count; i++)
        mendings[i] = (struct mending){results, assignment, .student = ledger->students[i]};
    for (size_t i = 0; result == 0 && i < names.count; i++) {
        char *path = path_join(folder, names.items[i]);

        if (names.items[i][0] != '.')
            result = read_entry(mendings, ledger, path, err);
        free(path);
    }
    for (size_t i = 0; i < ledger->count; i++) {
        struct student *student = ledger->students[i];

        repairs_release(student->repairs, student->repair_count);
        student->repairs = mendings[i].repairs;
        student->repair_count = mendings[i].count;
    }
    strlist_release(&names);
    free(folder);
    free(mendings);
    return result;
}

static bool fits(const struct repair *repair, const struct stored_submission *submission,
                 const struct files *files)
{
    return strings_equal(repair->part, submission->details.part) &&
           key_equal(repair->original, original_of(submission, files, repair->path));
}

int repairs_apply(const struct results *results, const struct student *student,
                  const struct stored_submission *submission, struct key *source, struct error *err)
{
    struct files own = {0}, mended = {0};

    *source = submission->source;
    if (student->repair_count == 0)
        return 0;
    int result = results_get_files(results, submission->source, &own, err);
    files_put_all(&mended, &own);
    for (size_t i = 0; result == 0 && i < student->repair_count; i++)
        if (fits(&student->repairs[i], submission, &own))
            result = results_get_files(results, student->repairs[i].mended, &mended, err);
    /* A copy that is yet to be edited is no repair, and costs nothing. */
    if (result == 0 && mended.count && !key_equal(files_text_key(&mended), submission->text))
        result = results_put_files(results, &mended, source, err);
    files_release(&mended);
    files_release(&own);
    return result;
}

bool repairs_are_stale(const struct student *student, const struct stored_submission *submission,
                       const struct files *files)
{
    for (size_t i = 0; i < student->repair_count; i++)
        if (!student->repairs[i].is_copy &&
            strings_equal(student->repairs[i].part, submission->details.part) &&
            !fits(&student->repairs[i], submission, files))
            return true;
    return false;
}

/* `before` is what may be there already, and be replaced. */
static int write_repair(const struct results *results, struct student *student,
                        const struct judged *judged, const struct file *before, struct bytes after,
                        char **path, struct error *err)
{
    const char *part = student->submissions[judged->submission].details.part;
    char *name = xasprintf(REPAIRS_FOLDER "/%s/%s%s%s", student->file_name, part ? part : "",
                           part ? "/" : "", before->path);
    struct written folder;

    replace_string(path, path_join(results->dir, name));
    written_open(&folder, results->dir, NULL, PRIVATE_FILE);
    written_note(&folder, name, key_of(buf_bytes(&before->contents)).hex);

    int result = written_close(&folder, written_put(&folder, name, after, PRIVATE_FILE, err), err);
    /* Even if it is as before, it is now for the present source. */
    for (size_t i = 0; i < student->repair_count; i++)
        if (is_of(&student->repairs[i], part, before->path))
            student->repairs[i].mended = (struct key){0};
    free(name);
    return result;
}

static int copy_files(const struct results *results, struct student *student,
                      const struct judged *judged, const struct files *files, struct strlist *notes,
                      struct error *err)
{
    char *path = NULL;
    int result = 0;

    for (size_t i = 0; result == 0 && i < files->count; i++) {
        const struct file *file = &files->items[i];

        result =
            write_repair(results, student, judged, file, buf_bytes(&file->contents), &path, err);
        if (result == 0)
            strlist_take(notes, xasprintf("Wrote %s, for you to mend.", path));
    }
    free(path);
    return result;
}

static int accept_hint(const struct results *results, struct student *student,
                       const struct judged *judged, const struct files *files,
                       struct strlist *notes, struct error *err)
{
    struct judgement judgement;
    const struct hint *hint = &judgement.hint;
    bool is_stored = results_get_judgement(results, judged->judgement, &judgement, err) == 0;
    const struct file *file =
        is_stored && hint->replacement ? files_find(files, hint->place.file) : NULL;
    struct buf after = {0};
    char *path = NULL;
    int result;

    if (file) {
        struct bytes before = buf_bytes(&file->contents);

        buf_add(&after, bytes_slice(before, 0, hint->offset));
        buf_add_string(&after, hint->replacement);
        buf_add(&after, bytes_slice(before, hint->offset + hint->length, SIZE_MAX));
        result = write_repair(results, student, judged, file, buf_bytes(&after), &path, err);
    } else {
        result = fail_input(err, "%s for %s; to mend the file yourself, add --copy",
                            hint->sought ? "`grade --hint` found no edit"
                                         : "there is no edit from `cgrade grade --hint`",
                            student->id);
    }
    if (result == 0)
        strlist_take(notes, xasprintf("Wrote %s, with line %zu mended.", path, hint->place.line));
    free(path);
    buf_release(&after);
    judgement_release(&judgement);
    return result;
}

int repairs_start(struct results *results, struct student *student, const struct judged *judged,
                  bool copy, struct strlist *notes, struct error *err)
{
    struct files files = {0};
    int result = results_get_files(results, judged->source, &files, err);

    if (result == 0 && files.count == 0)
        result = fail_input(
            err, "%s has no source to mend; to supply one, put it in %s/" REPAIRS_FOLDER "/%s/",
            student->id, results->dir, student->file_name);
    if (result == 0)
        result = (copy ? copy_files : accept_hint)(results, student, judged, &files, notes, err);
    files_release(&files);
    return result;
}
