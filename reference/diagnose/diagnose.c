#include "reference/diagnose/exhibits.h"

#include <stdlib.h>

void diagnose(const struct diagnose_request *request, struct diagnosis *diagnosis)
{
    struct game_evidence evidence = {xcalloc(request->count, sizeof *evidence.exhibits),
                                     request->count, .request = request};

    for (size_t i = 0; i < request->count; i++) {
        struct exhibit *exhibit = &evidence.exhibits[i];

        exhibit->game = game_of(request->observations[i].input);
        exhibit->expected = game_answer(&exhibit->game, (enum reading)request->reading);
        exhibit->output = request->observations[i].output;
        exhibit->printed = printed_read(exhibit->output, exhibit->game.target);
        exhibit->is_right = printed_is_whole(&exhibit->printed) &&
                            answer_equal(&exhibit->printed.answer, &exhibit->expected);
        evidence.wrong_count += !exhibit->is_right;
    }
    *diagnosis = (struct diagnosis){0};
    if (!evidence.wrong_count)
        describe_wording(&evidence, diagnosis);
    else if (!name_misconception(&evidence, diagnosis))
        describe_symptoms(&evidence, diagnosis);
    free(evidence.exhibits);
}
