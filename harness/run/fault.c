#include "run/fault.h"

#include <stdlib.h>

#include "run/debug_info.h"

struct fault *faults_add(struct faults *faults, enum fault_type type)
{
    if (faults->count == MOST_FAULTS)
        return NULL;
    struct fault *fault = APPEND(faults->items, faults->count);
    fault->type = type;
    return fault;
}

enum finding_kind fault_kind(const struct fault *fault)
{
    switch (fault->type) {
    case FAULT_BAD_INDEX:
    case FAULT_OVERRUN:
    case FAULT_WILD_ACCESS:
        return FINDING_OUT_OF_BOUNDS;
    case FAULT_NULL_POINTER:
    case FAULT_MISALIGNED:
    case FAULT_USE_AFTER_FREE:
    case FAULT_USE_AFTER_SCOPE:
    case FAULT_BAD_FREE:
    case FAULT_OVERLAP:
    case FAULT_OVERFLOW:
    case FAULT_DIVISION:
    case FAULT_NO_RESULT:
    case FAULT_OTHER_UNDEFINED:
        return FINDING_UNDEFINED_BEHAVIOUR;
    case FAULT_UNINITIALISED:
        return FINDING_UNINITIALISED;
    case FAULT_LEAK:
    case FAULT_UNFREED:
        return FINDING_LEAK;
    case FAULT_STORED_UNSET:
    case FAULT_NEVER_FREED:
    case FAULT_STACK_EXHAUSTED:
    case FAULT_STOPPED:
        break;
    }
    return FINDING_NOTE;
}

const struct fault *faults_find(const struct faults *faults, enum finding_kind kind)
{
    for (size_t i = 0; i < faults->count; i++)
        if (fault_kind(&faults->items[i]) == kind)
            return &faults->items[i];
    return NULL;
}

bool faults_can_sway_output(const struct faults *faults)
{
    return faults_find(faults, FINDING_OUT_OF_BOUNDS) ||
           faults_find(faults, FINDING_UNINITIALISED) ||
           faults_find(faults, FINDING_UNDEFINED_BEHAVIOUR);
}

void faults_release(struct faults *faults)
{
    free(faults->items);
    *faults = (struct faults){0};
}

void fault_locate_in(const struct debug_info *info, struct fault *fault)
{
    for (size_t i = 0; i < FAULT_MOST_FRAMES && fault->frames[i] && !fault->place.line; i++)
        fault->place = debug_place_at(info, fault->frames[i]);
    for (size_t i = 0; i < FAULT_MOST_FRAMES && fault->freeing_frames[i] && !fault->origin.line;
         i++)
        fault->origin = debug_place_at(info, fault->freeing_frames[i]);
}

void faults_locate(const struct program *program, struct faults *faults)
{
    struct debug_info info = {0};

    for (size_t i = 0; i < faults->count; i++) {
        struct fault *fault = &faults->items[i];

        if (!info.files && ((!fault->place.line && fault->frames[0]) || fault->freeing_frames[0]))
            debug_info_open(program, &info);
        fault_locate_in(&info, fault);
    }
    debug_info_close(&info);
}
