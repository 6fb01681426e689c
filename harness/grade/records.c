#include "grade/records.h"

#include <stdlib.h>
#include <string.h>

#include "grade/holds.h"
#include "grade/late.h"
#include "grade/staff/repairs.h"
#include "grade/store/format1.h"
#include "grade/wholes.h"
#include "judge/score.h"
#include "report/diff.h"

struct final_rules final_rules_of(const struct ledger *ledger, const struct assignment *assignment)
{
    struct final_rules rules = {assignment->late, assignment->repair_penalty, ledger->rubric};

    rules.late.deadline = ledger->deadline;
    return rules;
}

size_t judged_part(const struct assignment *assignment, const struct student *student,
                   const struct judged *judged)
{
    return assignment_find_part(assignment, student->submissions[judged->submission].details.part) %
           assignment_part_count(assignment);
}

/* Fills in what record_init() would have taken from the student's own submission. */
static void attach_student(struct record *record, const struct submission *submission)
{
    struct record own;

    record_init(&own, submission);
    replace_string(&record->id, xstrdup(own.id));
    replace_string(&record->name, xstrdup(own.name));
    replace_string(&record->source_path, xstrdup(own.source_path));
    replace_string(&record->submitted_at, xstrdup(own.submitted_at));
    for (int reason = 0; reason < ATTENTION_COUNT; reason++)
        record->attention[reason] |= own.attention[reason];
    findings_take_all(&record->findings, &own.findings);
    record_release(&own);
}

static void add_way(struct graded *graded, const struct judgement *judgement)
{
    if (!key_is_set(graded->judged->source) || !record_has_score(&graded->record) ||
        (graded->record.status == STATUS_PASSED && !graded->record.failed_cases.count))
        return;

    const char *part = graded->assignment->part;
    struct key where = key_of(bytes_of(part ? part : "")),
               program = key_join(where, graded->judged->source);
    struct way way = {program, program, part, graded->record.failed_cases.count > 0};

    for (const struct reading_result *it = judgement->readings;
         it < judgement->readings + judgement->reading_count; it++)
        if (it->digest && strings_equal(graded->assignment->exercise->readings[it->reading],
                                        graded->record.reading))
            way = (struct way){key_join(where, key_parse(it->digest)), program, part, false};
    *APPEND(graded->ways, graded->way_count) = way;
}

static int score(const struct results *results, struct graded *graded, struct error *err)
{
    const struct judged *judged = graded->judged;
    struct judgement judgement = {0};
    int result = 0;

    if (key_is_set(judged->old_record)) {
        result = format1_read_record(results->dir, judged, &graded->record, err);
        attach_student(&graded->record, &graded->submission);
        graded->record.seed = judged->seed;
        graded->record.seed_withheld = false;
        add_way(graded, &judgement);
        return result;
    }
    if (key_is_set(judged->judgement))
        result = results_get_judgement(results, judged->judgement, &judgement, err);
    else
        judgement_fail(&judgement, graded->student->error);
    if (result == 0)
        score_judgement(graded->assignment, &graded->submission, &judgement, &graded->record);
    add_way(graded, &judgement);
    judgement_release(&judgement);
    return result;
}

/* With no penalty, late work counts if an LMS took it. Nobody took a late commit. */
static bool may_count(const struct graded *graded)
{
    const struct submission *version = &graded->stored->details;
    /* Of a part, the claims are weighed together. */
    bool has_claim = version->part ? version->claim != CLAIM_NEVER
                                   : record_meets_claim(&graded->record, version->claim);

    return !graded->is_solution && has_claim &&
           !(version->commit && graded->record.late && !graded->rules.late.amount);
}

