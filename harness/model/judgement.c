#include "model/judgement.h"

#include <stdlib.h>

#include "base/text.h"

static const char *const end_names[] = {
    [JUDGEMENT_FAILED] = "failed",
    [JUDGEMENT_MISSING] = "missing",
    [JUDGEMENT_UNCOMPILED] = "uncompiled",
    [JUDGEMENT_UNRUN] = "unrun",
    [JUDGEMENT_RAN] = "ran",
};

/* Each is a short array, since there may be thousands. */
static json_t *write_failures(const void *owner)
{
    const struct reading_result *result = owner;
    json_t *json = json_array();

    for (size_t i = 0; i < result->failure_count; i++) {
        const struct failure *failure = &result->failures[i];

        json_array_append_new(json, json_pack("[I s b i]", (json_int_t)failure->case_index,
                                              finding_kind_name(failure->cause), failure->only_text,
                                              (int)failure->credit));
    }
    return json;
}

static bool read_failures(const json_t *json, void *owner)
{
    struct reading_result *result = owner;

    for (size_t i = 0; i < json_array_size(json); i++) {
        json_int_t index;
        json_t *cause;
        int only_text, credit;

        if (json_unpack(json_array_get(json, i), "[I o b i]", &index, &cause, &only_text, &credit) <
                0 ||
            !json_is_string(cause) || credit < 0 || credit > WHOLE_CREDIT)
            return false;
        int kind = json_choice(cause, finding_kind_names, FINDING_KIND_COUNT, FINDING_NOTE);
        *APPEND(result->failures, result->failure_count) =
            (struct failure){(size_t)index, (enum finding_kind)kind, only_text, (unsigned)credit};
    }
    return json_is_array(json);
}

static const struct field reading_fields[] = {
    {"failures", FIELD_OTHER, .write = write_failures, .read = read_failures, .always = true},
    {"findings", FIELD_LIST, ITEMS(reading_result, findings.items, findings.count),
     .fields = finding_fields, .always = true},
    {"attention", FIELD_ATTENTION, MEMBER(reading_result, attention), .always = true},
    {"reading", FIELD_SIZE, MEMBER(reading_result, reading)},
    {"digest", FIELD_TEXT, MEMBER(reading_result, digest)},
    {"functions_right", FIELD_SIZE, MEMBER(reading_result, functions_right)},
    {"walkthrough", FIELD_LIST, ITEMS(reading_result, walkthrough.tables, walkthrough.count),
     .fields = table_fields},
    {0},
};

static json_t *write_readings(const void *owner)
{
    const struct judgement *judgement = owner;
    json_t *json = json_array();

    for (size_t i = 0; i < judgement->reading_count; i++)
        json_array_append_new(json,
                              fields_write(reading_fields, &judgement->readings[i], json_object()));
    return json;
}

static bool read_readings(const json_t *json, void *owner)
{
    struct judgement *judgement = owner;

    for (size_t i = 0; i < json_array_size(json) && i < MAX_READINGS; i++) {
        struct reading_result *result = &judgement->readings[judgement->reading_count++];

        if (!fields_read(reading_fields, json_array_get(json, i), result) ||
            result->reading >= MAX_READINGS)
            return false;
    }
    return true;
}

static void release_readings(void *owner)
{
    struct judgement *judgement = owner;

    for (size_t i = 0; i < judgement->reading_count; i++) {
        free(judgement->readings[i].failures);
        fields_release(reading_fields, &judgement->readings[i]);
    }
}

static const struct field judgement_fields[] = {
    {"end", FIELD_CHOICE, MEMBER(judgement, end), NAMES(end_names), .always = true},
    {"readings", FIELD_OTHER, .write = write_readings, .read = read_readings,
     .release = release_readings, .always = true},
    {"error", FIELD_TEXT, MEMBER(judgement, error)},
    {"under_valgrind", FIELD_SIZE, MEMBER(judgement, under_valgrind)},
    {"batched", FIELD_SIZE, MEMBER(judgement, batched)},
    {"lacks_valgrind", FIELD_FLAG, MEMBER(judgement, lacks_valgrind)},
    {"tools", FIELD_TEXTS, MEMBER(judgement, tools), .always = true},
    {"containment", FIELD_TEXTS, MEMBER(judgement, containment), .always = true},
    {NULL, FIELD_OBJECT, MEMBER(judgement, hint), .fields = hint_fields},
    {"hinted", FIELD_POINTER, POINTER(judgement, hinted), .fields = judgement_fields},
    {0},
};

void judgement_fail(struct judgement *judgement, const char *cause)
{
    struct judgement failed = {.error = text_printable(bytes_of(cause))};

    strlist_add_all(&failed.tools, &judgement->tools);
    strlist_add_all(&failed.containment, &judgement->containment);
    judgement_release(judgement);
    *judgement = failed;
}

void judgement_release(struct judgement *judgement)
{
    fields_release(judgement_fields, judgement);
    *judgement = (struct judgement){0};
}

void judgement_serialise(const struct judgement *judgement, struct buf *out)
{
    json_t *json = fields_write(judgement_fields, judgement, json_object());

    json_append(json, false, out);
    json_decref(json);
}

static bool is_whole(const struct judgement *judgement)
{
    if (judgement->hinted && !is_whole(judgement->hinted))
        return false;
    return judgement->end == JUDGEMENT_FAILED ? judgement->error != NULL
                                              : judgement->reading_count > 0;
}

int judgement_parse(struct bytes text, struct judgement *judgement, struct error *err)
{
    json_t *json = json_loadb(text.data, text.len, 0, NULL);

    *judgement = (struct judgement){0};
    bool whole = fields_read(judgement_fields, json, judgement) && is_whole(judgement);
    json_decref(json);
    if (whole)
        return 0;
    judgement_fail(judgement, "the judgement is damaged");
    return fail_input(err, "%s", judgement->error);
}
