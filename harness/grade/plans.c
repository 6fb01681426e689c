#include "grade/plans.h"

#include <stdlib.h>

#include "assignment/bundle.h"
#include "grade/late.h"
#include "grade/records.h"
#include "grade/staff/repairs.h"
#include "grade/store/format1.h"

struct key plans_key(const struct plans *plans, const struct student *student,
                     const struct judged *judged, struct key tools)
{
    const struct submission *details = &student->submissions[judged->submission].details;
    bool has_files = key_is_set(judged->source);
    char *facts = xasprintf(
        "%s\n%s\n%d\n%s", plans->judging[judged_part(plans->run->assignment, student, judged)].hex,
        tools.hex, (int)(has_files ? SUBMISSION_READY : details->state),
        has_files ? judged->source.hex : details->problem);
    struct key key = key_of(bytes_of(facts));

    free(facts);
    return key;
}

static bool could_use_hint(const struct judgement *judgement, bool has_suggester)
{
    for (size_t i = 0; judgement->end == JUDGEMENT_RAN && i < judgement->reading_count; i++)
        if (judgement->readings[i].failure_count == 0)
            return false;
    return !judgement->hint.sought ||
           (has_suggester && !judgement->hint.asked && !judgement->hint.place.line);
}

static bool holds_hint(const struct judgement *judgement)
{
    for (size_t i = 0; i < judgement->reading_count; i++)
        for (size_t k = 0; k < judgement->readings[i].findings.count; k++)
            if (judgement->readings[i].findings.items[k].is_hint)
                return true;
    return false;
}

static struct key key_of_versions(const struct strlist *tools)
{
    char *names = strlist_join(tools, "\n");
    struct key key = key_of(bytes_of(names));

    free(names);
    return key;
}

enum stored plans_find(const struct plans *plans, const struct student *student,
                       const struct judged *judged, struct key *versions)
{
    const struct assignment *sheet = plans->run->assignment;
    const struct assignment *part = assignment_part(sheet, judged_part(sheet, student, judged));
    const struct results *results = plans->run->results;
    struct judgement judgement = {0};
    struct record record = {0};
    struct error ignored;

    if (!results_hold_judgement(results, judged->judgement))
        return STORED_NOTHING;
    bool is_old = key_is_set(judged->old_record);
    int result = is_old ? format1_read_record(results->dir, judged, &record, &ignored)
                        : results_get_judgement(results, judged->judgement, &judgement, &ignored);
    bool lacks_hint = plans->run->judge.hint && !is_old && key_is_set(judged->source) &&
                      could_use_hint(&judgement, part->suggester.count);
    /* Hints have been turned off since. */
    bool tells_too_much = !part->hints && holds_hint(&judgement);
    if (versions)
        *versions = key_of_versions(is_old ? &record.tools : &judgement.tools);
    judgement_release(&judgement);
    record_release(&record);
    if (tells_too_much)
        return STORED_NOTHING;
    return result < 0 ? STORED_DAMAGED : lacks_hint ? STORED_WITHOUT_HINT : STORED_WHOLE;
}

/* Whether an earlier judgement, which is whole, can serve for `wanted`. */
static bool reuse(const struct plans *plans, struct plan *plan, struct judged old,
                  struct judged *wanted)
{
    bool is_old_record = key_is_set(old.old_record);
    struct error ignored;

    if (!is_old_record &&
        key_equal(old.judgement, plans_key(plans, plan->student, wanted, old.tools))) {
        wanted->tools = old.tools;
        wanted->judgement = old.judgement;
        return true;
    }

    const struct stored_assignment *then =
        results_get_assignment(plans->run->results, old.assignment, &ignored);
    if (!is_old_record || !then ||
        !stored_marks_alike(then, plans->run->current->judging, plans->run->assignment))
        return false;
    old.submission = wanted->submission;
    *wanted = old;
    return true;
}

/* Returns whether `wanted` needs nothing more. */
static bool look_back(const struct plans *plans, struct plan *plan, struct judged *wanted)
{
    const struct student *student = plan->student;

    for (const struct judged *old = student->judged; old < student->judged + student->judged_count;
         old++) {
        if (!key_equal(old->source, wanted->source) ||
            (!key_is_set(old->source) && old->submission != wanted->submission))
            continue;
        struct key versions = {0};
        enum stored stored = plans_find(plans, student, old, &versions);
        plan->was_damaged = plan->was_damaged || stored == STORED_DAMAGED;
        if (stored < STORED_WITHOUT_HINT || !reuse(plans, plan, *old, wanted))
            continue;
        plan->versions[wanted - plan->judged] = versions;
        return stored == STORED_WHOLE;
    }
    return false;
}

