#include "grade/store/format1.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "grade/store/store.h"
#include "model/record_json.h"

#define SETTINGS_FORMAT "{sI sb sI si si sf si si si}"
#define LIMITS_FORMAT "{si si si si si si si}"

static bool limits_from_json(json_t *json, struct limits *limits)
{
    return json_unpack(json, LIMITS_FORMAT, "cpu_ms", &limits->cpu_ms, "wall_ms", &limits->wall_ms,
                       "memory_mb", &limits->memory_mb, "output_kb", &limits->output_kb,
                       "total_seconds", &limits->total_seconds, "source_kb", &limits->source_kb,
                       "compile_seconds", &limits->compile_seconds) == 0;
}

static bool settings_from_json(json_t *json, struct assignment *assignment)
{
    json_int_t seed, random_count;
    int private_seed, comparison, reading;

    if (json_unpack(json, SETTINGS_FORMAT, "seed", &seed, "private_seed", &private_seed,
                    "random_count", &random_count, "reading", &reading, "comparison", &comparison,
                    "tolerance", &assignment->tolerance, "memory_tenths",
                    &assignment->memory_points, "function_tenths", &assignment->function_points,
                    "format_penalty_tenths", &assignment->format_penalty) < 0)
        return false;
    assignment->seed = (uint64_t)seed;
    assignment->private_seed = private_seed;
    assignment->accepts_either = reading < 0;
    assignment->reading = reading > 0;
    assignment->random_count = (size_t)random_count;
    assignment->comparison = (enum comparison)comparison;
    assignment->title = json_get_string(json, "title");
    strlist_take(&assignment->sources, json_get_string(json, "source_name"));
    assignment->has_format_penalty = assignment_finds_answers(assignment);
    assignment->compiler = json_get_string(json, "compiler");
    json_get_strings(json, "flags", &assignment->flags);
    return assignment->sources.items[0] && assignment->compiler &&
           limits_from_json(json_object_get(json, "limits"), &assignment->limits);
}

static bool add_case(const json_t *json, size_t reading, struct suite *suite)
{
    struct test_case *test = suite_add(suite, "", NULL, bytes_of(""));

    replace_string(&test->name, json_get_string(json, "name"));
    test->group = json_get_string(json, "group");
    test->description = json_get_string(json, "description");
    test->named = json_get_flag(json, "named");
    test->hidden = json_get_flag(json, "hidden");
    json_append_bytes(json_object_get(json, "input"), &test->input.text);
    json_append_bytes(json_array_get(json_object_get(json, "expected"), reading),
                      &test->expected.text);
    json_append_bytes(json_array_get(json_object_get(json, "expected"), !reading),
                      &test->other_answer);
    return test->name && test->group;
}

static bool add_group(const json_t *json, struct assignment *assignment)
{
    struct group *group = APPEND(assignment->groups, assignment->group_count);

    group->name = json_get_string(json, "name");
    group->points = (tenths)json_integer_value(json_object_get(json, "tenths"));
    group->hidden = json_get_flag(json, "hidden");
    return group->name != NULL;
}

int format1_read_assignment(struct bytes text, const struct exercise *built_in,
                            struct assignment *assignment, struct error *err)
{
    json_t *json = json_loadb(text.data, text.len, 0, NULL);
    const json_t *groups = json_object_get(json, "groups"), *cases = json_object_get(json, "cases");
    const char *exercise = json_string_value(json_object_get(json, "exercise"));

    *assignment = (struct assignment){.exercise = exercise && built_in &&
                                                          strcmp(exercise, built_in->name) == 0
                                                      ? built_in
                                                      : &plain_exercise};
    bool whole = settings_from_json(json, assignment) && json_array_size(cases) > 0;
    for (size_t i = 0; whole && i < json_array_size(groups); i++)
        whole = add_group(json_array_get(groups, i), assignment);
    for (size_t i = 0; whole && i < json_array_size(cases); i++)
        whole = add_case(json_array_get(cases, i), assignment->reading, &assignment->suite);
    json_decref(json);
    return whole ? 0 : fail_input(err, "the stored copy of the assignment is damaged");
}

