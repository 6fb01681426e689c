#include "judge/suspects.h"

enum { SUSPECTS_FOR_KIND = 9, SUSPECTS_FOR_LINE = 3, OVERRUNS_NAMED = 3 };

static bool same_spot(const struct fault *a, const struct fault *b)
{
    return place_same_line(&a->place, &b->place) && a->frames[0] == b->frames[0];
}

/* It is a note, which costs nothing and is not worth another start of Valgrind. */
static bool needs_no_proof(const struct fault *suspected)
{
    return suspected->type == FAULT_NEVER_FREED;
}

void suspects_add(struct memory_pass *pass, const struct fault *fault)
{
    size_t of_kind = 0, on_line = 0;

    for (size_t i = 0; i < pass->suspects.count; i++) {
        const struct fault *other = &pass->suspects.items[i];

        if (fault_kind(other) != fault_kind(fault))
            continue;
        if (other->case_index == fault->case_index && !needs_no_proof(fault))
            return;
        of_kind++;
        on_line += same_spot(other, fault);
    }
    if (of_kind < SUSPECTS_FOR_KIND && on_line < SUSPECTS_FOR_LINE)
        *APPEND(pass->suspects.items, pass->suspects.count) = *fault;
}

/* One fault settles the mark for its kind. The sanitizers start quickly, so they name more. */
static bool is_worth_confirming(const struct memory_pass *pass, const struct fault *suspected)
{
    enum finding_kind kind = fault_kind(suspected);
    size_t of_kind = 0;

    for (size_t i = 0; i < pass->faults.count; i++) {
        if (fault_kind(&pass->faults.items[i]) == kind &&
            same_spot(&pass->faults.items[i], suspected))
            return false;
        of_kind += fault_kind(&pass->faults.items[i]) == kind;
    }
    return of_kind < (!pass->under_valgrind && kind == FINDING_OUT_OF_BOUNDS ? OVERRUNS_NAMED : 1);
}

static int examine_early(void *data, struct error *err)
{
    struct memory_pass *pass = data;

    return memory_pass_add_faults_of(pass, pass->early_case, err);
}

void suspects_start_early(struct memory_pass *pass, struct session *session)
{
    const struct fault *first = pass->suspects.items;

    if (pass->early.run || pass->faults.count || !pass->suspects.count || needs_no_proof(first))
        return;
    pass->early_case = first->case_index;
    session_unpin(session);
    task_start(&pass->early, examine_early, pass);
}

/* Those that are passed over stay suspects, in case the fault that settled their kind is dropped.
 */
int suspects_confirm(struct memory_pass *pass, int result_so_far, struct error *err)
{
    size_t kept = 0, examined = pass->early.run ? 1 : 0;
    int result = task_join(&pass->early, result_so_far, err);

    pass->early = (struct task){0};
    for (size_t i = examined; result == 0 && i < pass->suspects.count; i++) {
        struct fault suspected = pass->suspects.items[i];

        if (needs_no_proof(&suspected))
            charges_add(&pass->faults, &suspected);
        else if (!is_worth_confirming(pass, &suspected))
            pass->suspects.items[kept++] = suspected;
        else
            result = memory_pass_add_faults_of(pass, suspected.case_index, err);
    }
    pass->suspects.count = kept;
    return result;
}

int suspects_drop_unset_values(struct memory_pass *pass, size_t index, struct error *err)
{
    for (size_t i = pass->faults.count; i-- > 0;) {
        struct fault dropped = pass->faults.items[i];

        if (dropped.type != FAULT_UNINITIALISED || dropped.case_index != index)
            continue;
        charges_remove(&pass->faults, &dropped);
        charges_remove(&pass->suspects, &dropped);
    }
    return suspects_confirm(pass, 0, err);
}
