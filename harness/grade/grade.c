#include "grade/grade.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/formats/sheet.h"
#include "base/formats/timestamp.h"
#include "base/text.h"
#include "grade/admit.h"
#include "grade/judgements.h"
#include "grade/publish/publish.h"
#include "grade/publish/sheets.h"
#include "grade/right_assignment.h"
#include "grade/staff/adjustments.h"
#include "grade/staff/extensions.h"
#include "grade/staff/hand_marks.h"
#include "grade/staff/notes.h"
#include "grade/staff/repairs.h"
#include "grade/store/remembered.h"
#include "grade/store/store.h"
#include "lms/offered.h"

static int check_request(const struct class_run *run, struct error *err)
{
    const struct strlist *sources = &run->assignment->sources;
    struct ledger *ledger = &run->results->ledger;
    struct deadline parsed;

    if (assignment_fits_folder(run, err) < 0)
        return -1;
    if (!ledger->count)
        replace_string(&ledger->source_name, xstrdup(sources->items[0]));
    if (run->deadline)
        return deadline_parse(run->deadline, &parsed, err);
    if (run->assignment->late.amount)
        return fail_input(err, "there is a late penalty and no deadline; give --deadline, or set "
                               "`deadline` under [late]");
    return 0;
}

/* With the ledger deleted, a run on some of the class would leave out the rest in silence. */
static int check_for_lost_students(const struct class_run *run, struct error *err)
{
    const char *dir = run->results->dir;
    char *path = path_join(dir, GRADES_FILE);
    struct strlist lost = {0};
    struct sheet sheet;
    struct error ignored;
    int result = 0;
    bool had_marks = sheet_read(path, (const char *[]){"id", NULL}, &sheet, &ignored) == 0;

    for (size_t i = sheet.first_data_row; had_marks && i < sheet.count; i++) {
        const char *id = sheet_text(&sheet.rows[i], sheet_column(&sheet, "id"));
        const char *score = sheet_text(&sheet.rows[i], sheet_column(&sheet, "score"));

        if (*score && !ledger_find_named(&run->results->ledger, id, &ignored))
            strlist_add(&lost, id);
    }
    char *listing = remark_listing("students who are not in these paths", &lost);
    if (lost.count && !run->drop_absent)
        result = fail_input(err,
                            "'%s/" LEDGER_FILE "' is gone, and '%s' has marks for %s. Restore it "
                            "from a backup, or give the whole class's paths and options again, or "
                            "add --drop-absent to go on without them",
                            dir, path, listing);
    else if (had_marks)
        strlist_take(&run->remarks->doubts,
                     xasprintf("'%s/" LEDGER_FILE "' was gone, so this run knew nothing of earlier "
                               "options, submissions or marks.",
                               dir));
    free(listing);
    strlist_release(&lost);
    sheet_release(&sheet);
    free(path);
    return result;
}

static int read_staff_files(const struct class_run *run, struct error *err)
{
    struct ledger *ledger = &run->results->ledger;
    const char *dir = run->results->dir;
    const struct stored_assignment *earlier =
        results_get_assignment(run->results, ledger->assignment, err);

    if (adjustments_read(dir, &run->adjustments, ledger, err) < 0 ||
        hand_marks_read(dir, run->assignment, earlier ? earlier->assignment : NULL, ledger,
                        run->remarks, err) < 0 ||
        notes_read(run->results, run->remarks, err) < 0 ||
        extensions_read(dir, run->deadline, ledger, err) < 0)
        return -1;
    return repairs_read(run->results, run->assignment, err);
}

static json_t *read_offered(const char *dir)
{
    char *path = path_join(dir, OFFERED_FILE);
    struct buf text = {0};
    struct error absent;
    json_t *offered =
        file_read_regular(path, SIZE_MAX, &text, &absent) == 0 ? offered_parse(&text) : NULL;

    buf_release(&text);
    free(path);
    return offered;
}

/* The copy serves once the export has been cleared out of a downloads folder. */
static int copy_gradebook(const struct class_run *run, struct error *err)
{
    struct buf text = {0};
    struct error ignored;
    int result = 0;

    if (run->book && file_read(run->gradebook.path, SIZE_MAX, &text, &ignored) == 0)
        result = store_write(run->results->dir, GRADEBOOK_COPY, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static int remember(struct class_run *run, struct error *err)
{
    struct results *results = run->results;
    struct ledger *ledger = &results->ledger;

    run->current = results_put_assignment(results, run->assignment, err);
    if (!run->current || copy_gradebook(run, err) < 0 ||
        store_make_id(results->dir, &ledger->folder_id, err) < 0 ||
        (run->deadline && time_zone_keep(&results->zone, results->dir, err) < 0))
        return -1;
    remembered_set(results, run->option_names, run->option_values);
    replace_string(&ledger->deadline, xstrdup(run->deadline));
    ledger->assignment = run->current->key;
    ledger->solution = run->solution;
    ledger->lacks_options = run->is_stored_copy;
    /* So that a first run which is stopped can be finished with --out alone. */
    return ledger_exists(results->dir) ? 0 : ledger_save(results->dir, ledger, err);
}

static int check_all_graded(const struct ledger *ledger, struct error *err)
{
    const char *first_error = NULL;
    size_t failed = 0;

    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->grading == GRADING_FAILED && failed++ == 0)
            first_error = ledger->students[i]->error;
    if (failed == 0)
        return 0;
    return fail_grader(err, "%zu submission%s could not be graded: %s", failed, plural(failed),
                       first_error);
}

static int take_steps(struct class_run *run, struct error *err)
{
    if (admit(run, err) < 0 ||
        (!ledger_exists(run->results->dir) && check_for_lost_students(run, err) < 0) ||
        read_staff_files(run, err) < 0 || remember(run, err) < 0 ||
        judgements_obtain(run, err) < 0 || notes_settle(run->results, run->remarks, err) < 0 ||
        publish(run, err) < 0)
        return -1;
    return check_all_graded(&run->results->ledger, err);
}

int grade_class(struct class_run *run, struct error *err)
{
    struct results *results = run->results;
    json_t *offered = NULL;

    if ((results->ledger.unlogged_changes && changes_commit(results, err) < 0) ||
        check_request(run, err) < 0)
        return -1;
    if (run->gradebook.path) {
        run->gradebook.offered = offered = read_offered(results->dir);
        run->book = gradebook_load(&run->gradebook, err);
    }

    int result = run->gradebook.path && !run->book ? -1 : take_steps(run, err);
    gradebook_free(run->book);
    json_decref(offered);
    return result;
}