bool format1_is_assignment(struct bytes text)
{
    return bytes_start_with(text, "{\"seed\":");
}

int format1_read_record(const char *dir, const struct judged *judged, struct record *record,
                        struct error *err)
{
    struct buf text = {0};
    int result = store_get(dir, STORE_JUDGEMENTS, judged->judgement, &text, err);

    *record = (struct record){0};
    if (result == 0 && !key_equal(key_of(buf_bytes(&text)), judged->old_record))
        result = fail_input(err, "its stored judgement was altered");
    if (result == 0)
        result = record_parse(buf_bytes(&text), record, err);
    buf_release(&text);
    return result;
}

/* The record has no checksum, but it must give the mark that was published. If it does not, the
 * hash is one that no record has. */
static struct key hash_of_record(const char *dir, const struct student *student, struct key key)
{
    struct buf text = {0};
    struct record record = {0};
    struct error ignored;
    bool sound = store_get(dir, STORE_JUDGEMENTS, key, &text, &ignored) == 0 &&
                 record_parse(buf_bytes(&text), &record, &ignored) == 0;
    tenths score = record.score + student->adjustment.points;

    score = score < 0 ? 0 : score > record.max_score ? record.max_score : score;
    sound = sound && record.status == student->mark.status &&
            (!student->mark.has_score || score == student->mark.score);
    struct key hash = key_of(sound ? buf_bytes(&text) : bytes_of(""));
    record_release(&record);
    buf_release(&text);
    return hash;
}

void format1_read_student(const char *dir, const json_t *json, struct student *student)
{
    const json_t *graded = json_object_get(json, "attempt");
    struct stored_submission *stored = APPEND(student->submissions, student->submission_count);
    const struct submission *details = &stored->details;
    struct judged *judged = APPEND(student->judged, student->judged_count);

    replace_string(&student->name, json_get_string(graded, "name"));
    fields_read(stored_fields, graded, stored);
    fields_read(judged_fields, graded, judged);
    stored->text = stored->source;
    stored->identity = submission_identity(details, stored->text);
    stored->order = 1;
    if (json_get_flag(json, "has_verdict")) {
        const char *subject = key_is_set(stored->source) ? stored->source.hex : details->problem;
        char *facts = xasprintf("%s\n%s\n%d\n%s", judged->assignment.hex, judged->tools.hex,
                                (int)details->state, subject ? subject : "");

        judged->judgement = key_of(bytes_of(facts));
        judged->old_record = hash_of_record(dir, student, judged->judgement);
        free(facts);
    }
    student->mark.adjustment = student->adjustment.points;
    student->counted = *judged;
}

/* A late student may have been graded on another, by a forgotten option. */
static struct key commonest_assignment(const struct ledger *ledger)
{
    struct key commonest = {0};
    size_t most = 0;

    for (size_t i = 0; i < ledger->count && 2 * most <= ledger->count; i++) {
        struct key key = ledger->students[i]->counted.assignment;
        size_t count = 0;

        for (size_t j = i; j < ledger->count; j++)
            count += key_equal(ledger->students[j]->counted.assignment, key);
        if (count > most) {
            most = count;
            commonest = key;
        }
    }
    return commonest;
}

void format1_read_settings(const char *dir, const json_t *json, struct ledger *ledger)
{
    char *adjustments = json_get_string(json, "adjustments");
    struct assignment assignment = {0};
    struct buf text = {0};
    struct error ignored;

    ledger->lacks_options = true;
    ledger->assignment = commonest_assignment(ledger);
    if (adjustments) {
        strlist_add(&ledger->option_names, "adjustments");
        strlist_take(&ledger->option_values, adjustments);
    }
    if (store_get(dir, STORE_ASSIGNMENTS, ledger->assignment, &text, &ignored) == 0 &&
        format1_read_assignment(buf_bytes(&text), NULL, &assignment, &ignored) == 0 &&
        assignment.private_seed) {
        strlist_add(&ledger->option_names, "seed");
        strlist_take(&ledger->option_values, xasprintf("%" PRIu64, assignment.seed));
    }
    assignment_release(&assignment);
    buf_release(&text);
}
