#include "model/finding.h"

#include <stdlib.h>

#include "base/alloc.h"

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

void finding_release(struct finding *finding)
{
    char *strings[] = {finding->message,     finding->hint,        finding->diagnosis,
                       finding->detail,      finding->command,     finding->case_name,
                       finding->input,       finding->expected,    finding->actual,
                       finding->source_line, finding->command_line};

    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    for (size_t i = 0; i < finding->charge_count; i++)
        free(finding->charges[i].group);
    for (size_t i = 0; i < finding->value_count; i++) {
        free(finding->values[i].name);
        free(finding->values[i].text);
    }
    for (size_t i = 0; i < finding->call_count; i++)
        free(finding->calls[i].text);
    free(finding->charges);
    free(finding->values);
    free(finding->calls);
    view_release(&finding->view);
    if (finding->public_form)
        finding_release(finding->public_form);
    free(finding->public_form);
}

void findings_release(struct findings *list)
{
    for (size_t i = 0; i < list->count; i++)
        finding_release(&list->items[i]);
    free(list->items);
    *list = (struct findings){0};
}

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[FINDING_KIND_COUNT] = {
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

    return names[kind];
}

enum finding_kind finding_kind_named(const char *name)
{
    for (int kind = 0; name && kind < FINDING_KIND_COUNT; kind++)
        if (strcmp(name, finding_kind_name((enum finding_kind)kind)) == 0)
            return (enum finding_kind)kind;
    return FINDING_NOTE;
}
