#include "grade/class_run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
#include "grade/staff/repairs.h"
#include "grade/store/remembered.h"
#include "grade/store/store.h"
#include "lms/offered.h"

struct run {
    struct results *results;
    const struct class_request *request;
    struct gradebook *book;
    json_t *offered;
    struct summary summary;
};

static int check_request(struct run *run, struct error *err)
{
    const struct class_request *request = run->request;
    const struct strlist *sources = &request->assignment->sources;
    struct ledger *ledger = &run->results->ledger;
    struct deadline parsed;

    if (assignment_fits_folder(run->results, request, err) < 0)
        return -1;
    if (!ledger->count)
        replace_string(&ledger->source_name, xstrdup(sources->items[0]));
    if (request->deadline)
        return deadline_parse(request->deadline, &parsed, err);
    if (request->assignment->late.amount)
        return fail_input(err, "there is a late penalty and no deadline; give --deadline, or set "
                               "`deadline` under [late]");
    return 0;
}

/* With the ledger deleted, a run on some of the class would leave out the rest in silence. */
static int check_for_lost_students(const struct run *run, struct error *err)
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
    if (lost.count && !run->request->drop_absent)
        result = fail_input(err,
                            "'%s/" LEDGER_FILE "' is gone, and '%s' has marks for %s. Restore it "
                            "from a backup, or give the whole class's paths and options again, or "
                            "add --drop-absent to go on without them",
                            dir, path, listing);
    else if (had_marks)
        strlist_take(&run->summary.remarks->doubts,
                     xasprintf("'%s/" LEDGER_FILE "' was gone, so this run knew nothing of earlier "
                               "options, submissions or marks.",
                               dir));
    free(listing);
    strlist_release(&lost);
    sheet_release(&sheet);
    free(path);
    return result;
}

static int read_staff_files(struct run *run, struct error *err)
{
    const struct class_request *request = run->request;
    struct ledger *ledger = &run->results->ledger;
    struct strlist *doubts = &run->summary.remarks->doubts;
    const char *dir = run->results->dir;
    const struct stored_assignment *earlier =
        results_get_assignment(run->results, ledger->assignment, err);

    if (adjustments_read(dir, &request->adjustments, ledger, err) < 0 ||
        hand_marks_read(dir, request->assignment, earlier ? earlier->assignment : NULL, ledger,
                        doubts, err) < 0 ||
        extensions_read(dir, request->deadline, ledger, err) < 0)
        return -1;
    return repairs_read(run->results, request->assignment, err);
}

static int load_gradebook(struct run *run, struct error *err)
{
    struct gradebook_options options = run->request->gradebook;
    char *path = path_join(run->results->dir, OFFERED_FILE);
    struct buf text = {0};

    if (file_read_regular(path, SIZE_MAX, &text, err) == 0)
        options.offered = run->offered = offered_parse(&text);
    buf_release(&text);
    free(path);
    run->book = gradebook_load(&options, err);
    return run->book ? 0 : -1;
}

/* The copy serves once the export has been cleared out of a downloads folder. */
static int copy_gradebook(const struct run *run, struct error *err)
{
    struct buf text = {0};
    struct error ignored;
    int result = 0;

    if (run->book && file_read(run->request->gradebook.path, SIZE_MAX, &text, &ignored) == 0)
        result = store_write(run->results->dir, GRADEBOOK_COPY, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static const struct stored_assignment *remember(struct run *run, struct error *err)
{
    const struct class_request *request = run->request;
    struct results *results = run->results;
    struct ledger *ledger = &results->ledger;
    const struct stored_assignment *current =
        results_put_assignment(results, request->assignment, err);

    if (!current || copy_gradebook(run, err) < 0 ||
        (request->deadline && time_zone_keep(&results->zone, results->dir, err) < 0))
        return NULL;
    remembered_set(results, request->option_names, request->option_values);
    replace_string(&ledger->deadline, xstrdup(request->deadline));
    ledger->assignment = current->key;
    ledger->solution = request->solution;
    ledger->lacks_options = request->is_stored_copy;
    /* So that a first run which is stopped can be finished with --out alone. */
    if (!ledger_exists(results->dir) && ledger_save(results->dir, ledger, err) < 0)
        return NULL;
    return current;
}

static int report(const struct run *run, struct error *err)
{
    const struct ledger *ledger = &run->results->ledger;
    struct report_style style = report_style_for(STDOUT_FILENO);
    const char *first_error = NULL;
    struct buf text = {0};
    size_t failed = 0;

    summary_write(&run->summary, run->results->dir, run->request, &style, &text);
    fputs(buf_string(&text), stdout);
    fflush(stdout);
    buf_release(&text);
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->grading == GRADING_FAILED && failed++ == 0)
            first_error = ledger->students[i]->error;
    if (failed == 0)
        return 0;
    return fail_grader(err, "%zu submission%s could not be graded: %s", failed, plural(failed),
                       first_error);
}

static int take_steps(struct run *run, struct error *err)
{
    const struct class_request *request = run->request;
    struct results *results = run->results;
    const struct admission admission = {request, results, run->book, run->summary.remarks};
    const struct stored_assignment *current;

    if (admit(&admission, err) < 0 ||
        (!ledger_exists(results->dir) && check_for_lost_students(run, err) < 0) ||
        read_staff_files(run, err) < 0 || !(current = remember(run, err)) ||
        judgements_obtain(results, request, current, run->summary.remarks, err) < 0 ||
        publish(results, request, run->book, &run->summary, err) < 0 ||
        changes_commit(results->dir, &results->ledger, err) < 0)
        return -1;
    return report(run, err);
}

int class_run(struct results *results, const struct class_request *request, struct remarks *remarks,
              struct error *err)
{
    struct run run = {results, request, .summary = {.remarks = remarks}};
    int result =
        results->ledger.unlogged_changes ? changes_commit(results->dir, &results->ledger, err) : 0;

    if (result == 0)
        result = check_request(&run, err);
    if (result == 0 && request->gradebook.path)
        result = load_gradebook(&run, err);
    if (result == 0)
        result = take_steps(&run, err);
    summary_release(&run.summary);
    gradebook_free(run.book);
    json_decref(run.offered);
    return result;
}
