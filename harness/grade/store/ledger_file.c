/* The ledger as it is stored: one JSON file, so that a run replaces it whole or not at all. */
#include "grade/store/ledger_json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "grade/publish/file_names.h"
#include "grade/store/format1.h"
#include "grade/store/store.h"

static const char *const state_names[] = {
    [SUBMISSION_READY] = "ready",
    [SUBMISSION_MISSING] = "missing",
    [SUBMISSION_UNUSABLE] = "unusable",
};
static const char *const claim_names[] = {
    [CLAIM_ALWAYS] = "always",
    [CLAIM_IF_MOSTLY_RIGHT] = "if-mostly-right",
    [CLAIM_NEVER] = "never",
};
static const char *const lms_names[] = {
    [LMS_NONE] = "none",
    [LMS_CANVAS] = "canvas",
    [LMS_MOODLE] = "moodle",
    [LMS_BLACKBOARD] = "blackboard",
    [LMS_BRIGHTSPACE] = "brightspace",
};

static void set_number(json_t *object, const char *key, json_int_t number)
{
    if (number)
        json_object_set_new(object, key, json_integer(number));
}

static json_int_t get_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static void add_item(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}

/* NULL past the end of the list. */
static const json_t *get_item(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

/* 0 for a name that is not listed. */
static size_t get_choice(const json_t *object, const char *key, const char *const *names,
                         size_t count)
{
    while (--count && !json_is_text(json_object_get(object, key), names[count]))
        continue;
    return count;
}

static json_t *submission_to_json(const struct stored_submission *stored)
{
    const struct submission *details = &stored->details;
    json_t *json =
        json_pack("{ss ss}", "state", state_names[details->state], "lms", lms_names[details->lms]);

    json_set_string(json, "problem", details->problem);
    json_set_string(json, "path", details->path);
    json_set_string(json, "download_name", details->download_name);
    json_set_string(json, "commit", details->commit);
    json_set_string(json, "submitted_at", details->submitted_at);
    json_set_string(json, "due_at", details->due_at);
    json_set_flag(json, "late", details->late);
    set_number(json, "late_seconds", details->late_seconds);
    json_set_flag(json, "draft", details->draft);
    json_set_flag(json, "locked", details->locked);
    json_set_flag(json, "several_candidates", details->several_files);
    json_set_string(json, "doubt", details->doubt);
    json_set_string(json, "claim", details->claim ? claim_names[details->claim] : NULL);
    json_set_string(json, "unread", details->unread);
    if (details->notes.count)
        json_set_strings(json, "notes", &details->notes);
    json_set_key(json, "source", stored->source);
    if (!key_equal(stored->text, stored->source))
        json_set_key(json, "text", stored->text);
    json_set_key(json, "identity", stored->identity);
    json_set_key(json, "together", stored->together);
    json_set_count(json, "origin", stored->origin);
    json_set_count(json, "order", stored->order);
    return json;
}

void submission_details_from_json(const json_t *json, struct submission *details)
{
    *details = (struct submission){
        .state =
            (enum submission_state)get_choice(json, "state", state_names, COUNT_OF(state_names)),
        .lms = (enum lms)get_choice(json, "lms", lms_names, COUNT_OF(lms_names)),
        .problem = json_get_string(json, "problem"),
        .path = json_get_string(json, "path"),
        .download_name = json_get_string(json, "download_name"),
        .commit = json_get_string(json, "commit"),
        .submitted_at = json_get_string(json, "submitted_at"),
        .due_at = json_get_string(json, "due_at"),
        .late = json_get_flag(json, "late"),
        .late_seconds = (long)get_number(json, "late_seconds"),
        .draft = json_get_flag(json, "draft"),
        .locked = json_get_flag(json, "locked"),
        .several_files = json_get_flag(json, "several_candidates"),
        .doubt = json_get_string(json, "doubt"),
        .claim = (enum claim)get_choice(json, "claim", claim_names, COUNT_OF(claim_names)),
        .unread = json_get_string(json, "unread"),
    };
    json_get_strings(json, "notes", &details->notes);
}

static void submission_from_json(const json_t *json, struct stored_submission *stored)
{
    submission_details_from_json(json, &stored->details);
    stored->source = json_get_key(json, "source");
    stored->text = json_get_key(json, json_object_get(json, "text") ? "text" : "source");
    stored->identity = json_get_key(json, "identity");
    stored->together = json_get_key(json, "together");
    stored->origin = json_get_count(json, "origin");
    stored->order = json_get_count(json, "order");
}

static json_t *judged_to_json(const struct judged *judged, bool counted)
{
    json_t *json = json_object();

    json_set_count(json, "submission", judged->submission);
    json_set_key(json, "source", judged->source);
    json_set_key(json, "assignment", judged->assignment);
    json_set_key(json, "tools", judged->tools);
    json_set_key(json, "judgement", judged->judgement);
    json_set_key(json, "old_record", judged->old_record);
    set_number(json, "seed", (json_int_t)judged->seed);
    json_set_flag(json, "counted", counted);
    return json;
}

static struct judged judged_from_json(const json_t *json)
{
    return (struct judged){.submission = json_get_count(json, "submission"),
                           .source = json_get_key(json, "source"),
                           .assignment = json_get_key(json, "assignment"),
                           .tools = json_get_key(json, "tools"),
                           .judgement = json_get_key(json, "judgement"),
                           .old_record = json_get_key(json, "old_record"),
                           .seed = (uint64_t)get_number(json, "seed")};
}

static void set_mark(json_t *json, struct mark mark)
{
    json_set_string(json, "status", status_name(mark.status));
    if (mark.has_score)
        json_object_set_new(json, "tenths", json_integer(mark.score));
    set_number(json, "tenths_by_hand", mark.by_hand);
    set_number(json, "tenths_late", mark.late_penalty);
    set_number(json, "tenths_adjusted", mark.adjustment);
}

struct mark mark_from_json(const json_t *json)
{
    struct mark mark = {.has_score = json_object_get(json, "tenths") != NULL,
                        .score = (tenths)get_number(json, "tenths"),
                        .by_hand = (tenths)get_number(json, "tenths_by_hand"),
                        .late_penalty = (tenths)get_number(json, "tenths_late"),
                        .adjustment = (tenths)get_number(json, "tenths_adjusted")};

    for (int status = 0; status < STATUS_COUNT; status++)
        if (json_is_text(json_object_get(json, "status"), status_name((enum status)status)))
            mark.status = (enum status)status;
    return mark;
}

static void set_staff_work(json_t *json, const struct student *student)
{
    json_set_string(json, "extension", student->extension);
    if (student->released.count)
        json_set_strings(json, "released", &student->released);
    json_set_key(json, "released_work", student->released_work);
    json_set_key(json, "shared_solution", student->shared_solution);
    if (student->adjustment.reason) {
        json_t *item = json_pack("{si}", "tenths", student->adjustment.points);

        json_set_string(item, "reason", student->adjustment.reason);
        json_set_key(item, "source", student->adjustment.text);
        json_object_set_new(json, "adjustment", item);
    }
    for (size_t i = 0; i < student->hand_mark_count; i++) {
        const struct hand_mark *mark = &student->hand_marks[i];
        json_t *item = json_pack("{si}", "tenths", mark->points);

        json_set_string(item, "group", mark->group);
        json_set_string(item, "comment", mark->comment);
        json_set_string(item, "tag", mark->tag);
        json_set_key(item, "source", mark->text);
        set_number(item, "out_of_tenths", mark->out_of);
        add_item(json, "hand_marks", item);
    }
    for (size_t i = 0; i < student->repair_count; i++) {
        json_t *item = json_object();

        json_set_string(item, "path", student->repairs[i].path);
        json_set_key(item, "mended", student->repairs[i].mended);
        json_set_key(item, "original", student->repairs[i].original);
        json_set_flag(item, "is_copy", student->repairs[i].is_copy);
        add_item(json, "repairs", item);
    }
}

static void get_staff_work(const json_t *json, struct student *student)
{
    const json_t *item = json_object_get(json, "adjustment");

    student->extension = json_get_string(json, "extension");
    json_get_strings(json, "released", &student->released);
    student->released_work = json_get_key(json, "released_work");
    student->shared_solution = json_get_key(json, "shared_solution");
    student->adjustment = (struct adjustment){.points = (tenths)get_number(item, "tenths"),
                                              .reason = json_get_string(item, "reason"),
                                              .text = json_get_key(item, "source")};
    for (size_t i = 0; (item = get_item(json, "hand_marks", i)); i++)
        *APPEND(student->hand_marks, student->hand_mark_count) =
            (struct hand_mark){.group = json_printable(json_object_get(item, "group")),
                               .points = (tenths)get_number(item, "tenths"),
                               .comment = json_get_printable(item, "comment"),
                               .tag = json_get_string(item, "tag"),
                               .out_of = (tenths)get_number(item, "out_of_tenths"),
                               .text = json_get_key(item, "source")};
    for (size_t i = 0; (item = get_item(json, "repairs", i)); i++)
        if (json_object_get(item, "path"))
            *APPEND(student->repairs, student->repair_count) =
                (struct repair){json_get_string(item, "path"), json_get_key(item, "mended"),
                                json_get_key(item, "original"), json_get_flag(item, "is_copy")};
}

static json_t *student_to_json(const struct student *student)
{
    json_t *json = json_object();

    json_set_string(json, "id", student->id);
    json_set_string(json, "name", student->name);
    json_set_string(json, "section", student->section);
    if (student->logins.count)
        json_set_strings(json, "logins", &student->logins);
    json_set_string(json, "file_name", student->file_name);
    set_mark(json, student->mark);
    json_set_string(json, "error", student->error);
    for (size_t i = 0; i < student->submission_count; i++)
        add_item(json, "submissions", submission_to_json(&student->submissions[i]));
    for (size_t i = 0; i < student->judged_count; i++)
        add_item(json, "judged",
                 judged_to_json(&student->judged[i],
                                student->judged[i].submission == student->counted.submission));
    set_staff_work(json, student);
    return json;
}

static void student_from_json(const json_t *json, struct student *student)
{
    const json_t *item;

    student->name = json_get_string(json, "name");
    student->section = json_get_string(json, "section");
    json_get_strings(json, "logins", &student->logins);
    student->file_name = json_get_string(json, "file_name");
    student->error = json_get_string(json, "error");
    student->mark = mark_from_json(json);
    for (size_t i = 0; (item = get_item(json, "submissions", i)); i++)
        submission_from_json(item, APPEND(student->submissions, student->submission_count));
    for (size_t i = 0; (item = get_item(json, "judged", i)); i++) {
        *APPEND(student->judged, student->judged_count) = judged_from_json(item);
        student->is_published = true;
        if (i == 0 || json_get_flag(item, "counted"))
            student->counted = student->judged[i];
    }
    get_staff_work(json, student);
}

static bool student_is_whole(const struct student *student)
{
    bool whole = student->file_name && file_name_is_safe(student->file_name) &&
                 student->submission_count && student_latest(student)->order &&
                 student->judged_count;

    for (size_t i = 0; whole && i < student->submission_count; i++) {
        const struct stored_submission *stored = &student->submissions[i];

        whole = stored->details.state == SUBMISSION_READY ? key_is_set(stored->source)
                                                          : stored->details.problem != NULL;
    }
    for (size_t i = 0; whole && i < student->judged_count; i++)
        whole = student->judged[i].submission < student->submission_count &&
                (key_is_set(student->judged[i].judgement) || student->error);
    return whole;
}

static json_t *settings_to_json(const struct ledger *ledger)
{
    json_t *json = json_pack("{si}", "format", STORE_FORMAT);

    json_set_string(json, "source_name", ledger->source_name);
    json_set_key(json, "assignment", ledger->assignment);
    json_set_key(json, "solution", ledger->solution);
    json_set_string(json, "deadline", ledger->deadline);
    json_set_flag(json, "lacks_options", ledger->lacks_options);
    json_set_strings(json, "option_names", &ledger->option_names);
    json_set_strings(json, "option_values", &ledger->option_values);
    json_set_string(json, "unlogged_changes", ledger->unlogged_changes);
    for (size_t i = 0; i < ledger->origin_count; i++) {
        json_t *item = json_object();

        json_set_count(item, "number", ledger->origins[i].number);
        json_set_strings(item, "paths", &ledger->origins[i].paths);
        json_set_string(item, "student_depth", ledger->origins[i].student_depth);
        add_item(json, "origins", item);
    }
    return json;
}

static void settings_from_json(const json_t *json, struct ledger *ledger)
{
    const json_t *item;

    ledger->source_name = json_get_string(json, "source_name");
    ledger->assignment = json_get_key(json, "assignment");
    ledger->solution = json_get_key(json, "solution");
    ledger->deadline = json_get_string(json, "deadline");
    ledger->lacks_options = json_get_flag(json, "lacks_options");
    json_get_strings(json, "option_names", &ledger->option_names);
    json_get_strings(json, "option_values", &ledger->option_values);
    ledger->unlogged_changes = json_get_string(json, "unlogged_changes");
    for (size_t i = 0; (item = get_item(json, "origins", i)); i++) {
        struct origin *origin = APPEND(ledger->origins, ledger->origin_count);

        origin->number = json_get_count(item, "number");
        origin->student_depth = json_get_string(item, "student_depth");
        json_get_strings(item, "paths", &origin->paths);
    }
}

int ledger_save(const char *dir, const struct ledger *ledger, struct error *err)
{
    json_t *json = settings_to_json(ledger);
    struct buf text = {0};

    json_object_set_new(json, "students", json_array());
    for (size_t i = 0; i < ledger->count; i++)
        if (ledger->students[i]->is_published)
            add_item(json, "students", student_to_json(ledger->students[i]));
    json_append(json, true, &text);
    buf_add_char(&text, '\n');
    json_decref(json);

    int result = store_write(dir, LEDGER_FILE, buf_bytes(&text), err);
    buf_release(&text);
    return result;
}

static bool ledger_from_json(const char *dir, const json_t *json, struct ledger *ledger)
{
    bool is_format1 = get_number(json, "format") == 1;
    const json_t *item;

    settings_from_json(json, ledger);
    bool whole = json_is_array(json_object_get(json, "students")) && ledger->source_name &&
                 ledger->option_names.count == ledger->option_values.count;
    for (size_t i = 0; whole && (item = get_item(json, "students", i)); i++) {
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
    json_int_t format = get_number(json, "format");
    int result = 0;

    buf_release(text);
    if (format > STORE_FORMAT)
        result = fail_input(err,
                            "'%s' has format %lld, and this cgrade reads up to format %d; use the "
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
