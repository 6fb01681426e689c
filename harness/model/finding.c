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

static void finding_release(struct finding *finding)
{
    char *strings[] = {finding->message, finding->hint,       finding->diagnosis, finding->detail,
                       finding->command, finding->case_name,  finding->input,     finding->expected,
                       finding->actual,  finding->source_line};

    for (size_t i = 0; i < COUNT_OF(strings); i++)
        free(strings[i]);
    view_release(&finding->view);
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
        [FINDING_NOTE] = "note",
    };

    return names[kind];
}
