#include "explain/causes/proof_words.h"

#include "base/text.h"

static void add_trial(const struct proof *proof, const char *change, char **message)
{
    append_printf(message, ". A trial %s", change);
    if (proof->places > 1)
        append_printf(message, ", here and in %zu more place%s,", proof->places - 1,
                      plural(proof->places - 1));
    if (!proof->failing)
        append_printf(message, " got the right answer on this input.");
    else if (proof->mended < proof->failing)
        append_printf(message, " got the right answer on this input, though not on every other.");
    else
        append_printf(message, " got the right answer on every %s.",
                      proof->tried_all ? "case that you can see" : "visible case that it tried");
}

void explain_proof(const struct example *example, enum said said, struct finding *finding)
{
    const struct proof *proof = &example->proof;
    char **message = &finding->message;
    size_t len = strlen(*message);

    if (!proof->cause)
        return;
    if (said != SAID_MISTAKE || !proof->is_of_text) {
        (*message)[len - ((*message)[len - 1] == '.')] = '\0';
        if (finding->kind != FINDING_WRONG_OUTPUT && finding->place.line &&
            !place_same_line(&finding->place, &proof->place))
            append_printf(message, ", at line %zu", finding->place.line);
        if (said == SAID_MISTAKE) {
            add_trial(proof, "with only this line changed", message);
        } else if (proof->is_guess) {
            add_trial(proof, proof->cause, message);
        } else {
            append_printf(message, said == SAID_SYMPTOM ? ". The cause is here: %s" : ": %s",
                          proof->cause);
            add_trial(proof, "with only that changed", message);
        }
    }
    if (said != SAID_MISTAKE) {
        replace_string(&finding->hint, xstrdup(proof->advice));
        replace_string(&finding->diagnosis, xstrdup(proof->name));
    }
    /* What was seen at another line says nothing of this one. */
    if (!place_same_line(&finding->place, &proof->place)) {
        scene_release(&(struct scene){.values = finding->values,
                                      .value_count = finding->value_count,
                                      .calls = finding->calls,
                                      .call_count = finding->call_count});
        finding->values = NULL;
        finding->calls = NULL;
        finding->value_count = finding->call_count = 0;
    }
    finding->place = proof->place;
    finding->proved = true;
    finding->is_hint = !proof->name && !proof->is_of_text;
}
