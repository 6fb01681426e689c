#include "grade/class_run.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "grade/adjustments.h"
#include "grade/enrol.h"
#include "grade/judgements.h"
#include "grade/publish.h"
#include "grade/store/store.h"

struct run {
    const struct class_request *request;
    struct gradebook *book;
    struct roll roll;
    struct strlist dropped_files;
    struct grading grading;
    struct summary summary;
};

static int scan(const struct run *run, struct submissions *intake, struct error *err)
{
    const struct class_request *request = run->request;
    const struct intake_options options = {
        .wanted = intake_wanted(request->assignment),
        .deadline = request->deadline,
        .skip_dir = request->dir,
        .roster = run->book ? gradebook_ids(run->book) : NULL,
    };

    if (intake_scan(request->paths, &options, intake, err) < 0)
        return -1;
    if (intake->count)
        return 0;
    char *paths = strlist_join(request->paths, "', '"), *notes = strlist_join(&intake->notes, "\n");
    (void)fail_input(err, "there are no submissions in '%s'%s%s", paths, *notes ? "\n" : "", notes);
    free(notes);
    free(paths);
    return -1;
}

static int open_roll(struct run *run, struct error *err)
{
    const char *dir = run->request->dir, *source_name = run->request->assignment->sources.items[0];

    if (roll_load(dir, &run->roll, err) < 0)
        return -1;
    if (run->roll.source_name && strcmp(run->roll.source_name, source_name) != 0)
        return fail_input(err,
                          "'%s' holds the marks for %s, and this assignment is %s; check "
                          "--assignment, or give --out another folder",
                          dir, run->roll.source_name, source_name);
    replace_string(&run->roll.source_name, xstrdup(source_name));
    return 0;
}

static bool same_file(const char *a, const char *b)
{
    struct stat first, second;

    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* A file given with --adjustments is remembered, or one forgotten option would undo it all. */
static int read_adjustments(struct run *run, const char *own, struct error *err)
{
    const char *given = run->request->adjustments;
    char **remembered = &run->roll.adjustments_path;

    if (adjustments_create(own, err) < 0)
        return -1;
    if (given) {
        char *absolute = realpath(given, NULL);

        replace_string(remembered,
                       same_file(given, own) ? NULL : xstrdup(absolute ? absolute : given));
        free(absolute);
    } else if (*remembered && access(*remembered, F_OK) < 0) {
        return fail_input(err,
                          "the last run took its adjustments from '%s', which is gone; name the "
                          "file with --adjustments, or go back to the folder's own with "
                          "--adjustments %s",
                          *remembered, own);
    }

    const char *path = given ? given : *remembered ? *remembered : own;
    if (*remembered && (!given || adjustments_exist(own)))
        strlist_take(&run->summary.notes,
                     xasprintf("Adjustments were read from %s, and not from %s.", path, own));
    return adjustments_read(path, &run->roll, err);
}

static bool holds_a_mark(const struct roll *roll)
{
    for (size_t i = 0; i < roll->count; i++)
        if (roll->students[i]->mark.has_score)
            return true;
    return false;
}

static int judge_class(struct run *run, struct error *err)
{
    const struct class_request *request = run->request;
    struct judge *judge = judge_open(request->assignment, &request->judge, err);

    if (!judge && err->status == EXIT_BAD_INPUT)
        return -1;
    if (!judge && holds_a_mark(&run->roll))
        return fail_grader(err, "%s\nNothing was graded, and the marks in '%s' stand.",
                           err->message, request->dir);
    if (!judge) {
        verdicts_fail_all(request->assignment, &run->roll, err->message, &run->grading);
        return 0;
    }
    int result = verdicts_obtain(request, judge, &run->roll, &run->grading, err);
    judge_close(judge);
    return result;
}

static int report(struct run *run, struct error *err)
{
    struct report_style style = report_style_for(STDOUT_FILENO);
    struct buf text = {0};

    summary_write(&run->summary, run->request, &run->grading, &style, &text);
    fputs(buf_string(&text), stdout);
    fflush(stdout);
    buf_release(&text);
    if (run->grading.failed == 0)
        return 0;
    return fail_grader(err, "%zu submission%s could not be graded: %s", run->grading.failed,
                       plural(run->grading.failed), run->grading.first_error);
}

static int run_locked(struct run *run, struct submissions *intake, struct error *err)
{
    const struct class_request *request = run->request;
    char *own_adjustments = path_join(request->dir, ADJUSTMENTS_FILE);
    struct enrolment enrolment = {.request = request,
                                  .book = run->book,
                                  .roll = &run->roll,
                                  .notes = &run->summary.notes,
                                  .dropped_files = &run->dropped_files};
    bool failed = open_roll(run, err) < 0 || enrol(&enrolment, intake, err) < 0 ||
                  read_adjustments(run, own_adjustments, err) < 0 || judge_class(run, err) < 0 ||
                  publish_remove(request->dir, &run->dropped_files, err) < 0 ||
                  publish(request, run->book, &run->roll, &run->summary, err) < 0 ||
                  roll_save(request->dir, &run->roll, err) < 0;

    free(own_adjustments);
    return failed ? -1 : report(run, err);
}

int class_run(const struct class_request *request, struct error *err)
{
    struct run run = {.request = request};
    struct submissions intake = {0};
    int result = -1, lock = -1;

    if (store_check(request->dir, err) < 0)
        goto out;
    if (request->gradebook.path && !(run.book = gradebook_load(&request->gradebook, err)))
        goto out;
    /* The folder is made only now, so that a mistyped path leaves none behind. */
    if (scan(&run, &intake, err) < 0 || (lock = store_lock(request->dir, err)) < 0)
        goto out;
    result = run_locked(&run, &intake, err);
out:
    if (lock >= 0)
        close(lock);
    submissions_release(&intake);
    summary_release(&run.summary);
    free(run.grading.first_error);
    strlist_release(&run.dropped_files);
    roll_release(&run.roll);
    gradebook_free(run.book);
    return result;
}
