#include "reference/diagnose/diagnose.h"

#include <stdlib.h>

#include "reference/diagnose/exhibits.h"

static struct game_evidence gather(const struct diagnose_request *request)
{
    struct game_evidence evidence = {xcalloc(request->count, sizeof *evidence.exhibits),
                                     request->count};

    for (size_t i = 0; i < request->count; i++) {
        struct exhibit *exhibit = &evidence.exhibits[i];

        exhibit->game = game_of(request->observations[i].input);
        exhibit->expected = game_answer(&exhibit->game, (enum reading)request->reading);
        exhibit->output = request->observations[i].output;
        exhibit->printed = printed_read(exhibit->output, exhibit->game.target);
    }
    return evidence;
}

void diagnose(const struct diagnose_request *request, struct diagnosis *diagnosis)
{
    struct game_evidence evidence = gather(request);
    enum reading reading = (enum reading)request->reading;

    *diagnosis = (struct diagnosis){0};
    if (!(request->whole_suite &&
          name_misconception(&evidence, reading, request->any_reading, diagnosis)) &&
        (request->has_fault ||
         !name_main_misconception(&evidence, reading, request->any_reading, diagnosis)))
        describe_symptoms(&evidence, diagnosis);
    free(evidence.exhibits);
}
