/* One case, recorded step by step for the student's page. It is never a hidden one. */
#ifndef DIAGNOSE_PLAYBACK_H
#define DIAGNOSE_PLAYBACK_H

#include "judge/trial.h"

/* Plays the example of the first finding that has a visible one, or else the first visible case.
 * report/steps/playback.js describes the result, which the caller frees. */
json_t *playback_of(const struct trial *trial, const struct examples *examples,
                    const struct findings *findings);

#endif