/* Where no part has a submission, as for a row of the gradebook alone, it is the latest. */
static size_t list_contenders(const struct assignment *assignment, const struct late_rule *late,
                              struct plan *plan, size_t *indexes)
{
    const struct stored_submission *latest = student_latest(plan->student);
    const struct assignment *part;
    size_t count = 0;

    for (size_t i = 0; (part = assignment_part(assignment, i)); i++)
        count += late_contenders(plan->student, late, part->part, indexes + count);
    if (count)
        return count;
    if (key_is_set(latest->source))
        plan->error = xstrdup("its stored work is for other parts; give its path again");
    indexes[0] = (size_t)(latest - plan->student->submissions);
    return 1;
}

static void make_plan(struct plans *plans, const struct late_rule *late, struct plan *plan)
{
    const struct class_run *run = plans->run;
    struct student *student = plan->student;
    bool is_in_run = student->is_named || run->paths->count == 0;
    bool uses_present_tools = is_in_run && (run->paths->count || run->afresh);
    size_t *indexes = xcalloc(student->submission_count, sizeof *indexes);
    struct error err;

    student->grading = is_in_run ? GRADING_UNCHANGED : GRADING_KEPT;
    plan->count = list_contenders(run->assignment, late, plan, indexes);
    plan->judged = xcalloc(plan->count, sizeof *plan->judged);
    plan->versions = xcalloc(plan->count, sizeof *plan->versions);
    for (size_t i = 0; i < plan->count; i++) {
        struct judged *wanted = &plan->judged[i];

        *wanted = (struct judged){indexes[i], .assignment = run->current->key,
                                  .seed = run->assignment->seed};
        if (repairs_apply(run->results, student, &student->submissions[indexes[i]], &wanted->source,
                          &err) < 0)
            replace_string(&plan->error, xstrdup(err.message));
        else if (uses_present_tools || !look_back(plans, plan, wanted))
            *APPEND(plans->needs, plans->need_count) = (struct need){plan, wanted};
    }
    free(indexes);
}

struct plans plans_make(const struct class_run *run)
{
    const struct ledger *ledger = &run->results->ledger;
    struct plans plans = {run, xcalloc(ledger->count, sizeof(struct plan)), .count = ledger->count};
    struct late_rule late = final_rules_of(ledger, run->assignment).late;

    plans.judging = xcalloc(assignment_part_count(run->assignment), sizeof *plans.judging);
    plans.judging[0] = run->current->judging;
    for (size_t i = 0; i < run->assignment->part_count; i++)
        plans.judging[i] = key_take(bundle_judgement_hash(&run->assignment->parts[i]));
    for (size_t i = 0; i < ledger->count; i++) {
        plans.items[i].student = ledger->students[i];
        make_plan(&plans, &late, &plans.items[i]);
    }
    return plans;
}

void plans_release(struct plans *plans)
{
    for (size_t i = 0; i < plans->count; i++) {
        free(plans->items[i].judged);
        free(plans->items[i].versions);
        free(plans->items[i].error);
    }
    free(plans->items);
    free(plans->needs);
    free(plans->judging);
}

bool plans_keep_two_toolchains(const struct plans *plans)
{
    struct key first = {0};

    for (const struct plan *plan = plans->items; plan < plans->items + plans->count; plan++) {
        for (size_t i = 0; i < plan->count; i++) {
            if (!key_is_set(first))
                first = plan->versions[i];
            if (key_is_set(plan->versions[i]) && !key_equal(first, plan->versions[i]))
                return true;
        }
    }
    return false;
}

bool plans_drop_other_toolchains(struct plans *plans, size_t part, const struct examiner *examiner)
{
    struct strlist tools = {0};
    bool any = false;

    examiner_list_tools(examiner, &tools);
    struct key present = key_of_versions(&tools);
    strlist_release(&tools);
    for (struct plan *plan = plans->items; plan < plans->items + plans->count; plan++) {
        for (size_t i = 0; i < plan->count; i++) {
            struct judged *judged = &plan->judged[i];

            if (!key_is_set(plan->versions[i]) || key_equal(plan->versions[i], present) ||
                judged_part(plans->run->assignment, plan->student, judged) != part)
                continue;
            *judged = (struct judged){judged->submission, judged->source, plans->run->current->key,
                                      .seed = plans->run->assignment->seed};
            *APPEND(plans->needs, plans->need_count) = (struct need){plan, judged};
            any = true;
        }
    }
    return any;
}
