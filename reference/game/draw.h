/* The `draw` and `walk_through` hooks. */
#ifndef REFERENCE_GAME_DRAW_H
#define REFERENCE_GAME_DRAW_H

#include "assignment/exercise.h"

bool draw_case(struct bytes input, size_t reading, const struct bytes *output, struct view *view);
void draw_walk_through(struct bytes input, size_t reading, struct view *view);

#endif
