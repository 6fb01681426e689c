#include "judge/score.h"

#include "base/text.h"
#include "explain/scratch_names.h"

/* What a case can be lost to: a kind of finding, or wrong text. */
enum { CAUSE_WRONG_TEXT = FINDING_KIND_COUNT, CAUSE_COUNT };

struct scorer {
    const struct assignment *assignment;
    const struct judgement *judgement;
    const struct reading_result *result;
    struct record *record;
    /* Over the groups of cases, in tenths; in cases where those groups have no points. */
    size_t earned, possible, lost_to[CAUSE_COUNT];
};

/* Rounded down, so that full marks mean that nothing failed. */
static tenths share(tenths points, size_t part, size_t whole)
{
    return whole ? (tenths)((uint64_t)points * part / whole) : points;
}

static int cause_of(const struct finding *finding)
{
    return finding->only_text ? CAUSE_WRONG_TEXT : (int)finding->kind;
}

static void add_charge(struct finding *finding, const char *group, tenths points)
{
    for (size_t i = 0; group && i < finding->charge_count; i++) {
        if (finding->charges[i].group && strcmp(finding->charges[i].group, group) == 0) {
            finding->charges[i].points += points;
            return;
        }
    }
    if (points)
        *APPEND(finding->charges, finding->charge_count) = (struct charge){xstrdup(group), points};
}

/* Shared among the findings of that cause by their counts of cases, or else all to the first. */
static void charge(struct record *record, int cause, const char *group, tenths points)
{
    struct findings *findings = &record->findings;
    size_t cases_left = 0;

    for (size_t i = 0; i < findings->count; i++)
        cases_left += cause_of(&findings->items[i]) == cause ? findings->items[i].count : 0;
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];

        if (cause_of(finding) != cause)
            continue;
        tenths part = share(points, finding->count, cases_left);
        add_charge(finding, group, part);
        points -= part;
        cases_left -= finding->count;
    }
}

/* Splits `points` among the causes by their weights, and returns the parts in their place. */
static void charge_by_weight(struct record *record, size_t *weights, const char *group,
                             tenths points)
{
    size_t weight_left = 0;

    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        weight_left += weights[cause];
    for (int cause = 0; cause < CAUSE_COUNT && weight_left; cause++) {
        tenths part = share(points, weights[cause], weight_left);

        charge(record, cause, group, part);
        points -= part;
        weight_left -= weights[cause];
        weights[cause] = (size_t)part;
    }
}

static struct group_result *add_group(struct record *record, const char *name, tenths max_score)
{
    struct group_result *group = APPEND(record->groups, record->group_count);

    group->name = text_printable(bytes_of(name));
    group->max_score = max_score;
    return group;
}

/* What a program that never ran loses everything to. */
static int cause_of_not_running(const struct judgement *judgement)
{
    return judgement->end == JUDGEMENT_UNRUN ? FINDING_MEMORY_LIMIT : FINDING_COMPILE_ERROR;
}

static bool is_in_group(const struct suite *suite, size_t index, const char *group)
{
    return index < suite->count && strcmp(suite->cases[index].group, group) == 0;
}

static void score_group(struct scorer *scorer, const struct group *group, bool by_cases)
{
    const struct assignment *assignment = scorer->assignment;
    struct record *record = scorer->record;
    struct group_result *result = add_group(record, group->name, group->points);
    size_t lost[CAUSE_COUNT] = {0};

    result->is_bonus = group->is_bonus;
    result->total = result->credited = group->credited;
    record->cases.total += group->credited;
    for (size_t i = 0; i < assignment->suite.count; i++)
        result->total += is_in_group(&assignment->suite, i, group->name);
    size_t whole = result->total * WHOLE_CREDIT, credit = 0;
    if (scorer->judgement->end == JUDGEMENT_RAN) {
        result->passed = result->total;
        credit = whole;
    }
    lost[cause_of_not_running(scorer->judgement)] = whole - credit;
    for (size_t i = 0; i < scorer->result->failure_count; i++) {
        const struct failure *failure = &scorer->result->failures[i];

        if (!is_in_group(&assignment->suite, failure->case_index, group->name))
            continue;
        if (failure->only_text && assignment->has_format_penalty &&
            !(group->is_bonus && assignment->format_penalty)) {
            record->penalty = assignment->format_penalty;
            continue;
        }
        result->passed--;
        credit -= WHOLE_CREDIT - failure->credit;
        lost[failure->only_text ? CAUSE_WRONG_TEXT : failure->cause] +=
            WHOLE_CREDIT - failure->credit;
        strlist_add(&record->failed_cases, assignment->suite.cases[failure->case_index].name);
    }
    result->hidden = group->hidden;
    result->score = share(group->points, credit, whole);
    record->cases.passed += result->passed;
    if (group->is_bonus)
        return;
    if (!by_cases)
        charge_by_weight(record, lost, result->name, group->points - result->score);
    for (int cause = 0; cause < CAUSE_COUNT; cause++)
        scorer->lost_to[cause] += lost[cause];
    scorer->earned += by_cases ? result->passed : (size_t)result->score;
    scorer->possible += by_cases ? result->total : (size_t)group->points;
}

