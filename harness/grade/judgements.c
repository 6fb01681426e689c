#include "grade/judgements.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "assignment/snapshot.h"
#include "base/hash.h"
#include "base/progress.h"
#include "base/workers.h"
#include "grade/adjustments.h"
#include "grade/store/store.h"
#include "model/record_json.h"

/* One student's need for a verdict. Sorted by key, those who share one lie together. */
struct need {
    char *key;
    struct student *student;
};

struct job {
    const struct need *needs;
    size_t count;
};

struct batch {
    const struct class_request *request;
    const struct judge *judge;
    struct grading *grading;
    struct job *jobs;
    size_t job_count;
    struct progress progress;
};

static int load_verdict(const char *dir, const struct attempt *attempt, struct record *record,
                        struct error *err)
{
    char *key = attempt_verdict_key(attempt);
    struct buf text = {0};

    *record = (struct record){0};
    int result = store_get(dir, SHELF_VERDICTS, key, &text, err);
    if (result == 0)
        result = record_parse(buf_bytes(&text), record, err);
    buf_release(&text);
    free(key);
    return result;
}

static bool has_stored_verdict(const char *dir, const struct attempt *attempt)
{
    struct record record;
    struct error ignored;
    bool stored = load_verdict(dir, attempt, &record, &ignored) == 0;

    record_release(&record);
    return stored;
}

void verdict_attach_student(struct record *record, const struct submission *submission)
{
    struct record own;

    record_init(&own, submission);
    replace_string(&record->id, xstrdup(own.id));
    replace_string(&record->name, xstrdup(own.name));
    replace_string(&record->source_path, xstrdup(own.source_path));
    replace_string(&record->submitted_at, xstrdup(own.submitted_at));
    record->late = own.late;
    record->attention[ATTENTION_SEVERAL_FILES] = own.attention[ATTENTION_SEVERAL_FILES];
    findings_take_all(&record->findings, &own.findings);
    record_release(&own);
}

int verdict_record(const char *dir, const struct assignment *assignment,
                   const struct student *student, struct record *record, struct error *err)
{
    const struct attempt *attempt = &student->attempt;

    if (!student->has_verdict) {
        judge_failed(assignment, &attempt->entry, student->error, record);
        replace_string(&record->source_sha256, xstrdup(attempt->source));
    } else if (load_verdict(dir, attempt, record, err) < 0) {
        return fail_grader(err, "the stored verdict of '%s' is damaged: %s", student->id,
                           err->message);
    } else {
        verdict_attach_student(record, &attempt->entry);
        record->attention[ATTENTION_REGRADE_FAILED] = student->error != NULL;
    }
    record->attention[ATTENTION_IDENTICAL] = student->first_twin != NULL;
    record->seed = attempt->seed;
    record->seed_withheld = false;
    adjustment_apply(student, record);
    return 0;
}

static int load_source(const char *dir, const char *key, struct buf *source, struct error *err)
{
    if (store_get(dir, SHELF_SOURCES, key, source, err) < 0)
        return -1;
    char *hash = hash_hex(buf_bytes(source));
    bool whole = strcmp(hash, key) == 0;
    free(hash);
    return whole ? 0 : fail_input(err, "the stored source is damaged; grade the submission again");
}

void verdict_judge(const char *dir, const struct assignment *assignment, const struct judge *judge,
                   const struct attempt *attempt, struct record *record)
{
    struct submission nameless = {.id = xstrdup("submission"),
                                  .state = attempt->entry.state,
                                  .problem = xstrdup(attempt->entry.problem)};
    struct error err;

    if (attempt->source &&
        load_source(
            dir, attempt->source,
            &files_put(&nameless.files, assignment->sources.items[0], bytes_of(""))->contents,
            &err) < 0)
        judge_failed(assignment, &nameless, err.message, record);
    else
        judge_and_score(judge, &nameless, record);
    record_withhold(record, &assignment->suite, assignment->private_seed, AUDIENCE_STAFF);
    submission_release(&nameless);
}

static void note_changes(struct student *student)
{
    const struct attempt *old = &student->attempt, *now = student->offered;
    struct strlist *changes = &student->changes;

    if (!student->has_verdict) {
        strlist_add(changes, "it could not be graded before");
    } else if (!old->source != !now->source) {
        strlist_add(changes, now->source ? "there is now a source" : "there is no longer a source");
    } else if (old->source && strcmp(old->source, now->source) != 0) {
        strlist_add(changes, "the source changed");
    } else if (old->entry.state != now->entry.state) {
        strlist_add(changes, "what was handed in changed");
    }
    if (!student->mark.has_score)
        return;
    if (old->seed != now->seed)
        strlist_take(changes, xasprintf("the seed changed from %" PRIu64 " to %" PRIu64, old->seed,
                                        now->seed));
    else if (strcmp(old->assignment, now->assignment) != 0)
        strlist_add(changes, "the assignment's cases or settings changed");
    if (strcmp(old->tools, now->tools) != 0)
        strlist_add(changes, "the grader, its tools or its options changed");
}

