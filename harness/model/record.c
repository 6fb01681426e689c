#include "model/record.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const status_names[STATUS_COUNT] = {
    [STATUS_GRADER_ERROR] = "grader-error",
    [STATUS_PASSED] = "passed",
    [STATUS_FAILED] = "failed",
    [STATUS_COMPILE_ERROR] = "compile-error",
    [STATUS_MISSING] = "missing",
    [STATUS_INCOMPLETE] = "incomplete",
};

static const char *const attention_names[ATTENTION_COUNT] = {
    [ATTENTION_SEVERAL_FILES] = "several-files",
    [ATTENTION_WRONG_FORMAT] = "wrong-format",
    [ATTENTION_FAULT_AND_OUTPUT] = "wrong-output-beside-memory-fault",
    [ATTENTION_NOT_PORTABLE] = "not-portable",
    [ATTENTION_IDENTICAL] = "identical-files",
    [ATTENTION_STALE_ADJUSTMENT] = "stale-adjustment",
    [ATTENTION_MAY_BE_PROMPT] = "may-be-prompt",
    [ATTENTION_MANY_ANSWERS] = "many-answers",
    [ATTENTION_CUT_SHORT] = "cut-short",
    [ATTENTION_PARTLY_CHECKED] = "partly-checked",
    [ATTENTION_BREAKS_RULE] = "breaks-rule",
    [ATTENTION_FAILS_ONLY_UNSEEN] = "fails-only-unseen-cases",
    [ATTENTION_AWAITS_HAND_MARKS] = "awaits-hand-marks",
    [ATTENTION_STALE_HAND_MARK] = "stale-hand-mark",
    [ATTENTION_STALE_REPAIR] = "stale-repair",
    [ATTENTION_TIME_UNKNOWN] = "time-unknown",
    [ATTENTION_DRAFT] = "draft",
    [ATTENTION_LOCKED] = "locked",
    [ATTENTION_REGRADE_FAILED] = "regrade-failed",
    [ATTENTION_HELD] = "held",
};

json_t *attention_write(const void *attention)
{
    json_t *json = json_array();

    for (int i = 0; i < ATTENTION_COUNT; i++)
        if (((const bool *)attention)[i])
            json_array_append_new(json, json_string(attention_names[i]));
    return json;
}

bool attention_read(const json_t *json, void *attention)
{
    for (size_t i = 0; i < json_array_size(json); i++)
        for (int reason = 0; reason < ATTENTION_COUNT; reason++)
            ((bool *)attention)[reason] |=
                json_is_text(json_array_get(json, i), attention_names[reason]);
    return true;
}

static bool has_reason(const void *deduction)
{
    return ((const struct deduction *)deduction)->reason;
}

static bool is_adjusted(const void *owner)
{
    const struct record *record = owner;

    return record->adjustment || record->adjustment_reason;
}

static bool shows_seed(const void *record)
{
    return !((const struct record *)record)->seed_withheld;
}

static const struct field deduction_fields[] = {
    {"points", FIELD_POINTS, MEMBER(deduction, points), .when = has_reason},
    {"reason", FIELD_TEXT, MEMBER(deduction, reason)},
    {0},
};

static const struct field adjustment_fields[] = {
    {"points", FIELD_POINTS, MEMBER(record, adjustment), .always = true},
    {"reason", FIELD_TEXT, MEMBER(record, adjustment_reason), .always = true},
    {0},
};

static const struct field tally_fields[] = {
    {"total", FIELD_SIZE, MEMBER(record, cases.total), .always = true},
    {"passed", FIELD_SIZE, MEMBER(record, cases.passed), .always = true},
    {"under_valgrind", FIELD_SIZE, MEMBER(record, cases.under_valgrind), .always = true},
    {"batched", FIELD_SIZE, MEMBER(record, cases.batched)},
    {0},
};

static const struct field result_fields[] = {
    {"name", FIELD_TEXT, MEMBER(group_result, name), .never_null = true},
    {"score", FIELD_POINTS, MEMBER(group_result, score), .always = true},
    {"max_score", FIELD_POINTS, MEMBER(group_result, max_score), .always = true},
    {"total", FIELD_SIZE, MEMBER(group_result, total), .always = true},
    {"passed", FIELD_SIZE, MEMBER(group_result, passed), .always = true},
    {"credited", FIELD_SIZE, MEMBER(group_result, credited)},
    {"hidden", FIELD_FLAG, MEMBER(group_result, hidden)},
    {"bonus", FIELD_FLAG, MEMBER(group_result, is_bonus)},
    {"by_hand", FIELD_FLAG, MEMBER(group_result, by_hand)},
    {"awaited", FIELD_FLAG, MEMBER(group_result, awaited)},
    {"comment", FIELD_TEXT, MEMBER(group_result, comment)},
    {0},
};

