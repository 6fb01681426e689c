#include "model/judgement.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/record_json.h"

static const char *const end_names[JUDGEMENT_END_COUNT] = {[JUDGEMENT_FAILED] = "failed",
                                                           [JUDGEMENT_MISSING] = "missing",
                                                           [JUDGEMENT_UNCOMPILED] = "uncompiled",
                                                           [JUDGEMENT_UNRUN] = "unrun",
                                                           [JUDGEMENT_RAN] = "ran"};

static void drop_results(struct judgement *judgement)
{
    for (size_t i = 0; i < judgement->reading_count; i++) {
        free(judgement->readings[i].failures);
        findings_release(&judgement->readings[i].findings);
        view_release(&judgement->readings[i].walkthrough);
    }
    if (judgement->hinted)
        judgement_release(judgement->hinted);
    free(judgement->hinted);
    hint_release(&judgement->hint);
    free(judgement->error);
    *judgement =
        (struct judgement){.tools = judgement->tools, .containment = judgement->containment};
}

void judgement_fail(struct judgement *judgement, const char *cause)
{
    char *error = text_printable(bytes_of(cause));

    drop_results(judgement);
    judgement->error = error;
}

void judgement_release(struct judgement *judgement)
{
    drop_results(judgement);
    strlist_release(&judgement->tools);
    strlist_release(&judgement->containment);
}

static json_t *reading_to_json(const struct reading_result *result)
{
    json_t *failures = json_array();

    for (size_t i = 0; i < result->failure_count; i++) {
        const struct failure *failure = &result->failures[i];

        json_array_append_new(failures, json_pack("[I s b i]", (json_int_t)failure->case_index,
                                                  finding_kind_name(failure->cause),
                                                  failure->only_text, (int)failure->credit));
    }
    json_t *json = json_pack("{so so so}", "failures", failures, "findings",
                             findings_to_json(&result->findings), "attention",
                             attention_to_json(result->attention));
    json_set_count(json, "reading", result->reading);
    json_set_count(json, "functions_right", result->functions_right);
    json_set_view(json, "walkthrough", &result->walkthrough);
    return json;
}

static json_t *judgement_to_json(const struct judgement *judgement)
{
    json_t *readings = json_array();
    json_t *json = json_pack("{ss so}", "end", end_names[judgement->end], "readings", readings);

    for (size_t i = 0; i < judgement->reading_count; i++)
        json_array_append_new(readings, reading_to_json(&judgement->readings[i]));
    json_set_string(json, "error", judgement->error);
    json_set_count(json, "under_valgrind", judgement->under_valgrind);
    json_set_count(json, "batched", judgement->batched);
    json_set_flag(json, "lacks_valgrind", judgement->lacks_valgrind);
    json_set_strings(json, "tools", &judgement->tools);
    json_set_strings(json, "containment", &judgement->containment);
    json_set_hint(json, &judgement->hint);
    if (judgement->hinted)
        json_object_set_new(json, "hinted", judgement_to_json(judgement->hinted));
    return json;
}

void judgement_serialise(const struct judgement *judgement, struct buf *out)
{
    json_t *json = judgement_to_json(judgement);

    json_append(json, false, out);
    json_decref(json);
}

static bool reading_from_json(const json_t *json, struct reading_result *result)
{
    const json_t *failures = json_object_get(json, "failures");

    result->reading = json_get_count(json, "reading");
    result->functions_right = json_get_count(json, "functions_right");
    findings_from_json(json_object_get(json, "findings"), &result->findings);
    attention_from_json(json_object_get(json, "attention"), result->attention);
    json_get_view(json, "walkthrough", &result->walkthrough);
    for (size_t i = 0; i < json_array_size(failures); i++) {
        json_int_t index;
        const char *cause;
        int only_text, credit;

        if (json_unpack(json_array_get(failures, i), "[I s b i]", &index, &cause, &only_text,
                        &credit) < 0 ||
            credit < 0 || credit > WHOLE_CREDIT)
            return false;
        *APPEND(result->failures, result->failure_count) =
            (struct failure){(size_t)index, finding_kind_named(cause), only_text, (unsigned)credit};
    }
    return json_is_array(failures) && result->reading < MAX_READINGS;
}

static bool judgement_from_json(const json_t *json, struct judgement *judgement)
{
    const json_t *readings = json_object_get(json, "readings");
    const json_t *hinted = json_object_get(json, "hinted");

    for (int end = 0; end < JUDGEMENT_END_COUNT; end++)
        if (json_is_text(json_object_get(json, "end"), end_names[end]))
            judgement->end = (enum judgement_end)end;
    judgement->error = json_get_printable(json, "error");
    judgement->under_valgrind = json_get_count(json, "under_valgrind");
    judgement->batched = json_get_count(json, "batched");
    judgement->lacks_valgrind = json_get_flag(json, "lacks_valgrind");
    json_get_printables(json, "tools", &judgement->tools);
    json_get_printables(json, "containment", &judgement->containment);
    json_get_hint(json, &judgement->hint);
    for (size_t i = 0; i < json_array_size(readings) && i < MAX_READINGS; i++)
        if (!reading_from_json(json_array_get(readings, i),
                               &judgement->readings[judgement->reading_count++]))
            return false;
    if (hinted && !judgement_from_json(hinted, judgement->hinted = xcalloc(1, sizeof *judgement)))
        return false;
    return judgement->end == JUDGEMENT_FAILED ? judgement->error != NULL
                                              : judgement->reading_count > 0;
}

int judgement_parse(struct bytes text, struct judgement *judgement, struct error *err)
{
    json_t *json = json_loadb(text.data, text.len, 0, NULL);

    *judgement = (struct judgement){0};
    bool whole = judgement_from_json(json, judgement);
    json_decref(json);
    if (whole)
        return 0;
    judgement_fail(judgement, "the judgement is damaged");
    return fail_input(err, "%s", judgement->error);
}
