#include "grade/admit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "grade/history.h"
#include "grade/right_assignment.h"
#include "grade/staff/aliases.h"
#include "grade/store/file_names.h"
#include "grade/store/remembered.h"
#include "intake/intake.h"

static int scan(const struct class_run *run, const struct strlist *paths, const char *student_depth,
                struct submissions *found, struct error *err)
{
    const struct ledger *ledger = &run->results->ledger;
    struct strlist known = {0};
    const struct intake_options options = {
        .wanted = intake_wanted(run->assignment),
        .deadline = run->deadline,
        .skip_dir = run->results->dir,
        .roster = &known,
        .student_depth = student_depth,
    };

    if (run->book)
        strlist_add_all(&known, gradebook_ids(run->book));
    for (size_t i = 0; !run->drop_absent && i < ledger->count; i++)
        strlist_add(&known, ledger->students[i]->id);

    int result = intake_scan(paths, &options, found, err);
    strlist_release(&known);
    return result;
}

/* A file that came by e-mail is under a login or a name, where the download had the LMS's id. */
static struct student *student_of(const struct class_run *run, const struct submissions *found,
                                  const struct submission *submission)
{
    struct ledger *ledger = &run->results->ledger;
    struct student *student = ledger_find(ledger, submission->id);
    struct error ignored;

    if (student || submission->lms != LMS_NONE || run->drop_absent)
        return ledger_enter(ledger, submission->id);
    student = ledger_find_named(ledger, submission->id, &ignored);
    if (!student || !student->is_published || student_is_only_a_row(student) ||
        strcasecmp(student->id, submission->id) == 0 || submissions_find(found, student->id))
        return ledger_enter(ledger, submission->id);
    strlist_take(&run->remarks->notes,
                 xasprintf("Took %s to be the student %s%s%s.", submission->id, student->id,
                           student->name ? ", " : "", student->name ? student->name : ""));
    return student;
}

static int store_files(const struct results *results, struct submission *submission,
                       struct stored_submission *stored, struct error *err)
{
    int result = submission->state == SUBMISSION_READY ? intake_load(submission, err) : 0;

    if (result == 0 && submission->state == SUBMISSION_READY) {
        stored->text = files_text_key(&submission->files);
        result = results_put_files(results, &submission->files, &stored->source, err);
    }
    files_release(&submission->files);
    stored->details = submission_copy(submission);
    stored->identity = submission_identity(submission, stored->text);
    return result;
}

/* Appends each version, the likeliest last. If one of them changes, they are all new. */
static int store_versions(const struct results *results, struct submission *submission,
                          struct stored_submission **found, size_t *count, struct error *err)
{
    size_t first = *count;
    struct buf identities = {0};
    int result = 0;

    for (size_t i = submission->rival_count + 1; result == 0 && i--;) {
        struct stored_submission *stored = APPEND(*found, *count);

        result = store_files(results, submission_version(submission, i), stored, err);
        buf_add_string(&identities, stored->identity.hex);
    }
    for (size_t i = first; submission->rival_count && i < *count; i++) {
        struct stored_submission *stored = &(*found)[i];

        stored->together = key_of(buf_bytes(&identities));
        stored->identity = key_join(stored->together, stored->identity);
    }
    buf_release(&identities);
    return result;
}

static int take_submission(const struct class_run *run, struct student *student,
                           struct submission *latest, size_t origin, size_t class_size,
                           bool *is_new, struct error *err)
{
    struct stored_submission *found = NULL;
    size_t count = 0;
    int result = 0;

    for (size_t i = 0; result == 0 && i <= latest->earlier_count; i++)
        result =
            store_versions(run->results, i < latest->earlier_count ? &latest->earlier[i] : latest,
                           &found, &count, err);
    if (!student->name)
        student->name = xstrdup(latest->name);
    student->is_named = true;
    if (result == 0 && count) {
        size_t added = history_outlasting_origin(&run->results->ledger, student,
                                                 found[count - 1].identity, class_size);

        *is_new = history_add(student, found, count, origin, run->paths->count > 0);
        if (added && added != origin)
            history_put_last(student, added);
    }
    for (size_t i = 0; i < count; i++)
        submission_release(&found[i].details);
    free(found);
    return result;
}

static int take_all(const struct class_run *run, struct submissions *found, size_t origin,
                    struct strlist *changed, struct error *err)
{
    for (size_t i = 0; i < found->count; i++) {
        struct student *student = student_of(run, found, &found->items[i]);
        bool is_new = false;

        if (take_submission(run, student, &found->items[i], origin, found->count, &is_new, err) < 0)
            return -1;
        if (is_new && changed && student->is_published)
            strlist_add(changed, student->id);
    }
    strlist_add_all(&run->remarks->notes, &found->notes);
    strlist_add_all(&run->remarks->doubts, &found->doubts);
    return 0;
}

