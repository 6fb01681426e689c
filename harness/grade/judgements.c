#include "grade/judgements.h"

#include <stdlib.h>
#include <string.h>

#include "base/progress.h"
#include "base/workers.h"
#include "grade/fresh_cases.h"
#include "grade/late.h"
#include "grade/records.h"
#include "grade/staff/repairs.h"
#include "grade/store/format1.h"

/* What one student's `judged` are to be, once each has its judgement. */
struct plan {
    struct student *student;
    struct judged *judged;
    size_t count;
    char *error;
    struct key *versions; /* for each judgement that is kept, those of the tools that made it */
    bool was_damaged;
};

/* Sorted by key, those who share a judgement lie together. */
struct need {
    struct plan *plan;
    struct judged *judged;
};

struct job {
    const struct need *needs;
    size_t count;
    bool only_for_hint; /* it has a judgement, which keeps all but its hint */
};

struct batch {
    struct results *results;
    const struct class_request *request;
    const struct stored_assignment *current;
    struct judge *judge;
    struct suite fresh;
    struct plan *plans; /* one for each student */
    struct need *needs;
    size_t need_count;
    struct job *jobs;
    size_t job_count;
    struct progress progress;
};

/* What there is of a judgement in the store. */
enum holding { HELD_NOTHING, HELD_DAMAGED, HELD_WITHOUT_HINT, HELD_WHOLE };

void judgement_make(const struct results *results, const struct judge *judge,
                    const struct student *student, const struct judged *judged,
                    struct judgement *judgement)
{
    const struct submission *details = &student->submissions[judged->submission].details;
    bool has_files = key_is_set(judged->source);
    struct submission nameless = {.id = xstrdup("submission"),
                                  .state = has_files ? SUBMISSION_READY : details->state,
                                  .problem = has_files ? NULL : xstrdup(details->problem)};
    struct error err;

    *judgement = (struct judgement){0};
    if (results_get_files(results, judged->source, &nameless.files, &err) < 0)
        judgement_fail(judgement, err.message);
    else
        judge_submission(judge, &nameless, judgement);
    submission_release(&nameless);
}

static struct key key_for(const struct batch *batch, const struct student *student,
                          const struct judged *judged, struct key tools)
{
    const struct submission *details = &student->submissions[judged->submission].details;
    bool has_files = key_is_set(judged->source);
    char *facts = xasprintf("%s\n%s\n%d\n%s", batch->current->judging.hex, tools.hex,
                            (int)(has_files ? SUBMISSION_READY : details->state),
                            has_files ? judged->source.hex : details->problem);
    struct key key = key_of(bytes_of(facts));

    free(facts);
    return key;
}

static bool could_use_hint(const struct judgement *judgement)
{
    for (size_t i = 0; judgement->end == JUDGEMENT_RAN && i < judgement->reading_count; i++)
        if (judgement->readings[i].failure_count == 0)
            return false;
    return !judgement->hint.sought;
}

static struct key key_of_versions(const struct strlist *tools)
{
    char *names = strlist_join(tools, "\n");
    struct key key = key_of(bytes_of(names));

    free(names);
    return key;
}

/* `versions`, which may be NULL, gets those of the tools that made it. */
static enum holding holding_of(const struct batch *batch, const struct judged *judged,
                               struct key *versions)
{
    const struct results *results = batch->results;
    struct judgement judgement = {0};
    struct record record = {0};
    struct error ignored;

    if (!results_hold_judgement(results, judged->judgement))
        return HELD_NOTHING;
    bool is_old = key_is_set(judged->old_record);
    int result = is_old ? format1_read_record(results->dir, judged, &record, &ignored)
                        : results_get_judgement(results, judged->judgement, &judgement, &ignored);
    bool lacks_hint = batch->request->judge.hint && !is_old && key_is_set(judged->source) &&
                      could_use_hint(&judgement);
    if (versions)
        *versions = key_of_versions(is_old ? &record.tools : &judgement.tools);
    judgement_release(&judgement);
    record_release(&record);
    return result < 0 ? HELD_DAMAGED : lacks_hint ? HELD_WITHOUT_HINT : HELD_WHOLE;
}

