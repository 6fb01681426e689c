#include "grade/judgements.h"

#include <stdlib.h>
#include <string.h>

#include "assignment/parts.h"
#include "base/processes/workers.h"
#include "base/progress.h"
#include "grade/fresh_cases.h"
#include "grade/plans.h"
#include "grade/records.h"

struct job {
    const struct need *needs;
    size_t count;
    bool only_for_hint; /* it has a judgement, which keeps all but its hint */
};

struct batch {
    const struct class_run *run;
    struct plans plans;
    struct examiner **examiners; /* one for each part, like `fresh` */
    struct suite *fresh;
    struct job *jobs;
    size_t job_count;
    struct progress progress;
};

void judgement_make(const struct results *results, const struct examiner *examiner,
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
        examine_submission(examiner, &nameless, judgement);
    submission_release(&nameless);
}

static size_t part_of(const struct batch *batch, const struct need *need)
{
    return judged_part(batch->run->assignment, need->plan->student, need->judged);
}

static void work(void *context, size_t index, struct buf *result)
{
    const struct batch *batch = context;
    const struct job *job = &batch->jobs[index];
    const struct judged *judged = job->needs->judged;
    struct judgement made, kept = {0};
    struct error ignored;

    judgement_make(batch->run->results, batch->examiners[part_of(batch, job->needs)],
                   job->needs->plan->student, judged, &made);
    /* Looking for a hint must change no mark, even that of a program whose output varies. */
    if (job->only_for_hint && made.end != JUDGEMENT_FAILED &&
        results_get_judgement(batch->run->results, judged->judgement, &kept, &ignored) == 0) {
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
        outcome = results_put_judgement(batch->run->results, job->needs->judged->judgement,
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
    struct need *needs = batch->plans.needs;

    for (struct need *need = needs; need < needs + batch->plans.need_count; need++) {
        if (key_is_set(need->judged->judgement))
            continue;
        need->judged->tools =
            key_parse(examiner_fingerprint(batch->examiners[part_of(batch, need)]));
        need->judged->judgement =
            plans_key(&batch->plans, need->plan->student, need->judged, need->judged->tools);
    }
    qsort(needs, batch->plans.need_count, sizeof *needs, by_key);
    for (size_t first = 0, end = 0; first < batch->plans.need_count; first = end) {
        enum stored stored =
            plans_find(&batch->plans, needs[first].plan->student, needs[first].judged, NULL);
        bool afresh = false;

        for (; end < batch->plans.need_count && by_key(&needs[first], &needs[end]) == 0; end++) {
            struct plan *plan = needs[end].plan;

            plan->was_damaged = plan->was_damaged || stored == STORED_DAMAGED;
            afresh = afresh || (batch->run->afresh && plan->student->grading != GRADING_KEPT);
        }
        if (afresh || stored != STORED_WHOLE)
            *APPEND(batch->jobs, batch->job_count) =
                (struct job){needs + first, end - first, !afresh && stored == STORED_WITHOUT_HINT};
    }
}

static bool holds_a_mark(const struct ledger *ledger)
{
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->mark.has_score)
            return true;
    return false;
}

/* A generator or a solution that fails on some other seed must not stop the class. */
static void make_fresh_cases(struct batch *batch, size_t part)
{
    struct error err;
    bool has_job = false;

    for (size_t i = 0; i < batch->job_count; i++)
        has_job |= part_of(batch, batch->jobs[i].needs) == part;
    if (!has_job || fresh_cases_make(assignment_part(batch->run->assignment, part),
                                     batch->examiners[part], &batch->fresh[part], &err) == 0)
        return;
    suite_release(&batch->fresh[part]);
    strlist_take(&batch->run->remarks->doubts,
                 xasprintf("No fresh cases were tried, since your generator or solution failed "
                           "under another seed: %s",
                           err.message));
}

static int open_examiners(struct batch *batch, struct error *err)
{
    const struct assignment *part;

    for (size_t i = 0; (part = assignment_part(batch->run->assignment, i)); i++)
        if (!(batch->examiners[i] = examiner_open(part, &batch->run->judge, err)))
            return parts_blame(part, err);
    return 0;
}

static int meet_needs(struct batch *batch, struct error *err)
{
    const struct class_run *run = batch->run;
    size_t parts = assignment_part_count(run->assignment);
    bool is_open = open_examiners(batch, err) == 0, has_new_tools = false;

    if (!is_open && err->status == EXIT_BAD_INPUT)
        return -1;
    if (!is_open && holds_a_mark(&run->results->ledger))
        return fail_grader(err, "%s\nNothing was graded, and the marks in '%s' stand.",
                           err->message, run->results->dir);
    if (!is_open) {
        for (size_t i = 0; i < batch->plans.need_count; i++)
            replace_string(&batch->plans.needs[i].plan->error, xstrdup(err->message));
        return 0;
    }
    for (size_t i = 0; i < parts; i++)
        has_new_tools |= plans_drop_other_toolchains(&batch->plans, i, batch->examiners[i]);
    if (has_new_tools)
        strlist_add(&run->remarks->notes,
                    "The compiler, Valgrind or cgrade has changed, so the whole "
                    "class was graded with the present ones.");
    list_jobs(batch);
    for (size_t i = 0; i < parts; i++) {
        make_fresh_cases(batch, i);
        examiner_use_fresh_cases(batch->examiners[i], &batch->fresh[i]);
    }

    const struct workers workers = {batch->job_count, run->jobs, batch, work, finished};
    progress_start(&batch->progress, stderr, batch->job_count);
    int result = workers_run(&workers, err);
    progress_end(&batch->progress);
    return result;
}

static bool mark_can_stand(const struct batch *batch, const struct student *student)
{
    struct error ignored;
    bool whole = student->mark.has_score;

    for (size_t i = 0; whole && i < student->judged_count; i++)
        whole =
            plans_find(&batch->plans, student, &student->judged[i], NULL) >= STORED_WITHOUT_HINT &&
            results_get_assignment(batch->run->results, student->judged[i].assignment, &ignored);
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
        plan->judged[0].assignment = batch->run->current->key;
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

    for (size_t i = 0; i < batch->plans.count; i++) {
        const struct plan *plan = &batch->plans.items[i];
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

int judgements_obtain(const struct class_run *run, struct error *err)
{
    size_t parts = assignment_part_count(run->assignment);
    struct batch batch = {run, plans_make(run), xcalloc(parts, sizeof(struct examiner *)),
                          .fresh = xcalloc(parts, sizeof(struct suite))};
    bool has_work = batch.plans.need_count || plans_keep_two_toolchains(&batch.plans);
    int result = has_work ? meet_needs(&batch, err) : 0;

    for (size_t i = 0; result == 0 && i < batch.plans.count; i++)
        carry_out(&batch, &batch.plans.items[i]);
    if (result == 0)
        remark(&batch, run->remarks);
    for (size_t i = 0; i < parts; i++) {
        examiner_close(batch.examiners[i]);
        suite_release(&batch.fresh[i]);
    }
    free(batch.examiners);
    free(batch.fresh);
    plans_release(&batch.plans);
    free(batch.jobs);
    return result;
}
