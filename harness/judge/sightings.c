#include "judge/sightings.h"

struct effect {
    enum finding_kind kind;
    bool counts_if_exited, counts_if_not;
    bool taints_the_rest;
};

static struct effect effect_of(enum fault_type type)
{
    switch (type) {
    case FAULT_BAD_INDEX:
    case FAULT_OVERRUN:
        return (struct effect){FINDING_OUT_OF_BOUNDS, true, true, true};
    case FAULT_WILD_ACCESS:
        return (struct effect){FINDING_OUT_OF_BOUNDS, true, false, true};
    case FAULT_NULL_POINTER:
    case FAULT_DIVISION:
        return (struct effect){FINDING_UNDEFINED_BEHAVIOUR, true, false, true};
    case FAULT_MISALIGNED:
        return (struct effect){FINDING_UNDEFINED_BEHAVIOUR, true, false, false};
    case FAULT_USE_AFTER_FREE:
    case FAULT_USE_AFTER_SCOPE:
    case FAULT_BAD_FREE:
        return (struct effect){FINDING_UNDEFINED_BEHAVIOUR, true, true, true};
    case FAULT_OVERLAP:
    case FAULT_OVERFLOW:
    case FAULT_OTHER_UNDEFINED:
        return (struct effect){FINDING_UNDEFINED_BEHAVIOUR, true, true, false};
    case FAULT_UNINITIALISED:
        return (struct effect){FINDING_UNINITIALISED, true, true, true};
    case FAULT_LEAK:
        return (struct effect){FINDING_LEAK, true, false, false};
    case FAULT_NEVER_FREED:
        return (struct effect){FINDING_NOTE, true, false, false};
    case FAULT_STACK_EXHAUSTED:
    case FAULT_STOPPED:
        break;
    }
    return (struct effect){FINDING_NOTE, false, false, true};
}

void sightings_of_run(const struct faults *faults, size_t case_index, bool case_exited,
                      struct sightings *out)
{
    bool tainted = false;

    out->count = 0;
    for (size_t i = 0; i < faults->count; i++) {
        const struct fault *fault = &faults->items[i];
        struct effect effect = effect_of(fault->type);
        bool is_about_freeing = fault->type == FAULT_LEAK || fault->type == FAULT_NEVER_FREED;

        if ((case_exited ? effect.counts_if_exited : effect.counts_if_not) &&
            (!tainted || is_about_freeing))
            *APPEND(out->items, out->count) = (struct sighting){effect.kind, case_index, *fault};
        tainted |= effect.taints_the_rest;
    }
}

const struct sighting *sightings_find(const struct sightings *sightings, enum finding_kind kind)
{
    for (size_t i = 0; i < sightings->count; i++)
        if (sightings->items[i].kind == kind)
            return &sightings->items[i];
    return NULL;
}

void sightings_add(struct sightings *sightings, const struct sighting *sighting)
{
    for (size_t i = 0; i < sightings->count; i++)
        if (sightings->items[i].kind == sighting->kind &&
            sightings->items[i].fault.line == sighting->fault.line)
            return;
    *APPEND(sightings->items, sightings->count) = *sighting;
}

bool sightings_can_sway_output(const struct sightings *sightings)
{
    return sightings_find(sightings, FINDING_OUT_OF_BOUNDS) ||
           sightings_find(sightings, FINDING_UNINITIALISED) ||
           sightings_find(sightings, FINDING_UNDEFINED_BEHAVIOUR);
}
