#include "grade/final_mark.h"

#include "base/text.h"
#include "grade/hand_score.h"
#include "grade/late.h"

/* Takes over `reason`. */
static struct deduction deduct(struct record *record, tenths points, char *reason)
{
    struct deduction deduction = {tenths_clamped(points, record->score), reason};

    record->score -= deduction.points;
    return deduction;
}

static tenths add_adjustment(const struct adjustment *adjustment, struct key text,
                             struct record *record)
{
    tenths wanted = record->score + adjustment->points;

    if (!adjustment->reason)
        return 0;
    record->adjustment = adjustment->points;
    record->adjustment_reason = text_printable(bytes_of(adjustment->reason));
    record->attention[ATTENTION_STALE_ADJUSTMENT] = !key_equal(adjustment->text, text);
    if (!record_has_score(record))
        return 0;

    tenths most = record->max_score;
    for (size_t i = 0; i < record->group_count; i++)
        most += record->groups[i].is_bonus ? record->groups[i].max_score : 0;
    record->score = tenths_clamped(wanted, most);
    return wanted - record->score;
}

struct final_mark final_mark_apply(const struct student *student, const struct judged *judged,
                                   const struct final_rules *rules, struct record *record)
{
    const struct stored_submission *stored = &student->submissions[judged->submission];
    struct lateness lateness =
        lateness_of(&stored->details, rules->late.deadline, student->extension);
    struct final_mark final = {.standing = record->score};

    record->late = lateness.late;
    if (record_has_score(record)) {
        tenths for_lateness = late_penalty(&rules->late, lateness.days, record->max_score);

        hand_score_apply(student, student_text(student, judged), &rules->rubric, record);
        if (student_is_repaired(student, judged)) {
            record->repair = deduct(record, rules->repair_penalty,
                                    xstrdup("a marker mended your program before it was graded"));
            final.standing -= rules->repair_penalty;
        }
        if (for_lateness)
            record->late_penalty =
                deduct(record, for_lateness,
                       late_reason(&rules->late, lateness.days, stored->details.submitted_at,
                                   student->extension ? student->extension : rules->late.deadline));
        final.standing -= final.for_lateness = for_lateness;
        record->attention[ATTENTION_TIME_UNKNOWN] = rules->late.amount && lateness.time_unknown;
        final.zone_unknown = rules->late.amount && lateness.zone_unknown;
    }
    final.cut = add_adjustment(&student->adjustment, student_text(student, judged), record);
    return final;
}

bool fails_only_unseen_cases(const struct assignment *assignment, const struct record *record)
{
    /* One or two hidden cases are failed for honest reasons all the time. */
    enum { FEWEST_FAILED = 3 };
    const struct suite *suite = &assignment->suite;
    const struct strlist *failed = &record->failed_cases;
    size_t unseen = 0;

    if (record->status != STATUS_FAILED || failed->count < FEWEST_FAILED)
        return false;
    for (size_t i = 0; i < suite->count; i++)
        unseen += !assignment_case_is_public(assignment, &suite->cases[i]);
    if (unseen == suite->count || failed->count > unseen || 2 * failed->count <= unseen)
        return false;
    for (size_t i = 0; i < failed->count; i++) {
        const struct test_case *test = suite_find(suite, failed->items[i]);

        if (!test || assignment_case_is_public(assignment, test))
            return false;
    }
    return true;
}
