#include "report/page/class_data.h"

#include <stdlib.h>
#include <string.h>

#include "base/formats/encoding.h"
#include "base/text.h"
#include "explain/slips/slip.h"
#include "model/record_json.h"
#include "report/corrections.h"
#include "report/diff.h"
#include "report/phrases.h"

enum { SOURCE_LIMIT = 128 * 1024, FAILED_CASES_NAMED = 12, LONGEST_LABEL = 200 };

static void set_owned(json_t *object, const char *key, char *text)
{
    json_set_string(object, key, text);
    free(text);
}

static void set_label(json_t *object, const char *key, const char *raw)
{
    if (raw && *raw)
        set_owned(object, key, text_printable_line(bytes_of(raw), LONGEST_LABEL));
}

json_t *class_data_start(const char *title, json_t *marking)
{
    json_t *titles = json_object();

    for (int kind = 0; kind < FINDING_KIND_COUNT; kind++)
        json_object_set_new(titles, finding_kind_name((enum finding_kind)kind),
                            json_string(phrase_kind((enum finding_kind)kind)));
    return json_pack("{ss s[] s{} s{} s{} so ss so}", "title", title, "rows", "diagnoses", "cases",
                     "groups", "kind_titles", titles, "diff_legend", DIFF_LEGEND, "marking",
                     marking);
}

/* A hexadecimal digit for each four cases, since a class of thousands may fail a thousand each. */
static char *failed_bits(json_t *cases, const struct strlist *failed)
{
    enum { BITS = 4 };
    struct buf digits = {0};

    for (size_t i = 0; i < failed->count; i++) {
        if (!json_object_get(cases, failed->items[i]))
            json_object_set_new(cases, failed->items[i],
                                json_integer((json_int_t)json_object_size(cases)));
        size_t number = (size_t)json_integer_value(json_object_get(cases, failed->items[i]));

        while (digits.len <= number / BITS)
            buf_add_char(&digits, 0);
        digits.data[number / BITS] = (char)(digits.data[number / BITS] | 1 << number % BITS);
    }
    for (size_t i = 0; i < digits.len; i++)
        digits.data[i] = "0123456789abcdef"[(size_t)digits.data[i]];
    return buf_detach(&digits);
}

/* Each group gets a number when it is first met, and a row holds its scores by those numbers. */
static json_t *scores_of(json_t *groups, const struct record *record)
{
    json_t *scores = json_array();

    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_result *group = &record->groups[i];

        if (!json_object_get(groups, group->name))
            json_object_set_new(groups, group->name,
                                json_pack("{sI so sb sb}", "number",
                                          (json_int_t)json_object_size(groups), "max_score",
                                          tenths_to_json(group->max_score), "by_hand",
                                          group->by_hand, "bonus", group->is_bonus));
        size_t number = json_get_count(json_object_get(groups, group->name), "number");

        while (json_array_size(scores) <= number)
            json_array_append_new(scores, json_null());
        if (!group->awaited)
            json_array_set_new(scores, number, tenths_to_json(group->score));
    }
    return scores;
}

static void set_faults(json_t *row, json_t *diagnoses, const struct findings *findings)
{
    json_t *kinds = json_array();

    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];

        if (finding->kind != FINDING_NOTE && finding == findings_find(findings, finding->kind))
            json_array_append_new(kinds, json_string(finding_kind_name(finding->kind)));
        if (finding->diagnosis && !json_object_get(row, "diagnosis")) {
            /* A slip's message quotes this one student. */
            const char *summary = slip_summary(finding->diagnosis);

            json_set_string(row, "diagnosis", finding->diagnosis);
            json_set_string(diagnoses, finding->diagnosis, summary ? summary : finding->message);
        }
    }
    json_object_set_new(row, "kinds", kinds);
}

void class_data_add(json_t *summary, const struct class_page_student *student)
{
    const struct record *record = student->record;
    json_t *row = json_pack(
        "{ss ss* ss so so sI sI so so s[]}", "id", record->id, "name", record->name, "status",
        status_name(record->status), "score",
        record_has_score(record) ? tenths_to_json(record->score) : json_null(), "max_score",
        tenths_to_json(record->max_score), "passed", (json_int_t)record->cases.passed, "total",
        (json_int_t)record->cases.total, "attention", attention_write(record->attention), "scores",
        scores_of(json_object_get(summary, "groups"), record), "logins");

    set_label(row, "section", student->section);
    for (size_t i = 0; student->logins && i < student->logins->count; i++) {
        char *login = text_printable_line(bytes_of(student->logins->items[i]), LONGEST_LABEL);

        json_array_append_new(json_object_get(row, "logins"), json_string(login));
        free(login);
    }
    set_label(row, "set", student->identical_to);
    json_object_update_new(row, student->marking);
    if (record->held.count)
        json_set_strings(row, "held", &record->held);
    json_set_flag(row, "late", record->late);
    json_set_flag(row, "adjusted", record->adjustment != 0);
    json_set_flag(row, "repaired", record->repair.reason != NULL);
    json_set_flag(row, "hinted", record->hint.place.line != 0);
    set_faults(row, json_object_get(summary, "diagnoses"), &record->findings);
    /* A program that never ran says nothing of which cases are hard. */
    if (record->status == STATUS_PASSED || record->status == STATUS_FAILED)
        set_owned(row, "failed",
                  failed_bits(json_object_get(summary, "cases"), &record->failed_cases));
    json_array_append_new(json_object_get(summary, "rows"), row);
}