static int refuse_empty(const struct strlist *paths, const struct submissions *found,
                        struct error *err)
{
    char *list = strlist_join(paths, "', '"), *notes = strlist_join(&found->notes, "\n");

    (void)fail_input(err, "there are no submissions in '%s'%s%s", list, *notes ? "\n" : "", notes);
    free(notes);
    free(list);
    return -1;
}

static void keep_paths(const struct class_run *run, struct strlist *kept)
{
    const struct strlist *paths = run->paths;

    strlist_release(kept);
    for (size_t i = 0; i < paths->count; i++)
        strlist_take(kept, remembered_path(run->results->dir, paths->items[i]));
}

static int admit_named(const struct class_run *run, struct error *err)
{
    struct ledger *ledger = &run->results->ledger;
    struct submissions found = {0};
    struct origin origin = {.student_depth = xstrdup(run->student_depth)};

    keep_paths(run, &origin.paths);
    const struct origin *same = origin_find(ledger, &origin.paths);
    if (same && !origin.student_depth && !run->drop_absent)
        origin.student_depth = xstrdup(same->student_depth);

    int result = scan(run, run->paths, origin.student_depth, &found, err);
    if (result == 0 && found.count == 0)
        result = refuse_empty(run->paths, &found, err);
    if (result == 0)
        result = assignment_fits_class(run, &found, err);
    /* The folder is made only now, so that a mistyped path leaves none behind. */
    if (result == 0)
        result = results_create(run->results, err);
    keep_paths(run, &origin.paths);
    size_t number = origin_add(ledger, origin, run->drop_absent);
    if (result == 0)
        result = take_all(run, &found, number, NULL, err);
    submissions_release(&found);
    return result;
}

/* With some of its paths gone, intake could read the rest differently, so none is scanned. */
static int admit_origin(const struct class_run *run, const struct origin *origin, struct error *err)
{
    struct submissions found = {0};
    struct strlist paths = {0}, gone = {0}, changed = {0};
    struct stat info;
    int result = 0;

    for (size_t i = 0; i < origin->paths.count; i++) {
        strlist_take(&paths, recalled_path(run->results->dir, origin->paths.items[i]));
        if (lstat(paths.items[i], &info) < 0)
            strlist_add(&gone, paths.items[i]);
    }
    if (gone.count && run->drop_absent)
        result =
            fail_input(err, "'%s' is gone; give --drop-absent the paths of all who are to stay",
                       gone.items[0]);
    if (gone.count == 0)
        result = scan(run, &paths, origin->student_depth, &found, err);
    if (result == 0)
        result = take_all(run, &found, origin->number, &changed, err);
    remark_on(&run->remarks->notes, "Paths that are gone, so the stored copies were used", &gone);

    char *words = xasprintf("'%s'%s now holds other work than at the last run, for",
                            paths.count ? paths.items[0] : "",
                            paths.count > 1 ? " or a path given with it" : "");
    remark_on(&run->remarks->doubts, words, &changed);
    free(words);
    strlist_release(&paths);
    submissions_release(&found);
    return result;
}

static void drop_absent(const struct class_run *run)
{
    struct ledger *ledger = &run->results->ledger;
    struct strlist ids = {0};

    for (size_t i = ledger->count; i--;) {
        struct student *student = ledger->students[i];

        if (student->is_named) {
            history_withdraw_unheld(student);
        } else if (!run->book || !student_is_only_a_row(student)) {
            if (!student_is_only_a_row(student))
                strlist_add(&ids, student->id);
            ledger_remove(ledger, i);
        }
    }
    if (ids.count) {
        strlist_sort(&ids);
        char *list = strlist_join(&ids, ", ");
        strlist_take(&run->remarks->notes,
                     xasprintf("Dropped %zu student%s not in this run's paths: %s", ids.count,
                               plural(ids.count), list));
        free(list);
    }
    strlist_release(&ids);
}

static bool dates_other_work(const struct student *student, const struct stored_submission *stored,
                             const char *time)
{
    for (size_t i = 0; time && i < student->submission_count; i++) {
        const struct stored_submission *other = &student->submissions[i];

        if (other->details.submitted_at && strcmp(other->details.submitted_at, time) == 0 &&
            !came_together(other, stored) && !key_equal(other->text, stored->text))
            return true;
    }
    return false;
}

/* A worksheet and a download may be of different days, so a time stays with the work that it was
 * first seen with. */
