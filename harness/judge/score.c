#include "judge/score.h"

#include <stdlib.h>

#include "base/text.h"

enum { WHOLE_CREDIT = 100 };

/* Rounded down, so that full marks mean that nothing failed. */
static tenths share(tenths points, size_t part, size_t whole)
{
    return whole ? (tenths)((uint64_t)points * part / whole) : points;
}

static struct group_result *add_group(struct record *record, const char *name, tenths max_score)
{
    struct group_result *group = APPEND(record->groups, record->group_count);

    group->name = text_printable(bytes_of(name));
    group->max_score = max_score;
    return group;
}

static unsigned credit_for(const struct trial *trial, size_t index, size_t reading)
{
    const struct exercise *exercise = trial->assignment->exercise;
    const struct case_result *result = &trial->plain.results[index];

    if (case_has_answer(result, reading))
        return WHOLE_CREDIT;
    if (!exercise->part_credit || result->end != END_EXITED ||
        result->output.len < result->output_len)
        return 0;
    return exercise->part_credit(&trial->assignment->suite.cases[index], reading,
                                 buf_bytes(&result->output));
}

static void score_group(const struct trial *trial, const struct group *group, size_t reading,
                        struct record *record)
{
    const struct suite *suite = &trial->assignment->suite;
    struct group_result *result = add_group(record, group->name, group->points);
    size_t credit = 0;

    for (size_t i = 0; i < suite->count; i++) {
        if (strcmp(suite->cases[i].group, group->name) != 0)
            continue;
        result->total++;
        if (trial->unbuilt)
            continue;
        credit += credit_for(trial, i, reading);
        if (case_has_answer(&trial->plain.results[i], reading))
            result->passed++;
        else
            strlist_add(&record->failed_cases, suite->cases[i].name);
        if (trial->plain.results[i].match[reading] == MATCH_ANSWER)
            record->penalty = trial->assignment->format_penalty;
    }
    result->hidden = group->hidden;
    result->score = share(group->points, credit, result->total * WHOLE_CREDIT);
    record->cases.passed += result->passed;
}

static tenths memory_points_left(const struct trial *trial)
{
    enum { QUARTERS = 4 };
    static const size_t cost_in_quarters[FINDING_KIND_COUNT] = {[FINDING_OUT_OF_BOUNDS] = 2,
                                                                [FINDING_UNINITIALISED] = 2,
                                                                [FINDING_UNDEFINED_BEHAVIOUR] = 2,
                                                                [FINDING_LEAK] = 1};
    size_t lost = 0;

    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (sightings_find(&trial->sightings, (enum finding_kind)kind))
            lost += cost_in_quarters[kind];
    return lost >= QUARTERS ? 0
                            : share(trial->assignment->memory_points, QUARTERS - lost, QUARTERS);
}

static void score_reading(const struct trial *trial, size_t reading, struct record *record)
{
    const struct assignment *assignment = trial->assignment;
    size_t earned = 0, possible = 0;

    for (size_t i = 0; i < assignment->group_count; i++) {
        score_group(trial, &assignment->groups[i], reading, record);
        earned += (size_t)record->groups[i].score;
        possible += (size_t)record->groups[i].max_score;
    }
    if (assignment->function_points)
        add_group(record, "functions", assignment->function_points)->score =
            trial->unbuilt ? 0
                           : share(assignment->function_points,
                                   function_pass_count_right(&trial->functions, reading),
                                   trial->functions.count);
    /* Scaled by correctness, or a program that does nothing would have no fault to find. */
    if (assignment->memory_points)
        add_group(record, "memory", assignment->memory_points)->score =
            possible
                ? share(memory_points_left(trial), earned, possible)
                : share(memory_points_left(trial), record->cases.passed, assignment->suite.count);
    for (size_t i = 0; i < record->group_count; i++)
        record->score += record->groups[i].score;
    if (record->penalty > record->score)
        record->penalty = record->score;
    record->score -= record->penalty;
}

size_t score_trial(const struct trial *trial, struct record *record)
{
    size_t best = 0;
    tenths best_score = -1;

    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        struct record candidate = {0};

        if (!reading_is_accepted(trial->assignment, reading))
            continue;
        score_reading(trial, reading, &candidate);
        if (candidate.score > best_score) {
            best = reading;
            best_score = candidate.score;
        }
        record_release(&candidate);
    }
    score_reading(trial, best, record);
    replace_string(&record->reading, xstrdup(trial->assignment->exercise->readings[best]));
    record->cases.under_valgrind = trial->valgrind.checked;
    return best;
}
