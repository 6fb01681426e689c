/* The ledger as it is stored: one JSON file, so that a run replaces it whole or not at all. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "grade/store/file_names.h"
#include "grade/store/format1.h"
#include "grade/store/store.h"

static json_t *student_to_json(const struct student *student)
{
    json_t *json = fields_write(student_fields, student, json_object());

    for (size_t i = 0; i < student->judged_count; i++)
        json_set_flag(json_array_get(json_object_get(json, "judged"), i), "counted",
                      student->judged[i].submission == student->counted.submission);
    if (student->submissions[student->counted.submission].details.part)
        json_object_set_new(json, "counted",
                            fields_write(judged_fields, &student->counted, json_object()));
    return json;
}

static void student_from_json(const json_t *json, struct student *student)
{
    fields_read(student_fields, json, student);
    student->mark.has_score = json_object_get(json, "tenths");
    student->is_published = true;
    for (size_t i = 0; i < student->submission_count; i++)
        if (!key_is_set(student->submissions[i].text))
            student->submissions[i].text = student->submissions[i].source;
    for (size_t i = 0; i < student->judged_count; i++)
        if (i == 0 || json_get_flag(json_array_get(json_object_get(json, "judged"), i), "counted"))
            student->counted = student->judged[i];
    /* That of a sheet is none of its parts' own: see grade/wholes.h. */
    if (json_object_get(json, "counted"))
        fields_read(judged_fields, json_object_get(json, "counted"), &student->counted);
}

static bool student_is_whole(const struct student *student)
{
    bool whole = student->file_name && file_name_is_safe(student->file_name) &&
                 student->submission_count && student_latest(student)->order &&
                 student->judged_count && student->counted.submission < student->submission_count;

    for (size_t i = 0; whole && i < student->submission_count; i++) {
        const struct stored_submission *stored = &student->submissions[i];

        whole = stored->details.state == SUBMISSION_READY ? key_is_set(stored->source)
                                                          : stored->details.problem != NULL;
    }
    for (size_t i = 0; whole && i < student->judged_count; i++)
        whole = student->judged[i].submission < student->submission_count &&
                (key_is_set(student->judged[i].judgement) || student->error);
    for (size_t i = 0; whole && i < student->repair_count; i++)
        whole = student->repairs[i].path;
    return whole;
}

int ledger_save(const char *dir, const struct ledger *ledger, struct error *err)
{
    json_t *json = fields_write(ledger_fields, ledger, json_pack("{si}", "format", STORE_FORMAT));
    json_t *students = json_array();
    struct buf text = {0};

    json_object_set_new(json, "students", students);
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->is_published)
            json_array_append_new(students, student_to_json(ledger->students[i]));
    json_append(json, true, &text);
    buf_add_char(&text, '\n');
    json_decref(json);

    int result = store_write(dir, LEDGER_FILE, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static bool ledger_from_json(const char *dir, const json_t *json, struct ledger *ledger)
{
    bool is_format1 = json_get_count(json, "format") == 1;
    const json_t *students = json_object_get(json, "students"), *item;

    fields_read(ledger_fields, json, ledger);
    bool whole = json_is_array(students) && ledger->source_name &&
                 ledger->option_names.count == ledger->option_values.count;
    for (size_t i = 0; whole && (item = json_array_get(students, i)); i++) {
        char *id = json_get_string(item, "id");

        whole = id && !ledger_find(ledger, id);
        if (whole) {
            struct student *student = ledger_enter(ledger, id);

            student_from_json(item, student);
            if (is_format1)
                format1_read_student(dir, item, student);
            whole = student_is_whole(student);
        }
        free(id);
    }
    if (whole && is_format1)
        format1_read_settings(dir, json, ledger);
    ledger_index_names(ledger);
    return whole;
}

static int parse(const char *dir, const char *path, struct buf *text, struct ledger *ledger,
                 struct error *err)
{
    json_t *json = json_loadb(buf_string(text), text->len, 0, NULL);
    size_t format = json_get_count(json, "format");
    int result = 0;

    buf_release(text);
    if (format > STORE_FORMAT)
        result = fail_input(err,
                            "'%s' has format %zu, and this cgrade reads up to format %d; use the "
                            "newer cgrade that wrote it",
                            path, format, STORE_FORMAT);
    else if (format < 1 || !ledger_from_json(dir, json, ledger))
        result = fail_input(err,
                            "'%s' is damaged; restore it from a backup, or delete it and grade the "
                            "whole class again",
                            path);
    json_decref(json);
    return result;
}

int ledger_load(const char *dir, struct ledger *ledger, struct error *err)
{
    char *path = path_join(dir, LEDGER_FILE);
    struct buf text = {0};
    int result = file_read(path, SIZE_MAX, &text, err);

    *ledger = (struct ledger){0};
    if (result == 0)
        result = parse(dir, path, &text, ledger, err);
    else if (errno == ENOENT || errno == ENOTDIR)
        result = 0;
    ledger->folder_id = store_read_id(dir);
    buf_release(&text);
    free(path);
    return result;
}

bool ledger_exists(const char *dir)
{
    char *path = path_join(dir, LEDGER_FILE);
    bool exists = access(path, F_OK) == 0;

    free(path);
    return exists;
}
