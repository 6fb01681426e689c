#include "model/finding.h"

#include <stdlib.h>

const char *const finding_kind_names[FINDING_KIND_COUNT] = {
    [FINDING_WRONG_OUTPUT] = "wrong-output",
    [FINDING_CRASH] = "crash",
    [FINDING_TIMEOUT] = "timeout",
    [FINDING_OUTPUT_LIMIT] = "output-limit",
    [FINDING_MEMORY_LIMIT] = "memory-limit",
    [FINDING_OUT_OF_BOUNDS] = "out-of-bounds",
    [FINDING_UNINITIALISED] = "uninitialised",
    [FINDING_LEAK] = "leak",
    [FINDING_UNDEFINED_BEHAVIOUR] = "undefined-behaviour",
    [FINDING_COMPILE_ERROR] = "compile-error",
    [FINDING_FUNCTION] = "function",
    [FINDING_RULE] = "rule",
    [FINDING_BLOCKED_CALL] = "blocked-call",
    [FINDING_NOTE] = "note",
};

static json_t *write_unset(const void *value)
{
    return json_boolean(!((const struct value *)value)->text);
}

static json_t *write_cost(const void *finding)
{
    return tenths_to_json(finding_cost(finding));
}

const struct field value_fields[] = {
    {"name", FIELD_TEXT, MEMBER(value, name), .never_null = true},
    {"value", FIELD_TEXT, MEMBER(value, text)},
    {"unset", FIELD_OTHER, .write = write_unset},
    {0},
};

const struct field call_fields[] = {
    {"call", FIELD_TEXT, MEMBER(call, text), .never_null = true},
    {NULL, FIELD_OBJECT, MEMBER(call, place), .fields = place_fields},
    {0},
};

static const char *const step_kind_names[] = {[STEP_STATEMENT] = "statement",
                                              [STEP_CONDITION] = "condition",
                                              [STEP_SWITCH] = "switch",
                                              [STEP_CALL] = "call",
                                              [STEP_RETURN] = "return"};

const struct field step_fields[] = {
    {NULL, FIELD_OBJECT, MEMBER(step, place), .fields = place_fields},
    {"kind", FIELD_CHOICE, MEMBER(step, kind), NAMES(step_kind_names), .always = true},
    {"code", FIELD_TEXT, MEMBER(step, code), .never_null = true},
    {"result", FIELD_TEXT, MEMBER(step, result)},
    {"values", FIELD_LIST, ITEMS(step, values, value_count), .fields = value_fields,
     .always = true},
    {"sets", FIELD_LIST, ITEMS(step, sets, set_count), .fields = value_fields},
    {"turn", FIELD_SIZE, MEMBER(step, turn)},
    {"turns", FIELD_SIZE, MEMBER(step, turns)},
    {"rank", FIELD_SIZE, MEMBER(step, rank)},
    {0},
};

static const struct field steps_fields[] = {
    {"steps", FIELD_LIST, ITEMS(steps, items, count), .fields = step_fields},
    {0},
};

static const struct field charge_fields[] = {
    {"group", FIELD_TEXT, MEMBER(charge, group)},
    {"points", FIELD_POINTS, MEMBER(charge, points), .always = true},
    {0},
};

const struct field finding_fields[] = {
    {"kind", FIELD_CHOICE, MEMBER(finding, kind), NAMES(finding_kind_names), .always = true,
     .fallback = FINDING_NOTE},
    {"message", FIELD_TEXT, MEMBER(finding, message), .never_null = true},
    {"part", FIELD_TEXT, MEMBER(finding, part)},
    {"hint", FIELD_TEXT, MEMBER(finding, hint)},
    {"diagnosis", FIELD_TEXT, MEMBER(finding, diagnosis)},
    {"proved", FIELD_FLAG, MEMBER(finding, proved)},
    {"is_hint", FIELD_FLAG, MEMBER(finding, is_hint)},
    {NULL, FIELD_OBJECT, MEMBER(finding, place), .fields = place_fields},
    {"cost", FIELD_OTHER, .write = write_cost, .always = true},
    {"charges", FIELD_LIST, ITEMS(finding, charges, charge_count), .fields = charge_fields},
    {"values", FIELD_LIST, ITEMS(finding, values, value_count), .fields = value_fields},
    {"calls", FIELD_LIST, ITEMS(finding, calls, call_count), .fields = call_fields},
    {NULL, FIELD_OBJECT, MEMBER(finding, steps), .fields = steps_fields},
    {"source_line", FIELD_TEXT, MEMBER(finding, source_line)},
    {"detail", FIELD_TEXT, MEMBER(finding, detail)},
    {"count", FIELD_SIZE, MEMBER(finding, count)},
    {"case", FIELD_TEXT, MEMBER(finding, case_name)},
    {"input", FIELD_TEXT, MEMBER(finding, input)},
    {"passing_input", FIELD_TEXT, MEMBER(finding, passing_input)},
    {"expected", FIELD_TEXT, MEMBER(finding, expected)},
    {"actual", FIELD_TEXT, MEMBER(finding, actual)},
    {"lines_skipped", FIELD_SIZE, MEMBER(finding, lines_skipped)},
    {"differing_line", FIELD_SIZE, MEMBER(finding, differing_line)},
    {"command", FIELD_TEXT, MEMBER(finding, command)},
    {"view", FIELD_LIST, ITEMS(finding, view.tables, view.count), .fields = table_fields},
    {"command_line", FIELD_TEXT, MEMBER(finding, command_line)},
    {"only_text", FIELD_FLAG, MEMBER(finding, only_text)},
    {"only_if_marked", FIELD_FLAG, MEMBER(finding, only_if_marked)},
    {"public_form", FIELD_POINTER, POINTER(finding, public_form), .fields = finding_fields},
    {0},
};

struct finding *findings_add(struct findings *list, enum finding_kind kind, char *message)
{
    struct finding *finding = APPEND(list->items, list->count);

    finding->kind = kind;
    finding->message = message;
    return finding;
}

void findings_take_all(struct findings *list, struct findings *from)
{
    for (size_t i = 0; i < from->count; i++)
        *APPEND(list->items, list->count) = from->items[i];
    free(from->items);
    *from = (struct findings){0};
}

struct finding *findings_find(const struct findings *list, enum finding_kind kind)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].kind == kind)
            return &list->items[i];
    return NULL;
}

tenths finding_cost(const struct finding *finding)
{
    tenths cost = 0;

    for (size_t i = 0; i < finding->charge_count; i++)
        cost += finding->charges[i].points;
    return cost;
}

struct finding finding_copy(const struct finding *finding)
{
    struct finding copy = {.of_refusal = finding->of_refusal};

    fields_copy(finding_fields, finding, &copy);
    return copy;
}

void finding_release(struct finding *finding)
{
    fields_release(finding_fields, finding);
}

void findings_release(struct findings *list)
{
    for (size_t i = 0; i < list->count; i++)
        finding_release(&list->items[i]);
    free(list->items);
    *list = (struct findings){0};
}

struct steps steps_copy(const struct steps *steps)
{
    struct steps copy = {0};

    fields_copy(steps_fields, steps, &copy);
    return copy;
}

void steps_release(struct steps *steps)
{
    fields_release(steps_fields, steps);
    *steps = (struct steps){0};
}

const char *finding_kind_name(enum finding_kind kind)
{
    return finding_kind_names[kind];
}