/* Whether an earlier judgement, which is whole, can serve for `wanted`. */
static bool reuse(const struct batch *batch, struct plan *plan, struct judged old,
                  struct judged *wanted)
{
    const struct class_request *request = batch->request;
    bool is_old_record = key_is_set(old.old_record);
    struct error ignored;

    if (!is_old_record &&
        key_equal(old.judgement, key_for(batch, plan->student, wanted, old.tools))) {
        wanted->tools = old.tools;
        wanted->judgement = old.judgement;
        return true;
    }

    const struct stored_assignment *then =
        results_get_assignment(batch->results, old.assignment, &ignored);
    if (!is_old_record || !then ||
        !stored_marks_alike(then, batch->current->judging, request->assignment))
        return false;
    old.submission = wanted->submission;
    *wanted = old;
    return true;
}

/* Returns whether `wanted` needs nothing more. */
static bool look_back(const struct batch *batch, struct plan *plan, struct judged *wanted)
{
    const struct student *student = plan->student;

    for (const struct judged *old = student->judged; old < student->judged + student->judged_count;
         old++) {
        if (!key_equal(old->source, wanted->source) ||
            (!key_is_set(old->source) && old->submission != wanted->submission))
            continue;
        struct key versions = {0};
        enum holding holding = holding_of(batch, old, &versions);
        plan->was_damaged = plan->was_damaged || holding == HELD_DAMAGED;
        if (holding < HELD_WITHOUT_HINT || !reuse(batch, plan, *old, wanted))
            continue;
        plan->versions[wanted - plan->judged] = versions;
        return holding == HELD_WHOLE;
    }
    return false;
}

static void make_plan(struct batch *batch, const struct late_rule *late, struct plan *plan)
{
    const struct class_request *request = batch->request;
    struct student *student = plan->student;
    bool is_in_run = student->is_named || request->paths->count == 0;
    bool uses_present_tools = is_in_run && (request->paths->count || request->afresh);
    size_t *indexes = xcalloc(student->submission_count, sizeof *indexes);
    struct error err;

    student->grading = is_in_run ? GRADING_UNCHANGED : GRADING_KEPT;
    plan->count = late_contenders(student, late, indexes);
    plan->judged = xcalloc(plan->count, sizeof *plan->judged);
    plan->versions = xcalloc(plan->count, sizeof *plan->versions);
    for (size_t i = 0; i < plan->count; i++) {
        struct judged *wanted = &plan->judged[i];

        *wanted = (struct judged){indexes[i], .assignment = batch->current->key,
                                  .seed = request->assignment->seed};
        if (repairs_apply(batch->results, student, &student->submissions[indexes[i]],
                          &wanted->source, &err) < 0)
            replace_string(&plan->error, xstrdup(err.message));
        else if (uses_present_tools || !look_back(batch, plan, wanted))
            *APPEND(batch->needs, batch->need_count) = (struct need){plan, wanted};
    }
    free(indexes);
}

static void work(void *context, size_t index, struct buf *result)
{
    const struct batch *batch = context;
    const struct job *job = &batch->jobs[index];
    const struct judged *judged = job->needs->judged;
    struct judgement made, kept = {0};
    struct error ignored;

    judgement_make(batch->results, batch->judge, job->needs->plan->student, judged, &made);
    if (made.end == JUDGEMENT_RAN && batch->fresh.count) {
        struct files files = {0};

        if (results_get_files(batch->results, judged->source, &files, &ignored) == 0)
            fresh_cases_try(batch->request->assignment, batch->judge, &batch->fresh, &files, &made);
        files_release(&files);
    }
    /* Looking for a hint must change no mark, even that of a program whose output varies. */
    if (job->only_for_hint && made.end != JUDGEMENT_FAILED &&
        results_get_judgement(batch->results, judged->judgement, &kept, &ignored) == 0) {
        struct judgement grafted = kept;

        grafted.hint = made.hint;
        grafted.hinted = made.hinted;
        judgement_serialise(&grafted, result);
    } else {
        judgement_serialise(&made, result);
    }
    judgement_release(&kept);
    judgement_release(&made);
}