/* Scaled by the cases' score, or a program that does nothing would have no fault to find. */
static void add_scaled_group(const struct scorer *scorer, const char *name, tenths points,
                             tenths left)
{
    struct group_result *group = add_group(scorer->record, name, points);
    size_t weights[CAUSE_COUNT];

    group->score = share(left, scorer->earned, scorer->possible);
    memcpy(weights, scorer->lost_to, sizeof weights);
    charge_by_weight(scorer->record, weights, name, left - group->score);
}

static void score_memory(const struct scorer *scorer)
{
    enum { QUARTERS = 4 };
    static const size_t cost_in_quarters[FINDING_KIND_COUNT] = {[FINDING_OUT_OF_BOUNDS] = 2,
                                                                [FINDING_UNINITIALISED] = 2,
                                                                [FINDING_UNDEFINED_BEHAVIOUR] = 2,
                                                                [FINDING_LEAK] = 1};
    const struct findings *findings = &scorer->record->findings;
    tenths points = scorer->assignment->memory_points, left = points;
    size_t lost = 0;

    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        tenths before = left;

        if (findings_find(findings, finding->kind) != finding)
            continue;
        lost += cost_in_quarters[finding->kind];
        left = lost >= QUARTERS ? 0 : share(points, QUARTERS - lost, QUARTERS);
        add_charge(finding, "memory", before - left);
    }
    add_scaled_group(scorer, "memory", points, left);
}

static void score_functions(const struct scorer *scorer)
{
    const struct function_tests *suite = scorer->assignment->exercise->functions;
    tenths points = scorer->assignment->function_points;
    bool ran = scorer->judgement->end == JUDGEMENT_RAN;
    tenths score = ran ? share(points, scorer->result->functions_right, suite->count) : 0;

    add_group(scorer->record, "functions", points)->score = score;
    charge(scorer->record, ran ? FINDING_FUNCTION : cause_of_not_running(scorer->judgement),
           "functions", points - score);
}

static void score_rules(const struct scorer *scorer)
{
    tenths points = scorer->assignment->rule_points;
    tenths lost = findings_find(&scorer->record->findings, FINDING_RULE) ? points : 0;

    charge(scorer->record, FINDING_RULE, "rules", lost);
    add_scaled_group(scorer, "rules", points, points - lost);
}

static void copy_findings(const struct scorer *scorer)
{
    const struct findings *found = &scorer->result->findings;
    struct findings *findings = &scorer->record->findings, notes = {0};

    for (size_t i = 0; i < found->count; i++) {
        const struct finding *finding = &found->items[i];
        bool is_unmarked_rule = finding->kind == FINDING_RULE && !scorer->assignment->rule_points;
        struct findings *list =
            is_unmarked_rule || finding->kind == FINDING_NOTE ? &notes : findings;

        if (finding->only_if_marked && !scorer->assignment->function_points)
            continue;
        *APPEND(list->items, list->count) = finding_copy(finding);
        if (is_unmarked_rule)
            list->items[list->count - 1].kind = FINDING_NOTE;
    }
    findings_take_all(findings, &notes);
}

void score_add_hand_groups(const struct assignment *assignment, struct record *record)
{
    for (size_t i = 0; i < assignment->hand_group_count; i++) {
        struct group_result *group =
            add_group(record, assignment->hand_groups[i].name, assignment->hand_groups[i].points);

        group->by_hand = group->awaited = true;
        group->is_bonus = assignment->hand_groups[i].is_bonus;
    }
}

static void score_reading(struct scorer scorer)
{
    const struct assignment *assignment = scorer.assignment;
    struct record *record = scorer.record;
    bool by_cases = true;

    for (size_t i = 0; i < assignment->group_count; i++)
        by_cases &= assignment->groups[i].points == 0 || assignment->groups[i].is_bonus;
    for (size_t i = 0; i < assignment->group_count; i++)
        score_group(&scorer, &assignment->groups[i], by_cases);
    if (assignment->function_points)
        score_functions(&scorer);
    if (assignment->memory_points)
        score_memory(&scorer);
    if (assignment->rule_points)
        score_rules(&scorer);
    score_add_hand_groups(assignment, record);
    for (size_t i = 0; i < record->group_count; i++)
        record->score += record->groups[i].score;
    if (record->penalty > record->score)
        record->penalty = record->score;
    record->score -= record->penalty;
    charge(record, CAUSE_WRONG_TEXT, NULL, record->penalty);
}