int records_build_version(struct results *results, const struct student *student,
                          const struct judged *judged, struct graded *graded, struct error *err)
{
    const struct stored_submission *stored = &student->submissions[judged->submission];
    const struct stored_assignment *current =
        results_get_assignment(results, results->ledger.assignment, err);
    const struct stored_assignment *own =
        current ? results_get_assignment(results, judged->assignment, err) : NULL;
    struct record *record = &graded->record;
    struct error ignored;

    *graded = (struct graded){.student = student,
                              .judged = judged,
                              .stored = stored,
                              .submission = student_submission(student, judged->submission)};
    if (!own)
        return -1;
    graded->assignment =
        assignment_part(own->assignment, judged_part(own->assignment, student, judged));
    graded->submission.locked = student_latest(student)->details.locked;
    graded->rules = final_rules_of(&results->ledger, current->assignment);
    graded->lacks_files =
        results_get_files(results, stored->source, &graded->submission.files, &ignored) < 0 ||
        results_get_files(results, judged->source, &graded->files, &ignored) < 0;
    if (score(results, graded, err) < 0)
        return -1;
    if (graded->lacks_files)
        replace_string(&record->source_sha256, xstrdup(stored->text.hex));

    record->late =
        lateness_of(&stored->details, graded->rules.late.deadline, student->extension).late;
    record->attention[ATTENTION_STALE_REPAIR] =
        repairs_are_stale(student, stored, &graded->submission.files);
    graded->fails_fresh_cases =
        !key_is_set(judged->old_record) && record->attention[ATTENTION_FAILS_ONLY_UNSEEN];
    graded->is_solution =
        stored->details.several_files && key_is_set(stored->text) &&
        (stored->is_shared_solution || key_equal(stored->text, student->shared_solution));
    graded->may_count = may_count(graded);
    record->attention[ATTENTION_FAILS_ONLY_UNSEEN] |=
        fails_only_unseen_cases(graded->assignment, record);
    record->attention[ATTENTION_REGRADE_FAILED] = student->error && key_is_set(judged->judgement);
    record->attention[ATTENTION_IDENTICAL] = student->first_twin != NULL;
    return 0;
}

static void add_notes(const struct ledger *ledger, const struct way *way, struct record *record)
{
    for (const struct note *it = ledger->notes; it < ledger->notes + ledger->note_count; it++) {
        if (!*it->text || !key_equal(it->failure, way->failure))
            continue;
        char *text =
            xasprintf("%s%s%s", way->part ? way->part : "", way->part ? ": " : "", it->text);
        comments_add(&record->comments, &(struct comment){.text = text});
        free(text);
    }
}

static void settle(const struct ledger *ledger, struct graded *graded)
{
    struct record *record = &graded->record;

    for (size_t i = 0; i < graded->way_count; i++)
        add_notes(ledger, &graded->ways[i], record);
    graded->final = final_mark_apply(graded->student, graded->judged, &graded->rules, record);
    comments_locate(&record->comments, &graded->files, record->source_name);
    if (record->repair.reason)
        record->repair_diff = repair_diff(&graded->submission.files, &graded->files);
}

/* Makes an array of all that could give the mark, the earliest first. The caller releases each, and
 * frees it, even on failure. */
static int build_all(struct results *results, const struct student *student, struct graded **all,
                     size_t *count, struct error *err)
{
    int result = 0;

    *all = xcalloc(student->judged_count, sizeof **all);
    *count = student->judged_count;
    for (size_t i = 0; result == 0 && i < *count; i++)
        result = records_build_version(results, student, &student->judged[i], &(*all)[i], err);
    if (result == 0 && (*all)->assignment && (*all)->assignment->part) {
        struct graded *versions = *all;

        *all = wholes_make(
            results_get_assignment(results, student->judged->assignment, err)->assignment, versions,
            student->judged_count, count);
        for (size_t i = 0; i < student->judged_count; i++)
            graded_release(&versions[i]);
        free(versions);
    }
    for (size_t i = 0; result == 0 && i < *count; i++)
        settle(&results->ledger, &(*all)[i]);
    return result;
}

/* Where neither earns anything, the late or longer one is the student's work and not the skeleton.
 * A late one must not win so if its penalty could then come off points that are given by hand. */