/* What a script may want of a part beyond its points. */
static const struct field part_fields[] = {
    {"status", FIELD_CHOICE, MEMBER(record, status), NAMES(status_names), .always = true},
    {"cases", FIELD_OBJECT, .fields = tally_fields},
    {"groups", FIELD_LIST, ITEMS(record, groups, group_count), .fields = result_fields},
    {0},
};

static json_t *write_parts(const void *owner)
{
    const struct record *record = owner;
    json_t *json = record_is_of_sheet(record) ? json_array() : NULL;

    for (size_t i = 0; i < record->group_count && record->groups[i].part; i++) {
        const struct group_result *group = &record->groups[i];
        json_t *item =
            json_pack("{ss so so}", "name", group->name, "score",
                      record_has_score(record) ? tenths_to_json(group->score) : json_null(),
                      "max_score", tenths_to_json(group->max_score));

        json_set_flag(item, "bonus", group->is_bonus);
        json_array_append_new(json, fields_write(part_fields, group->part, item));
    }
    return json;
}

const struct field record_fields[] = {
    {"id", FIELD_TEXT, MEMBER(record, id), .always = true},
    {"name", FIELD_TEXT, MEMBER(record, name)},
    {"status", FIELD_CHOICE, MEMBER(record, status), NAMES(status_names), .always = true},
    {"error", FIELD_TEXT, MEMBER(record, error)},
    {"score", FIELD_POINTS, MEMBER(record, score), .always = true},
    {"max_score", FIELD_POINTS, MEMBER(record, max_score), .always = true},
    {"penalty", FIELD_POINTS, MEMBER(record, penalty)},
    {"late_penalty", FIELD_OBJECT, MEMBER(record, late_penalty), .fields = deduction_fields},
    {"repair", FIELD_OBJECT, MEMBER(record, repair), .fields = deduction_fields},
    {"repair_diff", FIELD_TEXT, MEMBER(record, repair_diff)},
    {"adjustment", FIELD_OBJECT, .fields = adjustment_fields, .when = is_adjusted},
    {"reading", FIELD_TEXT, MEMBER(record, reading), .always = true},
    {"cases", FIELD_OBJECT, .fields = tally_fields},
    {"groups", FIELD_LIST, ITEMS(record, groups, group_count), .fields = result_fields,
     .always = true},
    {"parts", FIELD_OTHER, .write = write_parts},
    {"next_step", FIELD_TEXT, MEMBER(record, next_step)},
    {"findings", FIELD_LIST, ITEMS(record, findings.items, findings.count),
     .fields = finding_fields, .always = true},
    {"comments", FIELD_LIST, ITEMS(record, comments.items, comments.count),
     .fields = comment_fields},
    {NULL, FIELD_OBJECT, MEMBER(record, hint), .fields = hint_fields},
    {"walkthrough", FIELD_LIST, ITEMS(record, walkthrough.tables, walkthrough.count),
     .fields = table_fields},
    {"assignment", FIELD_TEXT, MEMBER(record, assignment)},
    {"source_name", FIELD_TEXT, MEMBER(record, source_name)},
    {"source_path", FIELD_TEXT, MEMBER(record, source_path)},
    {"source_sha256", FIELD_TEXT, MEMBER(record, source_sha256)},
    {"late", FIELD_FLAG, MEMBER(record, late), .always = true},
    {"submitted_at", FIELD_TEXT, MEMBER(record, submitted_at)},
    {"seed", FIELD_NUMBER, MEMBER(record, seed), .when = shows_seed},
    {"tools", FIELD_TEXTS, MEMBER(record, tools), .always = true},
    {"containment", FIELD_TEXTS, MEMBER(record, containment), .always = true},
    {"attention", FIELD_ATTENTION, MEMBER(record, attention), .always = true},
    {"held", FIELD_TEXTS, MEMBER(record, held)},
    {"failed_cases", FIELD_TEXTS, MEMBER(record, failed_cases), .always = true},
    {0},
};

static char *printable_or_null(const char *raw)
{
    enum { LONGEST = 1024 };

    return raw ? text_printable_line(bytes_of(raw), LONGEST) : NULL;
}

void record_init(struct record *record, const struct submission *submission)
{
    *record = (struct record){
        .id = printable_or_null(submission->id),
        .name = printable_or_null(submission->name),
        .source_path = printable_or_null(submission->path),
        .submitted_at = printable_or_null(submission->submitted_at),
        .late = submission->late,
        .attention[ATTENTION_SEVERAL_FILES] = submission->several_files,
        .attention[ATTENTION_DRAFT] = submission->draft,
        .attention[ATTENTION_LOCKED] = submission->locked,
    };
    if (submission->state == SUBMISSION_READY)
        record->source_sha256 = files_hash(&submission->files);
    for (size_t i = 0; i < submission->notes.count; i++)
        findings_add(&record->findings, FINDING_NOTE,
                     printable_or_null(submission->notes.items[i]));
}

