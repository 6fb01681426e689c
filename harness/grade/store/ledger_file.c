/* The roll as it is stored: one JSON file, so that a run replaces it whole or not at all. */
#include "grade/store/ledger.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "grade/file_names.h"
#include "grade/store/store.h"
#include "model/record_json.h"

#define ROLL_FILE STORE_FOLDER "/roll.json"

static const char *const state_names[] = {
    [SUBMISSION_READY] = "ready",
    [SUBMISSION_MISSING] = "missing",
    [SUBMISSION_UNUSABLE] = "unusable",
};
static const char *const lms_names[] = {
    [LMS_NONE] = "none",
    [LMS_CANVAS] = "canvas",
    [LMS_MOODLE] = "moodle",
    [LMS_BLACKBOARD] = "blackboard",
    [LMS_BRIGHTSPACE] = "brightspace",
};

static json_t *attempt_to_json(const struct attempt *attempt)
{
    const struct submission *submission = &attempt->entry;
    json_t *json =
        json_pack("{ss ss sb sb sI}", "state", state_names[submission->state], "lms",
                  lms_names[attempt->entry.lms], "late", submission->late, "several_candidates",
                  submission->several_candidates, "seed", (json_int_t)attempt->seed);

    json_set_string(json, "name", submission->name);
    json_set_string(json, "problem", submission->problem);
    json_set_string(json, "path", submission->path);
    json_set_string(json, "submitted_at", submission->submitted_at);
    json_set_strings(json, "notes", &submission->notes);
    json_set_string(json, "download_name", attempt->entry.download_name);
    json_set_string(json, "source", attempt->source);
    json_set_string(json, "assignment", attempt->assignment);
    json_set_string(json, "tools", attempt->tools);
    return json;
}

static json_t *student_to_json(const struct student *student)
{
    json_t *json = json_object();

    json_set_string(json, "id", student->id);
    json_set_string(json, "file_name", student->file_name);
    json_set_string(json, "status", status_name(student->mark.status));
    if (student->mark.has_score)
        json_object_set_new(json, "tenths", json_integer(student->mark.score));
    json_object_set_new(json, "has_verdict", json_boolean(student->has_verdict));
    json_set_string(json, "error", student->error);
    json_object_set_new(json, "attempt", attempt_to_json(&student->attempt));
    if (student->adjustment.reason) {
        json_t *adjustment = json_pack("{si}", "tenths", student->adjustment.points);

        json_set_string(adjustment, "reason", student->adjustment.reason);
        json_set_string(adjustment, "source", student->adjustment.source);
        json_object_set_new(json, "adjustment", adjustment);
    }
    return json;
}

int roll_save(const char *dir, const struct roll *roll, struct error *err)
{
    json_t *json = json_pack("{si}", "format", STORE_FORMAT), *students = json_array();
    struct buf text = {0};

    json_set_string(json, "source_name", roll->source_name);
    json_set_string(json, "adjustments", roll->adjustments_path);
    for (size_t i = 0; i < roll->count; i++)
        json_array_append_new(students, student_to_json(roll->students[i]));
    json_object_set_new(json, "students", students);
    json_append(json, true, &text);
    buf_add_char(&text, '\n');

    int result = store_write(dir, ROLL_FILE, buf_bytes(&text), err);
    buf_release(&text);
    json_decref(json);
    return result;
}

static bool holds_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));

    return value && strcmp(value, text) == 0;
}

/* 0 for a name that is not listed. */
static size_t get_choice(const json_t *object, const char *key, const char *const *names,
                         size_t count)
{
    while (--count && !holds_text(object, key, names[count]))
        continue;
    return count;
}

static tenths get_tenths(const json_t *object)
{
    return (tenths)json_integer_value(json_object_get(object, "tenths"));
}

