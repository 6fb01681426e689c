/* What a program did on each case, and the ways of accounting for it. */
#ifndef REFERENCE_DIAGNOSE_EXHIBITS_H
#define REFERENCE_DIAGNOSE_EXHIBITS_H

#include "assignment/exercise.h"
#include "reference/game/printed.h"

struct exhibit {
    struct game game;
    struct answer expected; /* under the reading that the program is marked under */
    struct bytes output;
    struct printed printed;
    bool is_right; /* its answer is whole, and the expected one */
};

struct game_evidence {
    struct exhibit *exhibits;
    size_t count, wrong_count;
    const struct diagnose_request *request;
};

/* Fills `diagnosis` if one misconception, or else one pair, predicts every answer; or else if one
 * gives most of the wrong answers. Where different ones do, it names none. */
bool name_misconception(const struct game_evidence *evidence, struct diagnosis *diagnosis);

/* Fills its message and hint with what the wrong outputs have in common, if anything. */
void describe_symptoms(const struct game_evidence *evidence, struct diagnosis *diagnosis);
/* The same for a program whose answers are all right, from the text around them. */
void describe_wording(const struct game_evidence *evidence, struct diagnosis *diagnosis);

/* The `diagnose` hook, which tries those in turn. */
void diagnose(const struct diagnose_request *request, struct diagnosis *diagnosis);
/* The `shows` hook, in models.c. */
bool misconception_shows(const char *id, size_t reading, struct observation seen);

#endif