/* A view or a diff says what the two outputs do, in less room. */
static void replace_outputs(json_t *json, const struct finding *finding)
{
    static const char *const sides[] = {
        [DIFF_BOTH] = "both", [DIFF_EXPECTED] = "expected", [DIFF_ACTUAL] = "actual"};
    struct diff diff = finding->view.count ? (struct diff){0} : diff_of(finding);
    json_t *rows = json_array();

    for (size_t i = 0; i < diff.count; i++)
        json_array_append_new(rows, json_pack("{ss sI ss sb}", "side", sides[diff.rows[i].side],
                                              "number", (json_int_t)diff.rows[i].number, "text",
                                              diff.rows[i].text, "paired", diff.rows[i].paired));
    if (diff.count)
        json_object_set_new(json, "diff", json_pack("{sO sb}", "rows", rows, "more", diff.more));
    if (diff.count || finding->view.count)
        json_object_del(json, "actual");
    json_object_del(json, "expected");
    json_decref(rows);
    diff_release(&diff);
}

static void shorten_failed_cases(json_t *json, const struct strlist *failed)
{
    json_t *named = json_array();

    for (size_t i = 0; i < failed->count && i < FAILED_CASES_NAMED; i++)
        json_array_append_new(named, json_string(failed->items[i]));
    json_object_set_new(json, "failed_cases", named);
    json_object_set_new(json, "failed_count", json_integer((json_int_t)failed->count));
}

static void add_phrases(json_t *json, const struct record *record, const struct finding *finding)
{
    set_owned(json, "cost_text", phrase_cost(record, finding));
    for (size_t i = 0; i < finding->value_count; i++)
        set_owned(json_array_get(json_object_get(json, "values"), i), "text",
                  phrase_value(&finding->values[i]));
    for (size_t i = 0; i < finding->steps.count; i++)
        set_owned(json_array_get(json_object_get(json, "steps"), i), "text",
                  phrase_step(&finding->steps.items[i], " "));
    for (size_t i = 0; i < finding->charge_count; i++)
        for (size_t at = 0; finding->charges[i].group && at < record->group_count; at++)
            if (strcmp(finding->charges[i].group, record->groups[at].name) == 0)
                json_set_flag(json_array_get(json_object_get(json, "charges"), i), "scaled",
                              phrase_charge_is_scaled(finding, &record->groups[at]));
}

static json_t *corrections_to_json(const struct record *record)
{
    struct corrections list = corrections_of(record);
    json_t *json = json_array();

    for (const struct correction *at = list.items; at < list.items + list.count; at++)
        json_array_append_new(json, json_pack("{ss so ss}", "name", at->name, "points",
                                              tenths_to_json(at->points), "reason", at->reason));
    return json;
}

static json_t *files_to_json(const struct files *files)
{
    json_t *json = json_array();
    size_t room = SOURCE_LIMIT;

    for (size_t i = 0; files && i < files->count; i++) {
        json_t *item = json_object();
        struct buf text = {0};

        encoding_normalise(buf_bytes(&files->items[i].contents), &text);
        set_owned(item, "name", text_printable(bytes_of(files->items[i].path)));
        set_owned(item, "text", text_printable(bytes_slice(buf_bytes(&text), 0, room)));
        json_set_flag(item, "cut", text.len > room);
        json_array_append_new(json, item);
        room -= text.len < room ? text.len : room;
        buf_release(&text);
    }
    return json;
}

/* As it is typed in the results folder. */
static char *command_for(const char *verb, const struct record *record)
{
    struct buf command = {0};

    buf_printf(&command, "cgrade %s . %s", verb, record->id[0] == '-' ? "-- " : "");
    text_add_shell_word(&command, record->id);
    return buf_detach(&command);
}

json_t *class_data_student(const struct class_page_student *student)
{
    const struct record *record = student->record;
    json_t *json = record_to_json(record);

    for (size_t i = 0; i < record->findings.count; i++) {
        json_t *finding = json_array_get(json_object_get(json, "findings"), i);

        replace_outputs(finding, &record->findings.items[i]);
        add_phrases(finding, record, &record->findings.items[i]);
    }
    for (size_t i = 0; i < record->group_count; i++)
        set_owned(json_array_get(json_object_get(json, "groups"), i), "remark",
                  phrase_group(record, &record->groups[i]));
    json_object_set_new(json, "corrections", corrections_to_json(record));
    shorten_failed_cases(json, &record->failed_cases);
    /* As a string, since JavaScript's numbers hold only 53 bits. */
    if (!record->seed_withheld)
        set_owned(json, "seed", xasprintf("%llu", (unsigned long long)record->seed));
    set_owned(json, "replay", command_for("replay", record));
    if (record->hint.after)
        set_owned(json, "accept_hint", command_for("repair", record));
    if (record->held.count)
        set_owned(json, "release", command_for("release", record));
    json_object_set_new(json, "files", files_to_json(student->files));
    return json;
}
