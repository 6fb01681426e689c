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
};

struct game_evidence {
    struct exhibit *exhibits;
    size_t count;
};

/* Fills `diagnosis` if one misconception, or else one pair, predicts every answer. Where different
 * ones do, it names none. */
bool name_misconception(const struct game_evidence *evidence, enum reading reading,
                        bool any_reading, struct diagnosis *diagnosis);
/* Fills it if one misconception gives exactly the program's answer in more than half of the cases
 * that it gets wrong, and is seldom wrong where the program is right. The message says how many. */
bool name_main_misconception(const struct game_evidence *evidence, enum reading reading,
                             bool any_reading, struct diagnosis *diagnosis);
/* Fills its message and hint with what the wrong outputs have in common, if anything. */
void describe_symptoms(const struct game_evidence *evidence, struct diagnosis *diagnosis);
/* The same for a program whose answers are all right, from the text around them. */
void describe_wording(const struct game_evidence *evidence, struct diagnosis *diagnosis);

#endif