static void take_state(const struct student *student, struct stored_submission *stored,
                       const struct submission *row)
{
    struct submission *latest = &stored->details;
    int newer = latest->submitted_at && row->submitted_at
                    ? strcmp(row->submitted_at, latest->submitted_at)
                    : 0;

    latest->locked = row->locked;
    /* The LMS knows nothing of a file that was sent to replace its own. */
    if (latest->commit || (latest->lms != row->lms && row->lms != LMS_NONE))
        return;
    latest->draft = row->draft;
    replace_string(&latest->due_at, xstrdup(row->due_at));
    if (newer > 0)
        replace_string(&latest->unread,
                       xstrdup("the worksheet has a later submission than this: download again"));
    if (newer || (!latest->submitted_at && dates_other_work(student, stored, row->submitted_at)))
        return;
    latest->late = row->late;
    latest->late_seconds = row->late_seconds;
    replace_string(&latest->submitted_at, xstrdup(row->submitted_at));
}

static void take_row(const struct class_run *run, const struct submission *row)
{
    struct student *student = ledger_enter(&run->results->ledger, row->id);

    if (student->submission_count == 0) {
        struct stored_submission nothing = {.details = submission_copy(row)};

        nothing.identity = submission_identity(row, nothing.text);
        history_add(student, &nothing, 1, 0, true);
        submission_release(&nothing.details);
    }

    student->is_named = student->is_named || student_is_only_a_row(student);
    for (size_t i = 0; i < student->submission_count; i++)
        if (came_together(&student->submissions[i], student_latest(student)))
            take_state(student, &student->submissions[i], row);
    if (row->name)
        replace_string(&student->name, xstrdup(row->name));
    strlist_release(&student->logins);
    replace_string(&student->section, NULL);
    gradebook_describe(run->book, student->id, &student->logins, &student->section);
    members_release(student->members, student->member_count);
    student->members = gradebook_members(run->book, student->id, &student->member_count);
    replace_string(&student->doubt, xstrdup(row->doubt));
}

/* A gradebook says afresh who is missing. */
static int match_gradebook(const struct class_run *run, struct error *err)
{
    struct ledger *ledger = &run->results->ledger;
    struct submissions class = {0};

    for (size_t i = 0; i < ledger->count; i++) {
        const struct student *student = ledger->students[i];

        if (student_is_only_a_row(student))
            continue;
        struct submission *row = APPEND(class.items, class.count);
        *row =
            student_submission(student, (size_t)(student_latest(student) - student->submissions));
        student_set_download(student, row);
        strlist_add_all(&row->known_as, &student->known_as);
        row->draft = row->locked = false;
        replace_string(&row->doubt, NULL);
        if (row->lms == LMS_MOODLE) {
            row->late = false;
            row->late_seconds = 0;
            replace_string(&row->submitted_at, NULL);
            replace_string(&row->due_at, NULL);
        }
    }

    ledger->has_worksheet = gradebook_is_worksheet(run->book);
    int result = gradebook_enrol(run->book, &class, err);
    for (size_t i = 0; result == 0 && i < class.count; i++)
        take_row(run, &class.items[i]);
    for (size_t i = ledger->count; result == 0 && i--;)
        if (student_is_only_a_row(ledger->students[i]) && !ledger->students[i]->is_named)
            ledger_remove(ledger, i);
    strlist_add_all(&run->remarks->notes, &class.notes);
    strlist_add_all(&run->remarks->doubts, &class.doubts);
    submissions_release(&class);
    return result;
}

/* A name, once given, is kept, so that a link to someone's feedback never comes to be another's. */
static void name_files(const struct ledger *ledger)
{
    json_t *used = json_object();

    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->file_name)
            file_names_reserve(used, ledger->students[i]->file_name);
    for (size_t i = 0; i < ledger->count; i++)
        if (!ledger->students[i]->file_name)
            ledger->students[i]->file_name = file_names_choose(used, ledger->students[i]->id);
    json_decref(used);
}

int admit(const struct class_run *run, struct error *err)
{
    struct ledger *ledger = &run->results->ledger;
    int result = run->paths->count ? admit_named(run, err) : 0;

    if (!run->paths->count && run->drop_absent && ledger->origin_count == 0)
        return fail_input(err, "give --drop-absent the paths of all who are to stay");
    for (size_t i = 0; result == 0 && !run->paths->count && i < ledger->origin_count; i++)
        result = admit_origin(run, &ledger->origins[i], err);
    if (result < 0)
        return -1;
    if (run->drop_absent)
        drop_absent(run);
    if (aliases_read(run->results->dir, ledger, err) < 0 ||
        (run->book && match_gradebook(run, err) < 0))
        return -1;
    name_files(ledger);
    ledger_index_names(ledger);
    return 0;
}
