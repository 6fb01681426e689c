/* Tries each misconception, and then each pair, against a program's answers. */
#include "reference/diagnose/exhibits.h"

#include <stdlib.h>
#include <string.h>

#include "reference/diagnose/misconceptions.h"

struct witness {
    const struct exhibit *exhibit;
    size_t refuted; /* how many models it has ruled out */
    size_t cost;    /* its moves */
};

struct trial {
    /* Those that rule out the most for their cost come first, so that nearly every model is
     * dropped after one short game. */
    struct witness *witnesses;
    size_t count;
    struct model bases[2 * READINGS];
    size_t basis_count;

    const struct suspect *first, *second; /* those that fit; equal for a single one */
    bool ambiguous;
};

static void credit_witness(struct witness *witnesses, size_t index)
{
    struct witness credited = witnesses[index];

    credited.refuted++;
    for (; index > 0; index--) {
        const struct witness *ahead = &witnesses[index - 1];

        if (ahead->refuted * credited.cost >= credited.refuted * ahead->cost)
            break;
        witnesses[index] = *ahead;
    }
    witnesses[index] = credited;
}

static bool predicts_all(struct trial *trial, const struct model *model)
{
    for (size_t i = 0; i < trial->count; i++) {
        const struct exhibit *exhibit = trial->witnesses[i].exhibit;
        struct answer predicted = model_answer(model, &exhibit->game);

        if (!answer_equal(&predicted, &exhibit->printed.answer)) {
            credit_witness(trial->witnesses, i);
            return false;
        }
    }
    return true;
}

static bool fits(struct trial *trial, const struct model *faults)
{
    for (size_t i = 0; i < trial->basis_count; i++) {
        struct model model = model_union(&trial->bases[i], faults);

        if (predicts_all(trial, &model))
            return true;
    }
    return false;
}

static bool same_id(const struct suspect *a, const struct suspect *b)
{
    return strcmp(a->misconception->id, b->misconception->id) == 0;
}

static int count_evident(const struct suspect *first, const struct suspect *second)
{
    return (first->misconception->form == EVIDENT) + (second->misconception->form == EVIDENT);
}

static void try_suspects(struct trial *trial, const struct suspect *first,
                         const struct suspect *second)
{
    struct model faults = model_union(&first->model, &second->model);
    int lead = 1; /* over those that fitted before */

    if (trial->first) {
        lead = count_evident(first, second) - count_evident(trial->first, trial->second);
        bool same = same_id(first, trial->first) && same_id(second, trial->second);
        if (lead < 0 || (lead == 0 && (same || trial->ambiguous)))
            return;
    }
    if (!fits(trial, &faults))
        return;
    trial->ambiguous = lead == 0;
    trial->first = first;
    trial->second = second;
}

/* False if there is nothing for a model to explain, or an output that none could. */
static bool call_witnesses(struct trial *trial, const struct game_evidence *evidence)
{
    bool any_wrong = false;

    for (size_t i = 0; i < evidence->count; i++) {
        const struct exhibit *exhibit = &evidence->exhibits[i];

        if (!printed_is_whole(&exhibit->printed))
            return false;
        trial->witnesses[trial->count++] =
            (struct witness){.exhibit = exhibit, .cost = strlen(exhibit->game.moves)};
        any_wrong |= !answer_equal(&exhibit->printed.answer, &exhibit->expected);
    }
    return any_wrong;
}

static void add_message(struct buf *message, const struct suspect *suspect, bool with_direction)
{
    buf_add_string(message, suspect->misconception->message);
    if (with_direction && suspect->only_in)
        buf_printf(message, " This happens only on %c moves.", suspect->only_in);
}

static void write_diagnosis(const struct suspect *first, const struct suspect *second,
                            struct diagnosis *diagnosis)
{
    const struct misconception *one = first->misconception, *other = second->misconception;
    struct buf message = {0};

    if (one == other) {
        add_message(&message, first, first->only_in == second->only_in);
    } else {
        buf_add_string(&message, "There are two mistakes. (1) ");
        add_message(&message, first, true);
        buf_add_string(&message, " (2) ");
        add_message(&message, second, true);
    }
    diagnosis->message = buf_detach(&message);
    diagnosis->id =
        same_id(first, second) ? xstrdup(one->id) : xasprintf("%s+%s", one->id, other->id);
    /* One step at a time: the second gets its hint once the first is mended. */
    diagnosis->hint = xstrdup(one->hint);
}

static void search(struct trial *trial, const struct suspect *suspects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        try_suspects(trial, &suspects[i], &suspects[i]);
    if (trial->first)
        return;
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            try_suspects(trial, &suspects[i], &suspects[j]);
}

bool name_misconception(const struct game_evidence *evidence, enum reading reading,
                        bool any_reading, struct diagnosis *diagnosis)
{
    struct trial trial = {.witnesses = xcalloc(evidence->count, sizeof(struct witness))};
    size_t suspect_count;
    struct suspect *suspects = suspects_list(&suspect_count);

    for (enum reading basis = 0; (int)basis < READINGS; basis++) {
        if (basis == reading || any_reading) {
            trial.bases[trial.basis_count++] = model_basis(basis, false);
            trial.bases[trial.basis_count++] = model_basis(basis, true);
        }
    }
    if (call_witnesses(&trial, evidence))
        search(&trial, suspects, suspect_count);

    bool named = trial.first && !trial.ambiguous;
    if (named)
        write_diagnosis(trial.first, trial.second, diagnosis);
    free(suspects);
    free(trial.witnesses);
    return named;
}
