/* Tries each misconception against a program's answers: alone, then in pairs, then in part. */
#include "reference/diagnose/exhibits.h"

#include <stdlib.h>
#include <string.h>

#include "reference/diagnose/misconceptions.h"

enum { ENOUGH_CASES = 100, ENOUGH_EXPLAINED = 5, SAMPLE = 32, EXPLAINED_FOR_EACH_REFUTED = 10 };

struct witness {
    const struct exhibit *exhibit;
    size_t refuted; /* how many models it has ruled out */
    size_t cost;    /* its moves */
};

struct trial {
    const struct game_evidence *evidence;
    struct suspect *suspects;
    size_t suspect_count;
    /* One for each exhibit. Those that rule out the most for their cost come first, so that nearly
     * every model is dropped after one short game. */
    struct witness *witnesses;
    const struct suspect *first, *second; /* those that fit; equal for a single one */
    bool ambiguous;
};

static bool predicts(const struct model *model, const struct exhibit *exhibit)
{
    struct answer predicted = model_answer(model, &exhibit->game);

    return printed_is_whole(&exhibit->printed) &&
           answer_equal(&predicted, &exhibit->printed.answer);
}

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
    for (size_t i = 0; i < trial->evidence->count; i++) {
        if (!predicts(model, trial->witnesses[i].exhibit)) {
            credit_witness(trial->witnesses, i);
            return false;
        }
    }
    return true;
}

static bool fits(struct trial *trial, const struct model *faults)
{
    const struct diagnose_request *request = trial->evidence->request;

    for (size_t i = 0; i < (size_t)READINGS * 2; i++) {
        struct model basis = model_basis((enum reading)(i / 2), i % 2);
        struct model model = model_union(&basis, faults);

        if ((i / 2 == request->reading || request->any_reading) && predicts_all(trial, &model))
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

static bool name_exactly(struct trial *trial, struct diagnosis *diagnosis)
{
    const struct suspect *suspects = trial->suspects;

    for (size_t i = 0; i < trial->evidence->count; i++) {
        const struct exhibit *exhibit = &trial->evidence->exhibits[i];

        if (!printed_is_whole(&exhibit->printed))
            return false;
        trial->witnesses[i] = (struct witness){exhibit, .cost = strlen(exhibit->game.moves)};
    }
    for (size_t i = 0; i < trial->suspect_count; i++)
        try_suspects(trial, &suspects[i], &suspects[i]);

    bool needs_pair = !trial->first;
    for (size_t i = 0; needs_pair && i < trial->suspect_count; i++)
        for (size_t j = i + 1; j < trial->suspect_count; j++)
            try_suspects(trial, &suspects[i], &suspects[j]);
    if (!trial->first || trial->ambiguous)
        return false;
    write_diagnosis(trial->first, trial->second, diagnosis);
    return true;
}

struct fit {
    const struct suspect *suspect;
    size_t explained; /* wrong answers that it gives exactly, and its basis alone does not */
    size_t refuted;   /* right answers that it would have got wrong */
};

/* `step` thins the wrong answers out, and then the right ones are not tried. */
static struct fit fit_of(const struct game_evidence *evidence, const struct model *basis,
                         const struct suspect *suspect, size_t step)
{
    struct model model = model_union(basis, &suspect->model);
    struct fit fit = {.suspect = suspect};

    for (size_t i = 0, wrong = 0; i < evidence->count; i++) {
        const struct exhibit *exhibit = &evidence->exhibits[i];

        if (exhibit->is_right)
            fit.refuted += step == 0 && !predicts(&model, exhibit);
        else if (step == 0 || wrong++ % step == 0)
            fit.explained += predicts(&model, exhibit) && !predicts(basis, exhibit);
    }
    return fit;
}

/* "Always" is not true of only most cases, and an accepted reading is no mistake. */
static bool can_be_partial(const struct suspect *suspect, bool any_reading)
{
    return suspect->misconception->form != EVIDENT &&
           !(any_reading && strcmp(suspect->misconception->id, "other-reading") == 0);
}

static void write_partial_diagnosis(const struct fit *fit, size_t wrong,
                                    struct diagnosis *diagnosis)
{
    const struct misconception *named = fit->suspect->misconception;
    struct buf message = {0};

    buf_printf(&message, "One mistake gives exactly your output on %zu of them", fit->explained);
    if (fit->suspect->only_in)
        buf_printf(&message, ", on %c moves", fit->suspect->only_in);
    buf_printf(&message, ": %s", named->message);
    if (fit->explained < wrong)
        buf_add_string(&message, " Something else is wrong as well.");
    *diagnosis = (struct diagnosis){xstrdup(named->id), buf_detach(&message), xstrdup(named->hint),
                                    fit->explained < wrong};
}

/* One misconception must give exactly the program's answer in more than half of the cases that it
 * gets wrong, and be seldom wrong where the program is right. */
static bool name_in_part(const struct trial *trial, struct diagnosis *diagnosis)
{
    const struct game_evidence *evidence = trial->evidence;
    size_t wrong = evidence->wrong_count, step = wrong / SAMPLE + 1;
    struct fit best = {0};
    bool ambiguous = false;

    for (size_t i = 0; i < trial->suspect_count * 2; i++) {
        const struct suspect *suspect = &trial->suspects[i / 2];
        struct model basis = model_basis((enum reading)evidence->request->reading, i % 2);

        if (!can_be_partial(suspect, evidence->request->any_reading) ||
            fit_of(evidence, &basis, suspect, step).explained * step * 4 < wrong)
            continue;

        struct fit fit = fit_of(evidence, &basis, suspect, 0);
        if (fit.refuted * EXPLAINED_FOR_EACH_REFUTED > fit.explained)
            continue;

        size_t score = fit.explained - fit.refuted, to_beat = best.explained - best.refuted;
        if (score > to_beat) {
            best = fit;
            ambiguous = false;
        } else if (score == to_beat && best.suspect) {
            ambiguous |= !same_id(best.suspect, suspect);
        }
    }
    if (ambiguous || best.explained < ENOUGH_EXPLAINED || best.explained * 2 <= wrong)
        return false;
    write_partial_diagnosis(&best, wrong, diagnosis);
    return true;
}

bool name_misconception(const struct game_evidence *evidence, struct diagnosis *diagnosis)
{
    const struct diagnose_request *request = evidence->request;
    struct trial trial = {evidence, .witnesses = xcalloc(evidence->count, sizeof(struct witness))};

    trial.suspects = suspects_list(&trial.suspect_count);

    bool named =
        (request->whole_suite && name_exactly(&trial, diagnosis)) ||
        (!request->has_fault && evidence->count >= ENOUGH_CASES && name_in_part(&trial, diagnosis));
    free(trial.suspects);
    free(trial.witnesses);
    return named;
}

bool misconception_shows(const char *id, size_t reading, struct observation seen)
{
    struct exhibit exhibit = {.game = game_of(seen.input)};
    size_t count;
    struct suspect *suspects = suspects_list(&count);
    bool shows = false;

    exhibit.printed = printed_read(seen.output, exhibit.game.target);
    for (size_t i = 0; i < count * 2 && !shows; i++) {
        struct model basis = model_basis((enum reading)reading, i % 2);
        struct model model = model_union(&basis, &suspects[i / 2].model);

        shows = strcmp(suspects[i / 2].misconception->id, id) == 0 && predicts(&model, &exhibit) &&
                !predicts(&basis, &exhibit);
    }
    free(suspects);
    return shows;
}
