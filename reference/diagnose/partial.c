/* For a program that no model fits: the one misconception that gives most of its wrong answers. */
#include "reference/diagnose/exhibits.h"

#include <stdlib.h>

#include "reference/diagnose/misconceptions.h"

enum { ENOUGH_CASES = 100, ENOUGH_EXPLAINED = 5, SAMPLE = 32, EXPLAINED_FOR_EACH_REFUTED = 10 };

struct fit {
    const struct suspect *suspect;
    size_t explained; /* wrong answers that it gives exactly, and its basis alone does not */
    size_t refuted;   /* right answers that it would have got wrong */
};

static bool is_right(const struct exhibit *exhibit)
{
    return printed_is_whole(&exhibit->printed) &&
           answer_equal(&exhibit->printed.answer, &exhibit->expected);
}

static bool predicts(const struct model *model, const struct exhibit *exhibit)
{
    struct answer predicted = model_answer(model, &exhibit->game);

    return printed_is_whole(&exhibit->printed) &&
           answer_equal(&predicted, &exhibit->printed.answer);
}

/* `step` thins the wrong answers out, and then the right ones are not tried. */
static struct fit fit_of(const struct game_evidence *evidence, const struct model *basis,
                         const struct suspect *suspect, size_t step)
{
    struct model model = model_union(basis, &suspect->model);
    struct fit fit = {.suspect = suspect};

    for (size_t i = 0, wrong = 0; i < evidence->count; i++) {
        const struct exhibit *exhibit = &evidence->exhibits[i];

        if (is_right(exhibit))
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

static void write_diagnosis(const struct fit *fit, size_t wrong, struct diagnosis *diagnosis)
{
    const struct misconception *named = fit->suspect->misconception;
    struct buf message = {0};

    buf_printf(&message, "One mistake gives exactly your output on %zu of them", fit->explained);
    if (fit->suspect->only_in)
        buf_printf(&message, ", on %c moves", fit->suspect->only_in);
    buf_printf(&message, ": %s", named->message);
    if (fit->explained < wrong)
        buf_add_string(&message, " Something else is wrong as well.");
    *diagnosis = (struct diagnosis){xstrdup(named->id), buf_detach(&message), xstrdup(named->hint)};
}

bool name_main_misconception(const struct game_evidence *evidence, enum reading reading,
                             bool any_reading, struct diagnosis *diagnosis)
{
    size_t wrong = 0, count;
    struct fit best = {0};
    bool ambiguous = false;

    for (size_t i = 0; i < evidence->count; i++)
        wrong += !is_right(&evidence->exhibits[i]);
    if (evidence->count < ENOUGH_CASES || wrong < ENOUGH_EXPLAINED)
        return false;

    struct suspect *suspects = suspects_list(&count);
    size_t step = wrong / SAMPLE + 1;
    for (size_t i = 0; i < count * 2; i++) {
        const struct suspect *suspect = &suspects[i / 2];
        struct model basis = model_basis(reading, i % 2);

        if (!can_be_partial(suspect, any_reading) ||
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
            ambiguous |= strcmp(best.suspect->misconception->id, suspect->misconception->id) != 0;
        }
    }
    bool named = best.suspect && !ambiguous && best.explained >= ENOUGH_EXPLAINED &&
                 best.explained * 2 > wrong;
    if (named)
        write_diagnosis(&best, wrong, diagnosis);
    free(suspects);
    return named;
}