/* `error` is NULL if the offered attempt has its verdict. */
static void settle(struct student *student, const char *error, struct grading *grading)
{
    replace_string(&student->error, xstrdup(error));
    if (error && grading->failed++ == 0)
        grading->first_error = xstrdup(error);
    if (error && student->mark.has_score)
        return;
    if (error)
        strlist_add(&student->changes, "the grader failed");
    else
        note_changes(student);
    attempt_release(&student->attempt);
    student->attempt = *student->offered;
    *student->offered = (struct attempt){0};
    student->has_verdict = !error;
}

static void settle_job(const struct job *job, const char *error, struct grading *grading)
{
    for (size_t i = 0; i < job->count; i++)
        settle(job->needs[i].student, error, grading);
}

static void judge_job(void *context, size_t job, struct buf *result)
{
    const struct batch *batch = context;
    struct record record;

    verdict_judge(batch->request->dir, batch->request->assignment, batch->judge,
                  batch->jobs[job].needs[0].student->offered, &record);
    record_serialise(&record, false, result);
    record_release(&record);
}

static int keep_verdict(void *context, size_t index, const struct buf *result, struct error *err)
{
    struct batch *batch = context;
    const struct job *job = &batch->jobs[index];
    struct record record = {0};
    int outcome = 0;

    if (!result || record_parse(buf_bytes(result), &record, err) < 0) {
        settle_job(job, err->message, batch->grading);
    } else if (record.status == STATUS_GRADER_ERROR) {
        settle_job(job, record.error, batch->grading);
    } else {
        outcome = store_put(batch->request->dir, SHELF_VERDICTS, job->needs[0].key,
                            buf_bytes(result), err);
        settle_job(job, NULL, batch->grading);
        batch->grading->judged += job->count;
    }
    record_release(&record);
    progress_step(&batch->progress);
    return outcome;
}

static int by_key(const void *a, const void *b)
{
    const struct need *first = a, *second = b;

    return strcmp(first->key, second->key);
}

static int meet_needs(struct batch *batch, struct need *needs, size_t count, struct error *err)
{
    const struct class_request *request = batch->request;

    qsort(needs, count, sizeof *needs, by_key);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && by_key(&needs[first], &needs[end]) == 0)
            end++;
        struct job job = {needs + first, end - first};
        if (request->afresh || !has_stored_verdict(request->dir, needs[first].student->offered)) {
            *APPEND(batch->jobs, batch->job_count) = job;
        } else {
            settle_job(&job, NULL, batch->grading);
            batch->grading->unchanged += job.count;
        }
    }

    const struct workers workers = {batch->job_count, request->jobs, batch, judge_job,
                                    keep_verdict};
    progress_start(&batch->progress, stderr, batch->job_count);
    int result = workers_run(&workers, err);
    progress_end(&batch->progress);
    free(batch->jobs);
    return result;
}

static void offer_again(struct student *student)
{
    student->offered = xcalloc(1, sizeof *student->offered);
    student->offered->entry = submission_copy(&student->attempt.entry);
    student->offered->source = xstrdup(student->attempt.source);
}

static void give_settings(struct attempt *attempt, const char *assignment_key, const char *tools,
                          uint64_t seed)
{
    attempt->assignment = xstrdup(assignment_key);
    attempt->tools = xstrdup(tools);
    attempt->seed = seed;
}

/* Returns its key, for the caller to free, or NULL. */
static char *store_assignment(const struct class_request *request, struct error *err)
{
    struct buf text = {0};

    snapshot_write(request->assignment, &text);
    char *key = hash_hex(buf_bytes(&text));
    if (store_put(request->dir, SHELF_ASSIGNMENTS, key, buf_bytes(&text), err) < 0)
        replace_string(&key, NULL);
    buf_release(&text);
    return key;
}

int verdicts_obtain(const struct class_request *request, const struct judge *judge,
                    struct roll *roll, struct grading *grading, struct error *err)
{
    char *assignment_key = store_assignment(request, err);

    if (!assignment_key)
        return -1;
    struct batch batch = {.request = request, .judge = judge, .grading = grading};
    struct need *needs = xcalloc(roll->count, sizeof *needs);
    size_t count = 0;
    for (size_t i = 0; i < roll->count; i++) {
        struct student *student = roll->students[i];

        if (student->absent && student->mark.has_score &&
            has_stored_verdict(request->dir, &student->attempt)) {
            grading->outdated += strcmp(student->attempt.assignment, assignment_key) != 0;
            continue;
        }
        if (student->absent)
            offer_again(student);
        give_settings(student->offered, assignment_key, judge_fingerprint(judge),
                      request->assignment->seed);
        needs[count++] = (struct need){attempt_verdict_key(student->offered), student};
    }

    int result = meet_needs(&batch, needs, count, err);
    while (count)
        free(needs[--count].key);
    free(needs);
    free(assignment_key);
    return result;
}

void verdicts_fail_all(const struct assignment *assignment, struct roll *roll, const char *cause,
                       struct grading *grading)
{
    for (size_t i = 0; i < roll->count; i++) {
        struct student *student = roll->students[i];

        if (student->absent)
            continue;
        give_settings(student->offered, "", "", assignment->seed);
        settle(student, cause, grading);
    }
}