static bool attempt_from_json(const json_t *json, const char *id, struct attempt *attempt)
{
    struct submission *submission = &attempt->entry;

    *submission = (struct submission){
        .id = xstrdup(id),
        .name = json_get_string(json, "name"),
        .state =
            (enum submission_state)get_choice(json, "state", state_names, COUNT_OF(state_names)),
        .problem = json_get_string(json, "problem"),
        .path = json_get_string(json, "path"),
        .several_candidates = json_is_true(json_object_get(json, "several_candidates")),
        .late = json_is_true(json_object_get(json, "late")),
        .submitted_at = json_get_string(json, "submitted_at"),
    };
    json_get_strings(json, "notes", &submission->notes);
    attempt->entry.lms = (enum lms)get_choice(json, "lms", lms_names, COUNT_OF(lms_names));
    attempt->entry.download_name = json_get_string(json, "download_name");
    attempt->source = json_get_string(json, "source");
    attempt->assignment = json_get_string(json, "assignment");
    attempt->tools = json_get_string(json, "tools");
    attempt->seed = (uint64_t)json_integer_value(json_object_get(json, "seed"));
    return attempt->assignment && attempt->tools &&
           (submission->state == SUBMISSION_READY ? attempt->source : submission->problem);
}

static bool student_from_json(const json_t *json, struct student *student)
{
    const json_t *adjustment = json_object_get(json, "adjustment");

    student->is_new = false;
    student->file_name = json_get_string(json, "file_name");
    student->has_verdict = json_is_true(json_object_get(json, "has_verdict"));
    student->error = json_get_string(json, "error");
    student->mark.has_score = json_object_get(json, "tenths") != NULL;
    student->mark.score = get_tenths(json);
    for (int status = 0; status < STATUS_COUNT; status++)
        if (holds_text(json, "status", status_name((enum status)status)))
            student->mark.status = (enum status)status;
    student->adjustment = (struct adjustment){.points = get_tenths(adjustment),
                                              .reason = json_get_string(adjustment, "reason"),
                                              .source = json_get_string(adjustment, "source")};
    return attempt_from_json(json_object_get(json, "attempt"), student->id, &student->attempt) &&
           student->file_name && file_name_is_safe(student->file_name) &&
           (student->has_verdict || student->error);
}

static bool roll_from_json(const json_t *json, struct roll *roll)
{
    const json_t *students = json_object_get(json, "students");
    bool whole = json_is_array(students);

    roll->source_name = json_get_string(json, "source_name");
    roll->adjustments_path = json_get_string(json, "adjustments");
    for (size_t i = 0; whole && i < json_array_size(students); i++) {
        char *id = json_get_string(json_array_get(students, i), "id");

        whole = id && !roll_find(roll, id) &&
                student_from_json(json_array_get(students, i), roll_enter(roll, id));
        free(id);
    }
    return whole;
}

static int parse(const char *path, struct bytes text, struct roll *roll, struct error *err)
{
    json_t *json = json_loadb(text.data, text.len, 0, NULL);
    json_int_t format = json_integer_value(json_object_get(json, "format"));
    int result = 0;

    if (format > STORE_FORMAT)
        result = fail_input(err,
                            "'%s' has format %lld, and this cgrade reads up to format %d; use the "
                            "newer cgrade that wrote it",
                            path, format, STORE_FORMAT);
    else if (format < 1 || !roll_from_json(json, roll))
        result = fail_input(err,
                            "'%s' is damaged; restore it from a backup, or delete it and grade the "
                            "whole class again",
                            path);
    json_decref(json);
    return result;
}

int roll_load(const char *dir, struct roll *roll, struct error *err)
{
    char *path = path_join(dir, ROLL_FILE);
    struct buf text = {0};
    int result = file_read(path, SIZE_MAX, &text, err);

    *roll = (struct roll){0};
    if (result == 0)
        result = parse(path, buf_bytes(&text), roll, err);
    else if (errno == ENOENT)
        result = 0;
    buf_release(&text);
    free(path);
    return result;
}