static int finished(void *context, size_t index, const struct buf *result, struct error *err)
{
    struct batch *batch = context;
    const struct job *job = &batch->jobs[index];
    struct judgement judgement = {0};
    int outcome = 0;

    if (!result || judgement_parse(buf_bytes(result), &judgement, err) < 0)
        judgement_fail(&judgement, err->message);
    if (judgement.end != JUDGEMENT_FAILED)
        outcome = results_put_judgement(batch->results, job->needs->judged->judgement,
                                        buf_bytes(result), err);
    for (size_t i = 0; i < job->count; i++) {
        struct plan *plan = job->needs[i].plan;

        plan->student->grading = GRADING_JUDGED;
        if (judgement.end == JUDGEMENT_FAILED && !job->only_for_hint)
            replace_string(&plan->error, xstrdup(judgement.error));
    }
    judgement_release(&judgement);
    progress_step(&batch->progress);
    return outcome;
}

static int by_key(const void *a, const void *b)
{
    const struct need *first = a, *second = b;

    return strcmp(first->judged->judgement.hex, second->judged->judgement.hex);
}

static void list_jobs(struct batch *batch)
{
    struct key tools = key_parse(judge_fingerprint(batch->judge));
    struct need *needs = batch->needs;

    for (struct need *need = needs; need < needs + batch->need_count; need++) {
        if (key_is_set(need->judged->judgement))
            continue;
        need->judged->tools = tools;
        need->judged->judgement = key_for(batch, need->plan->student, need->judged, tools);
    }
    qsort(needs, batch->need_count, sizeof *needs, by_key);
    for (size_t first = 0, end = 0; first < batch->need_count; first = end) {
        enum holding holding = holding_of(batch, needs[first].judged, NULL);
        bool afresh = false;

        for (; end < batch->need_count && by_key(&needs[first], &needs[end]) == 0; end++) {
            struct plan *plan = needs[end].plan;

            plan->was_damaged = plan->was_damaged || holding == HELD_DAMAGED;
            afresh = afresh || (batch->request->afresh && plan->student->grading != GRADING_KEPT);
        }
        if (afresh || holding != HELD_WHOLE)
            *APPEND(batch->jobs, batch->job_count) =
                (struct job){needs + first, end - first, !afresh && holding == HELD_WITHOUT_HINT};
    }
}

static bool holds_a_mark(const struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->mark.has_score)
            return true;
    return false;
}

static bool keeps_two_toolchains(const struct batch *batch)
{
    struct key first = {0};

    for (const struct plan *plan = batch->plans; plan < batch->plans + batch->results->ledger.count;
         plan++) {
        for (size_t i = 0; i < plan->count; i++) {
            if (!key_is_set(first))
                first = plan->versions[i];
            if (key_is_set(plan->versions[i]) && !key_equal(first, plan->versions[i]))
                return true;
        }
    }
    return false;
}

/* Whoever was judged by other versions of the tools is judged again. Returns whether anyone was. */
static bool drop_other_toolchains(struct batch *batch)
{
    struct judgement sample;
    bool any = false;

    judge_submission(batch->judge, &(struct submission){.state = SUBMISSION_MISSING, .problem = ""},
                     &sample);
    struct key present = key_of_versions(&sample.tools);
    judgement_release(&sample);
    for (struct plan *plan = batch->plans; plan < batch->plans + batch->results->ledger.count;
         plan++) {
        for (size_t i = 0; i < plan->count; i++) {
            struct judged *judged = &plan->judged[i];

            if (!key_is_set(plan->versions[i]) || key_equal(plan->versions[i], present))
                continue;
            *judged = (struct judged){judged->submission, judged->source, batch->current->key,
                                      .seed = batch->request->assignment->seed};
            *APPEND(batch->needs, batch->need_count) = (struct need){plan, judged};
            any = true;
        }
    }
    return any;
}

/* A generator or a solution that fails on some other seed must not stop the class. */
static void make_fresh_cases(struct batch *batch, struct remarks *remarks)
{
    struct error err;

    if (batch->job_count == 0 ||
        fresh_cases_make(batch->request->assignment, batch->judge, &batch->fresh, &err) == 0)
        return;
    suite_release(&batch->fresh);
    strlist_take(&remarks->doubts,
                 xasprintf("No fresh cases were tried, since your generator or solution failed "
                           "under another seed: %s",
                           err.message));
}