/* The first of those that score highest. */
static const struct reading_result *best_reading(const struct assignment *assignment,
                                                 const struct judgement *judgement, tenths *score)
{
    const struct reading_result *best = NULL;

    for (size_t i = 0; i < judgement->reading_count; i++) {
        struct record record = {0};
        struct scorer scorer = {assignment, judgement, &judgement->readings[i], .record = &record};

        copy_findings(&scorer);
        score_reading(scorer);
        if (!best || record.score > *score) {
            best = scorer.result;
            *score = record.score;
        }
        record_release(&record);
    }
    return best;
}

static enum status status_of(const struct judgement *judgement, const struct record *record)
{
    if (judgement->end == JUDGEMENT_MISSING)
        return STATUS_MISSING;
    if (judgement->end == JUDGEMENT_UNCOMPILED)
        return STATUS_COMPILE_ERROR;
    if (judgement->lacks_valgrind)
        return STATUS_INCOMPLETE;
    for (size_t i = 0; i < record->group_count; i++)
        if (group_is_required(&record->groups[i]) && !group_is_full(&record->groups[i]))
            return STATUS_FAILED;
    return record->penalty ? STATUS_FAILED : STATUS_PASSED;
}

static void start_record(const struct assignment *assignment, const struct judgement *judgement,
                         struct record *record)
{
    record->assignment = text_printable(bytes_of(assignment->title));
    record->source_name = text_printable(bytes_of(assignment->sources.items[0]));
    record->reading = xstrdup(assignment_reading_name(assignment));
    record->max_score = assignment_max_score(assignment);
    record->cases.total = assignment->suite.count;
    record->cases.under_valgrind = judgement->under_valgrind;
    record->cases.batched = judgement->batched;
    record->seed = assignment->seed;
    record->error = xstrdup(judgement->error);
    scratch_names_hide(&record->error);
    strlist_add_all(&record->tools, &judgement->tools);
    strlist_add_all(&record->containment, &judgement->containment);
    record->hint = hint_copy(&judgement->hint);
    if (judgement->hinted)
        best_reading(assignment, judgement->hinted, &record->hint.score);
}

void score_judgement(const struct assignment *assignment, const struct submission *submission,
                     const struct judgement *judgement, struct record *record)
{
    tenths score;
    const struct reading_result *result = best_reading(assignment, judgement, &score);
    struct scorer scorer = {assignment, judgement, result, .record = record};

    record_init(record, submission);
    start_record(assignment, judgement, record);
    struct findings intake_notes = record->findings;
    record->findings = (struct findings){0};
    if (!result) {
        findings_release(&intake_notes);
        return;
    }
    copy_findings(&scorer);
    findings_take_all(&record->findings, &intake_notes);
    /* With no right answer to go by there are no groups, no case that passed, and no mark. */
    bool is_unjudged = judgement->end == JUDGEMENT_RAN && assignment_lacks_answer(assignment);
    if (judgement->end != JUDGEMENT_MISSING && !is_unjudged)
        score_reading(scorer);
    for (int reason = 0; reason < ATTENTION_COUNT; reason++)
        record->attention[reason] |= result->attention[reason];
    replace_string(&record->reading, xstrdup(assignment->exercise->readings[result->reading]));
    record->walkthrough = view_copy(&result->walkthrough);
    record->status = is_unjudged ? STATUS_INCOMPLETE : status_of(judgement, record);
    record_choose_next_step(record);
}

/* The credit lost in a group, with wrong text counted as lost or not. */
static size_t credit_lost(const struct suite *suite, const struct reading_result *result,
                          const char *group, bool with_text)
{
    size_t lost = 0;

    for (size_t i = 0; i < result->failure_count; i++)
        if (is_in_group(suite, result->failures[i].case_index, group) &&
            (with_text || !result->failures[i].only_text))
            lost += WHOLE_CREDIT - result->failures[i].credit;
    return lost;
}

bool score_is_never_higher(const struct assignment *assignment, const struct reading_result *result,
                           const struct reading_result *other)
{
    for (size_t i = 0; i < assignment->group_count * 2; i++) {
        const char *group = assignment->groups[i / 2].name;

        if (credit_lost(&assignment->suite, result, group, i % 2) <
            credit_lost(&assignment->suite, other, group, i % 2))
            return false;
    }
    return result->functions_right <= other->functions_right;
}
