#include "judge/charges.h"

struct effect {
    bool counts_if_exited, counts_if_not, taints_the_rest;
};

static struct effect effect_of(enum fault_type type)
{
    switch (type) {
    case FAULT_BAD_INDEX:
    case FAULT_OVERRUN:
    case FAULT_USE_AFTER_FREE:
    case FAULT_USE_AFTER_SCOPE:
    case FAULT_BAD_FREE:
    case FAULT_NO_RESULT:
    case FAULT_UNINITIALISED:
        return (struct effect){true, true, true};
    case FAULT_WILD_ACCESS:
    case FAULT_NULL_POINTER:
    case FAULT_DIVISION:
        return (struct effect){true, false, true};
    case FAULT_OVERLAP:
    case FAULT_OVERFLOW:
    case FAULT_OTHER_UNDEFINED:
        return (struct effect){true, true, false};
    case FAULT_MISALIGNED:
    case FAULT_LEAK:
    case FAULT_NEVER_FREED:
    case FAULT_UNFREED:
        return (struct effect){true, false, false};
    case FAULT_STACK_EXHAUSTED:
    case FAULT_STOPPED:
        break;
    }
    return (struct effect){false, false, true};
}

void charges_of_run(struct faults *faults, size_t case_index, bool case_exited)
{
    size_t kept = 0;
    bool tainted = false;

    for (size_t i = 0; i < faults->count; i++) {
        struct fault *fault = &faults->items[i];
        struct effect effect = effect_of(fault->type);
        bool is_about_freeing = fault->type == FAULT_LEAK || fault->type == FAULT_NEVER_FREED;

        fault->case_index = case_index;
        if ((case_exited ? effect.counts_if_exited : effect.counts_if_not) &&
            (!tainted || is_about_freeing))
            faults->items[kept++] = *fault;
        tainted |= effect.taints_the_rest;
    }
    faults->count = kept;
}

static bool has_on_line(const struct faults *faults, enum finding_kind kind,
                        const struct place *place)
{
    for (size_t i = 0; i < faults->count; i++)
        if (fault_kind(&faults->items[i]) == kind &&
            place_same_line(&faults->items[i].place, place))
            return true;
    return false;
}

void charges_add(struct faults *faults, const struct fault *fault)
{
    if (!has_on_line(faults, fault_kind(fault), &fault->place))
        *APPEND(faults->items, faults->count) = *fault;
}

void charges_merge(const struct faults *sanitizers, const struct faults *valgrind,
                   struct faults *faults)
{
    for (size_t i = 0; i < sanitizers->count; i++)
        charges_add(faults, &sanitizers->items[i]);
    for (size_t i = 0; i < valgrind->count; i++) {
        enum finding_kind kind = fault_kind(&valgrind->items[i]);
        bool is_access = kind == FINDING_OUT_OF_BOUNDS || kind == FINDING_UNDEFINED_BEHAVIOUR;

        /* The sanitizers see a stray access sooner, and Valgrind may see only what it led to. */
        if (kind != FINDING_UNINITIALISED &&
            !(is_access && faults_find(sanitizers, FINDING_OUT_OF_BOUNDS)))
            charges_add(faults, &valgrind->items[i]);
    }
}

bool charges_overrun_at(const struct faults *faults, const struct place *place)
{
    return has_on_line(faults, FINDING_OUT_OF_BOUNDS, place);
}