static int meet_needs(struct batch *batch, struct remarks *remarks, struct error *err)
{
    const struct class_request *request = batch->request;

    batch->judge = judge_open(request->assignment, &request->judge, err);
    if (!batch->judge && err->status == EXIT_BAD_INPUT)
        return -1;
    if (!batch->judge && holds_a_mark(&batch->results->ledger))
        return fail_grader(err, "%s\nNothing was graded, and the marks in '%s' stand.",
                           err->message, batch->results->dir);
    if (!batch->judge) {
        for (size_t i = 0; i < batch->need_count; i++)
            replace_string(&batch->needs[i].plan->error, xstrdup(err->message));
        return 0;
    }
    if (drop_other_toolchains(batch))
        strlist_add(&remarks->notes, "The compiler, Valgrind or cgrade has changed, so the whole "
                                     "class was graded with the present ones.");
    list_jobs(batch);
    make_fresh_cases(batch, remarks);

    const struct workers workers = {batch->job_count, request->jobs, batch, work, finished};
    progress_start(&batch->progress, stderr, batch->job_count);
    int result = workers_run(&workers, err);
    progress_end(&batch->progress);
    suite_release(&batch->fresh);
    judge_close(batch->judge);
    return result;
}

static bool mark_can_stand(const struct batch *batch, const struct student *student)
{
    struct error ignored;
    bool whole = student->mark.has_score;

    for (size_t i = 0; whole && i < student->judged_count; i++)
        whole = holding_of(batch, &student->judged[i], NULL) >= HELD_WITHOUT_HINT &&
                results_get_assignment(batch->results, student->judged[i].assignment, &ignored);
    return whole;
}

static void carry_out(const struct batch *batch, struct plan *plan)
{
    struct student *student = plan->student;

    replace_string(&student->error, xstrdup(plan->error));
    if (plan->error) {
        student->grading = GRADING_FAILED;
        if (mark_can_stand(batch, student))
            return;
        /* The best of several cannot be told while one of them has no mark. */
        plan->judged[0] = plan->judged[plan->count - 1];
        plan->judged[0].judgement = plan->judged[0].old_record = (struct key){0};
        plan->judged[0].assignment = batch->current->key;
        plan->count = 1;
    }
    free(student->judged);
    student->judged = plan->judged;
    student->judged_count = plan->count;
    plan->judged = NULL;
}

static void remark(const struct batch *batch, struct remarks *remarks)
{
    struct strlist damaged = {0}, kept = {0}, old = {0};

    for (size_t i = 0; i < batch->results->ledger.count; i++) {
        const struct plan *plan = &batch->plans[i];
        const struct student *student = plan->student;

        if (plan->was_damaged)
            strlist_add(&damaged, student->id);
        if (student->grading == GRADING_KEPT && student->mark.status != STATUS_MISSING)
            strlist_add(&kept, student->id);
        if (key_is_set(student->judged->old_record) && student->mark.has_score)
            strlist_add(&old, student->id);
    }
    remark_on(&remarks->doubts, "A stored judgement was altered or damaged, so it was made again",
              &damaged);
    remark_on(&remarks->notes, "Not in this run's paths, so kept from earlier runs", &kept);
    remark_on(&remarks->notes, "Judged by cgrade 1.0, and left so until anyone is graded again",
              &old);
}

int judgements_obtain(struct results *results, const struct class_request *request,
                      const struct stored_assignment *current, struct remarks *remarks,
                      struct error *err)
{
    const struct ledger *ledger = &results->ledger;
    struct batch batch = {results, request, current,
                          .plans = xcalloc(ledger->count, sizeof(struct plan))};
    struct late_rule late = final_rules_of(ledger, request->assignment).late;

    for (size_t i = 0; i < ledger->count; i++) {
        batch.plans[i].student = ledger->students[i];
        make_plan(&batch, &late, &batch.plans[i]);
    }

    int result =
        batch.need_count || keeps_two_toolchains(&batch) ? meet_needs(&batch, remarks, err) : 0;
    for (size_t i = 0; result == 0 && i < ledger->count; i++)
        carry_out(&batch, &batch.plans[i]);
    if (result == 0)
        remark(&batch, remarks);
    for (size_t i = 0; i < ledger->count; i++) {
        free(batch.plans[i].judged);
        free(batch.plans[i].versions);
        free(batch.plans[i].error);
    }
    free(batch.plans);
    free(batch.needs);
    free(batch.jobs);
    return result;
}
