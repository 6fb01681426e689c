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
    case FAULT_STORED_UNSET:
        return (struct effect){false, false, false};
    case FAULT_STACK_EXHAUSTED:
    case FAULT_STOPPED:
        break;
    }
    return (struct effect){false, false, true};
}

static bool is_about_freeing(const struct fault *fault)
{
    return fault->type == FAULT_LEAK || fault->type == FAULT_NEVER_FREED;
}

/* Only an unset value can explain why Valgrind strayed; the sanitizers see a stray access for
 * themselves. */
static bool is_believed(const struct fault *fault, const struct run_facts *run)
{
    if (run->is_bonus || (is_about_freeing(fault) && run->leaks == LEAKS_IGNORE))
        return false;
    return !run->valgrind_strayed ||
           (!run->valgrind_rounds &&
            (fault->type == FAULT_UNINITIALISED || is_about_freeing(fault)));
}

void charges_weigh(struct faults *faults, const struct run_facts *run)
{
    size_t kept = 0;
    bool tainted = false, has_overrun = false;

    for (size_t i = 0; i < faults->count; i++) {
        struct fault fault = faults->items[i];
        struct effect effect = effect_of(fault.type);
        bool is_overrun = fault.type == FAULT_BAD_INDEX || fault.type == FAULT_OVERRUN;
        /* A second overrun costs nothing more, and the student needs to hear of it. Whether an
         * unset value is a second mistake is found by trying. */
        bool stands = !tainted || is_about_freeing(&fault) || (is_overrun && has_overrun) ||
                      fault.type == FAULT_UNINITIALISED;

        tainted |= effect.taints_the_rest;
        if (!stands || !is_believed(&fault, run) ||
            !(run->case_exited ? effect.counts_if_exited : effect.counts_if_not))
            continue;
        has_overrun |= is_overrun;
        fault.case_index = run->case_index;
        if (fault.type == FAULT_NEVER_FREED && run->leaks == LEAKS_UNFREED)
            fault.type = FAULT_UNFREED;
        faults->items[kept++] = fault;
    }
    faults->count = kept;
}

void charges_after_filling(struct faults *valgrind)
{
    size_t kept = 0;

    for (size_t i = 0; i < valgrind->count; i++)
        if (is_about_freeing(&valgrind->items[i]) || valgrind->items[i].type == FAULT_UNFREED)
            valgrind->items[kept++] = valgrind->items[i];
    valgrind->count = kept;
}

static bool is_same(const struct fault *a, const struct fault *b)
{
    return fault_kind(a) == fault_kind(b) && place_same_line(&a->place, &b->place);
}

void charges_add(struct faults *faults, const struct fault *fault)
{
    for (size_t i = 0; i < faults->count; i++)
        if (is_same(&faults->items[i], fault))
            return;
    *APPEND(faults->items, faults->count) = *fault;
}

void charges_remove(struct faults *faults, const struct fault *fault)
{
    size_t kept = 0;

    for (size_t i = 0; i < faults->count; i++)
        if (!is_same(&faults->items[i], fault))
            faults->items[kept++] = faults->items[i];
    faults->count = kept;
}

/* A realloc whose result is lost frees the block that the program goes on using. */
static bool comes_with_use_after_free(const struct fault *leak, const struct faults *faults)
{
    for (size_t i = 0; i < faults->count; i++)
        if (faults->items[i].was_freed && faults->items[i].origin.line &&
            place_same_line(&faults->items[i].origin, &leak->place))
            return true;
    return false;
}

void charges_merge(const struct faults *sanitizers, const struct faults *valgrind,
                   struct faults *faults)
{
    for (size_t i = 0; i < sanitizers->count; i++)
        charges_add(faults, &sanitizers->items[i]);
    for (size_t i = 0; i < valgrind->count; i++) {
        enum finding_kind kind = fault_kind(&valgrind->items[i]);
        bool is_access = kind == FINDING_OUT_OF_BOUNDS || kind == FINDING_UNDEFINED_BEHAVIOUR;

        if (kind == FINDING_LEAK && comes_with_use_after_free(&valgrind->items[i], valgrind))
            continue;
        /* The sanitizers see a stray access sooner, and Valgrind may see only what it led to. */
        if (!is_access ||
            !(charges_yield_garbage(sanitizers) || faults_find(sanitizers, FINDING_OUT_OF_BOUNDS)))
            charges_add(faults, &valgrind->items[i]);
    }
}

bool charges_yield_garbage(const struct faults *faults)
{
    for (size_t i = 0; i < faults->count; i++) {
        enum fault_type type = faults->items[i].type;

        if (type == FAULT_BAD_INDEX || type == FAULT_OVERRUN || type == FAULT_USE_AFTER_FREE ||
            type == FAULT_USE_AFTER_SCOPE || type == FAULT_NO_RESULT)
            return true;
    }
    return false;
}
