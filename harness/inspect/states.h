/* What a recorded program's variables and blocks held after each step, for the student's page.
 * report/steps/playback.js describes the JSON, which holds no address. */
#ifndef INSPECT_STATES_H
#define INSPECT_STATES_H

#include "inspect/recording.h"

struct states;

/* It fills the members `things`, `cells` and `scopes` of `json`. */
struct states *states_open(json_t *json);
/* At a pause after the recording's last step, which the page is to know by `index`. Returns the
 * number of the innermost call's scope, or -1. */
json_int_t states_take(struct states *states, const struct pause *pause,
                       const struct recording *recording, size_t index);
void states_close(struct states *states);

#endif
