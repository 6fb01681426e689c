#include "assignment/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"

#define SETTINGS_FORMAT "{sI sb sI si si sf si si si}"
#define LIMITS_FORMAT "{si si si si si si si}"

static json_t *limits_to_json(const struct limits *limits)
{
    return json_pack(LIMITS_FORMAT, "cpu_ms", limits->cpu_ms, "wall_ms", limits->wall_ms,
                     "memory_mb", limits->memory_mb, "output_kb", limits->output_kb,
                     "total_seconds", limits->total_seconds, "source_kb", limits->source_kb,
                     "compile_seconds", limits->compile_seconds);
}

static bool limits_from_json(json_t *json, struct limits *limits)
{
    return json_unpack(json, LIMITS_FORMAT, "cpu_ms", &limits->cpu_ms, "wall_ms", &limits->wall_ms,
                       "memory_mb", &limits->memory_mb, "output_kb", &limits->output_kb,
                       "total_seconds", &limits->total_seconds, "source_kb", &limits->source_kb,
                       "compile_seconds", &limits->compile_seconds) == 0;
}

static json_t *settings_to_json(const struct assignment *assignment)
{
    json_t *json = json_pack(
        SETTINGS_FORMAT, "seed", (json_int_t)assignment->seed, "private_seed",
        assignment->private_seed, "random_count", (json_int_t)assignment->random_count, "reading",
        assignment->reading, "comparison", (int)assignment->comparison, "tolerance",
        assignment->tolerance, "memory_tenths", assignment->memory_points, "function_tenths",
        assignment->function_points, "format_penalty_tenths", assignment->format_penalty);

    json_set_string(json, "title", assignment->title);
    json_set_string(json, "source_name", assignment->sources.items[0]);
    json_set_string(json, "exercise", assignment->exercise->name);
    json_set_string(json, "compiler", assignment->compiler);
    json_set_strings(json, "flags", &assignment->flags);
    json_object_set_new(json, "limits", limits_to_json(&assignment->limits));
    return json;
}

static bool settings_from_json(json_t *json, struct assignment *assignment)
{
    json_int_t seed, random_count;
    int private_seed, comparison;

    if (json_unpack(json, SETTINGS_FORMAT, "seed", &seed, "private_seed", &private_seed,
                    "random_count", &random_count, "reading", &assignment->reading, "comparison",
                    &comparison, "tolerance", &assignment->tolerance, "memory_tenths",
                    &assignment->memory_points, "function_tenths", &assignment->function_points,
                    "format_penalty_tenths", &assignment->format_penalty) < 0)
        return false;
    assignment->seed = (uint64_t)seed;
    assignment->private_seed = private_seed;
    assignment->random_count = (size_t)random_count;
    assignment->comparison = (enum comparison)comparison;
    assignment->title = json_get_string(json, "title");
    strlist_take(&assignment->sources, json_get_string(json, "source_name"));
    assignment->has_format_penalty = assignment->exercise->find_answer;
    assignment->compiler = json_get_string(json, "compiler");
    json_get_strings(json, "flags", &assignment->flags);
    return assignment->sources.items[0] && assignment->compiler &&
           limits_from_json(json_object_get(json, "limits"), &assignment->limits);
}

static json_t *case_to_json(const struct test_case *test, size_t reading_count)
{
    json_t *expected = json_array();
    json_t *json = json_pack("{sb sb so so}", "named", test->named, "hidden", test->hidden, "input",
                             json_of_bytes(buf_bytes(&test->input.text)), "expected", expected);

    json_set_string(json, "name", test->name);
    json_set_string(json, "group", test->group);
    json_set_string(json, "description", test->description);
    for (size_t i = 0; i < reading_count; i++)
        json_array_append_new(expected, json_of_bytes(buf_bytes(&test->expected[i].text)));
    return json;
}

static bool add_case(const json_t *json, struct suite *suite)
{
    struct test_case *test = suite_add(suite, "", NULL, bytes_of(""));

    replace_string(&test->name, json_get_string(json, "name"));
    test->group = json_get_string(json, "group");
    test->description = json_get_string(json, "description");
    test->named = json_is_true(json_object_get(json, "named"));
    test->hidden = json_is_true(json_object_get(json, "hidden"));
    json_append_bytes(json_object_get(json, "input"), &test->input.text);
    for (size_t i = 0; i < MAX_READINGS; i++)
        json_append_bytes(json_array_get(json_object_get(json, "expected"), i),
                          &test->expected[i].text);
    return test->name && test->group;
}

static json_t *group_to_json(const struct group *group)
{
    json_t *json = json_pack("{si sb}", "tenths", group->points, "hidden", group->hidden);

    json_set_string(json, "name", group->name);
    return json;
}

static bool add_group(const json_t *json, struct assignment *assignment)
{
    struct group *group = APPEND(assignment->groups, assignment->group_count);

    group->name = json_get_string(json, "name");
    group->points = (tenths)json_integer_value(json_object_get(json, "tenths"));
    group->hidden = json_is_true(json_object_get(json, "hidden"));
    return group->name != NULL;
}

void snapshot_write(const struct assignment *assignment, struct buf *out)
{
    json_t *json = settings_to_json(assignment), *groups = json_array(), *cases = json_array();
    char *fingerprint = assignment_fingerprint(assignment);
    size_t reading_count = assignment_reading_count(assignment);

    json_set_string(json, "fingerprint", fingerprint);
    for (size_t i = 0; i < assignment->group_count; i++)
        json_array_append_new(groups, group_to_json(&assignment->groups[i]));
    json_object_set_new(json, "groups", groups);
    for (size_t i = 0; i < assignment->suite.count; i++)
        json_array_append_new(cases, case_to_json(&assignment->suite.cases[i], reading_count));
    json_object_set_new(json, "cases", cases);

    /* Not json_append(), which would round the tolerance. */
    char *text = json_dumps(json, JSON_COMPACT);
    buf_add_string(out, text);
    free(text);
    free(fingerprint);
    json_decref(json);
}

int snapshot_read(struct bytes text, const struct exercise *built_in, struct assignment *assignment,
                  struct error *err)
{
    static const struct exercise no_hooks;
    json_t *json = json_loadb(text.data, text.len, 0, NULL);
    const json_t *groups = json_object_get(json, "groups"), *cases = json_object_get(json, "cases");
    const char *exercise = json_string_value(json_object_get(json, "exercise"));

    *assignment = (struct assignment){
        .exercise = exercise && strcmp(exercise, built_in->name) == 0 ? built_in : &no_hooks};
    bool whole = settings_from_json(json, assignment) && json_array_size(cases) > 0;
    for (size_t i = 0; whole && i < json_array_size(groups); i++)
        whole = add_group(json_array_get(groups, i), assignment);
    for (size_t i = 0; whole && i < json_array_size(cases); i++)
        whole = add_case(json_array_get(cases, i), &assignment->suite);
    json_decref(json);
    return whole ? 0 : fail_input(err, "the stored copy of the assignment is damaged");
}
