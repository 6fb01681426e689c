/* `check`'s way in: each version that came in one submission is judged, and the best count. */
#ifndef EXAMINE_BEST_H
#define EXAMINE_BEST_H

#include "examine/examiner.h"

/* The parts of a sheet are judged side by side, and only the one that the report leads with gets a
 * hint or a playback. It fails only if the assignment is at fault; otherwise it fills `record`, for
 * the caller to release. Call it with no threads running. */
int examine_best(const struct assignment *assignment, const struct submission *submission,
                 const struct judge_options *options, struct record *record, struct error *err);

#endif