static bool is_better(const struct graded *later, const struct graded *earlier)
{
    if (!record_has_score(&later->record) || !record_has_score(&earlier->record))
        return record_has_score(&later->record);
    if (later->final.standing <= 0 && earlier->final.standing <= 0 &&
        (later->final.standing == earlier->final.standing || !later->assignment->hand_group_count))
        return later->record.late != earlier->record.late
                   ? later->record.late
                   : version_seems_meant(&later->files, &earlier->files);
    return later->final.standing > earlier->final.standing;
}

static void describe(const struct record *record, struct strlist *descriptions)
{
    const char *which = record->late                                ? "late"
                        : record->attention[ATTENTION_TIME_UNKNOWN] ? "undated"
                                                                    : "on-time";
    struct buf text = {0};

    if (!record_has_score(record))
        return;
    buf_printf(&text, "%s for the %s one", tenths_text(record->score).text, which);
    if (record->submitted_at)
        late_add_time(&text, " of ", record->submitted_at);
    if (record->late_penalty.reason)
        buf_add_string(&text, ", after its penalty");
    strlist_take(descriptions, buf_detach(&text));
}

static bool has_same_time(const struct graded *a, const struct graded *b)
{
    const char *one = a->record.submitted_at, *two = b->record.submitted_at;

    return came_together(a->stored, b->stored) && (one && two ? strcmp(one, two) == 0 : one == two);
}

/* Names the best version of each time that the student handed in. */
static void note_other_times(const struct graded *all, size_t count, struct record *record)
{
    struct strlist descriptions = {0};
    const struct graded *best = NULL;

    for (const struct graded *next = all; next < all + count; next++) {
        bool is_new = next->may_count && (!best || !has_same_time(best, next));

        if (is_new && best)
            describe(&best->record, &descriptions);
        if (is_new || (next->may_count && is_better(next, best)))
            best = next;
    }
    if (best)
        describe(&best->record, &descriptions);
    if (descriptions.count > 1) {
        char *list = strlist_join(&descriptions, "; ");

        findings_add(
            &record->findings, FINDING_NOTE,
            xasprintf("You handed in more than once, and this report is of the best: %s.", list));
        free(list);
    }
    strlist_release(&descriptions);
}

int records_build(struct results *results, const struct student *student, struct graded *graded,
                  struct error *err)
{
    struct graded *all = NULL;
    size_t count = 0;
    int result = build_all(results, student, &all, &count, err);
    struct graded *best = all, *aside = NULL;

    for (struct graded *next = all; result == 0 && next < all + count; next++) {
        if (next->may_count && (!best->may_count || is_better(next, best)))
            best = next;
        if (!next->may_count && next->submission.claim != CLAIM_IF_MOSTLY_RIGHT &&
            (!aside || is_better(next, aside)))
            aside = next;
    }
    /* Without its penalty, a version whose time is in doubt might have been the best. */
    for (struct graded *next = all; result == 0 && next < all + count; next++)
        if (!best->submission.doubt && next->may_count &&
            next->final.standing + next->final.for_lateness > best->final.standing)
            best->submission.doubt = xstrdup(next->submission.doubt);
    if (result == 0) {
        note_other_times(all, count, &best->record);
        holds_apply(best,
                    aside && aside->final.standing > 0 && is_better(aside, best) ? aside : NULL);
    }
    *graded = *best;
    for (size_t i = 0; i < count; i++)
        if (&all[i] != best)
            graded_release(&all[i]);
    free(all);
    return result < 0
               ? fail_grader(err, "cannot make the record of '%s': %s", student->id, err->message)
               : 0;
}

void graded_release(struct graded *graded)
{
    record_release(&graded->record);
    submission_release(&graded->submission);
    files_release(&graded->files);
    strlist_release(&graded->holds);
    free(graded->ways);
    free(graded->parts);
    free(graded->whole);
}