void record_choose_next_step(struct record *record)
{
    const struct finding *first = record->findings.items;
    bool has_step =
        record->findings.count && record_exit_status(record) == EXIT_MARKS_LOST &&
        (first->kind != FINDING_NOTE || record_lead_part(record)->status == STATUS_MISSING);

    replace_string(&record->next_step,
                   has_step ? xstrdup(first->hint ? first->hint : first->message) : NULL);
}

static void take_public_form(struct finding *finding)
{
    struct finding shown = finding_copy(finding->public_form);

    shown.charges = finding->charges;
    shown.charge_count = finding->charge_count;
    finding->charges = NULL;
    finding->charge_count = 0;
    finding_release(finding);
    *finding = shown;
}

void record_withhold(struct record *record, const struct suite *suite, bool private_seed,
                     enum audience audience)
{
    struct strlist visible = {0};

    for (size_t i = 0; i < record->findings.count; i++) {
        if (record->findings.items[i].public_form) {
            take_public_form(&record->findings.items[i]);
            record_choose_next_step(record);
        }
    }
    if (audience == AUDIENCE_STAFF)
        return;
    for (size_t i = 0; i < record->failed_cases.count; i++) {
        const struct test_case *test = suite_find(suite, record->failed_cases.items[i]);

        if (test && !test->hidden)
            strlist_add(&visible, test->name);
    }
    strlist_release(&record->failed_cases);
    record->failed_cases = visible;
    record->seed_withheld = private_seed;
    hint_withhold(&record->hint);
}

void record_release(struct record *record)
{
    for (size_t i = 0; i < record->group_count && record->groups[i].part; i++) {
        record_release(record->groups[i].part);
        free(record->groups[i].part);
    }
    fields_release(record_fields, record);
    *record = (struct record){0};
}

bool record_has_score(const struct record *record)
{
    return record->status == STATUS_PASSED || record->status == STATUS_FAILED ||
           record->status == STATUS_COMPILE_ERROR;
}

bool record_is_final(const struct record *record)
{
    return record_has_score(record) && !record->attention[ATTENTION_HELD] &&
           !record->attention[ATTENTION_AWAITS_HAND_MARKS];
}

bool record_meets_claim(const struct record *record, enum claim claim)
{
    return claim == CLAIM_ALWAYS ||
           (claim == CLAIM_IF_MOSTLY_RIGHT && 2 * record->cases.passed > record->cases.total);
}

bool record_is_of_sheet(const struct record *record)
{
    return record->group_count && record->groups[0].part;
}

size_t record_lead_index(const struct record *record)
{
    for (size_t i = 0; record->findings.count && i < record->group_count; i++)
        if (strings_equal(record->groups[i].name, record->findings.items[0].part))
            return i;
    return 0;
}

const struct record *record_lead_part(const struct record *record)
{
    return record_is_of_sheet(record) ? record->groups[record_lead_index(record)].part : record;
}

bool group_is_full(const struct group_result *group)
{
    if (group->part)
        return group->part->status == STATUS_PASSED;
    return group->score >= group->max_score && group->passed >= group->total;
}

bool group_is_unsettled(const struct record *record, const struct group_result *group)
{
    if (group->part)
        return record_exit_status(group->part) == EXIT_GRADER_FAILED;
    return group->awaited || (record->status == STATUS_INCOMPLETE && group->total == 0);
}

bool group_is_required(const struct group_result *group)
{
    return !group->by_hand && !group->is_bonus;
}

static bool found_a_fault(const struct record *record)
{
    for (size_t i = 0; i < record->findings.count; i++) {
        enum finding_kind kind = record->findings.items[i].kind;

        if (kind != FINDING_NOTE && kind != FINDING_FUNCTION)
            return true;
    }
    /* A function finding is only advice unless a group lost marks by it. */
    for (size_t i = 0; i < record->group_count; i++)
        if (group_is_required(&record->groups[i]) &&
            record->groups[i].score < record->groups[i].max_score)
            return true;
    return false;
}

enum exit_status record_exit_status(const struct record *record)
{
    switch (record->status) {
    case STATUS_PASSED:
        return EXIT_FULL_MARKS;
    case STATUS_FAILED:
    case STATUS_COMPILE_ERROR:
    case STATUS_MISSING:
        return EXIT_MARKS_LOST;
    case STATUS_INCOMPLETE:
        return found_a_fault(record) ? EXIT_MARKS_LOST : EXIT_GRADER_FAILED;
    case STATUS_GRADER_ERROR:
        break;
    }
    return EXIT_GRADER_FAILED;
}

const char *status_name(enum status status)
{
    return status_names[status];
}

const char *attention_name(enum attention attention)
{
    return attention_names[attention];
}
