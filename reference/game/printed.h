/* Finds the answer in what a program printed, among wrong prompts and debugging lines.
 *
 * The search never looks at the right answer, so it cannot pick the right one out of several. It
 * takes the last grid and the last verdict, and gives up where their meaning is in doubt. */
#ifndef REFERENCE_GAME_PRINTED_H
#define REFERENCE_GAME_PRINTED_H

#include "reference/game/game.h"

enum verdict_search { VERDICT_FOUND, VERDICT_ABSENT, VERDICT_CONTRADICTED };

struct printed {
    struct answer answer; /* each part counts only if it was found */
    bool has_grid;
    enum verdict_search verdict;
};

/* `target` is the input's, and stands in for a verdict that names no number. */
struct printed printed_read(struct bytes output, int target);
bool printed_is_whole(const struct printed *printed);

#endif
