/* A model of a mistaken program, which can be run to predict that program's answers. */
#ifndef REFERENCE_DIAGNOSE_FAULTY_GAME_H
#define REFERENCE_DIAGNOSE_FAULTY_GAME_H

#include "reference/diagnose/faulty_move.h"
#include "reference/game/game.h"

enum game_quirk {
    PLAY_SKIPS_FIRST,
    PLAY_SKIPS_LAST,
    PLAY_LAST_ONLY,
    PLAY_BACKWARDS,
    PLAY_FIRST_LETTER_THROUGHOUT,
    PLAY_SKIPS_REPEATS,
    PLAY_EXTRA_LEFT,
    PLAY_EXTRA_UP,
    PLAY_LEFT_AFTER_UP,
    PLAY_UP_AFTER_LEFT,
    PLAY_STOPS_WHEN_IDLE,
    PLAY_STOPS_AT_TARGET,
    PLAY_STOPS_AT_STARTING_TARGET, /* with the one above: even before the first move */

    SEEK_IN_START, /* alone: there only; with the next: there too */
    SEEK_AFTER_EACH_MOVE,
    SEEK_IN_MERGES,   /* alone: there only */
    SEEK_IN_END_ALSO, /* with the one above: it must be in both */
    SEEK_AT_LEAST,
    SEEK_ABOVE,
    SEEK_LARGEST_ONLY,
    SEEK_EXACTLY_ONE,
    SEEK_INVERTED,

    READ_TRANSPOSED,
    PRINT_TRANSPOSED,
    PRINT_START,
};

/* `{0}` is a right program under the `stated` reading. */
struct model {
    quirks left, up;       /* of enum move_quirk */
    quirks game;           /* of enum game_quirk */
    int move_limit;        /* it plays no more moves than this; 0 for no limit */
    unsigned unseen_cells; /* those that its search misses: bit 0 is the first, row by row */
};

/* A program with the faults of both. */
struct model model_union(const struct model *a, const struct model *b);
struct answer model_answer(const struct model *model, const struct game *game);

#endif
