/* One move, as a mistaken program plays it. With no quirks it is the `stated` reading. */
#ifndef REFERENCE_DIAGNOSE_FAULTY_MOVE_H
#define REFERENCE_DIAGNOSE_FAULTY_MOVE_H

#include <stdint.h>

#include "reference/game/rules.h"

/* A set of quirks of one enum is the bitwise or of their BIT()s. */
typedef uint64_t quirks;
#define BIT(quirk) ((quirks)1 << (quirk))

enum move_quirk {
    /* These are no faults in themselves. Students solve the exercise in two ways, tile by tile or
     * by closing gaps, merging and closing gaps again, and one slip looks different in each. */
    MOVE_IN_PASSES,
    MOVE_MERGES_ONCE,  /* the `classic` reading */
    MOVE_MERGES_AGAIN, /* the `stated` reading, overriding the one above */

    MOVE_NEVER_SLIDES,
    MOVE_ONE_STEP,          /* a tile steps or merges */
    MOVE_MERGES_AFTER_STEP, /* with the one above: it may do both */
    MOVE_SHIFTS_ONCE,       /* what follows a gap shifts by one, and the gap is not seen again */
    MOVE_FAR_TILE_FIRST,
    MOVE_SLIDE_COPIES,

    MOVE_NEVER_MERGES,
    MOVE_SLIDES_ON,
    MOVE_NO_MERGE_ACROSS_GAP,
    MOVE_SLID_TILE_REFUSES, /* nothing merges into a tile that has slid */
    MOVE_MERGES_FROM_FAR_END,
    MOVE_SUM_IN_FAR_CELL,
    MOVE_ONE_MERGE_A_LINE,
    MOVE_ONE_MERGE_A_MOVE,
    MOVE_LINE_ENDS_AT_MERGE,
    MOVE_LEAVES_GAPS,
    MOVE_SKIPS_LAST_PAIR,
    MOVE_MERGES_UNEQUAL,
    MOVE_MERGES_THROUGH,
    MOVE_MERGE_KEEPS_VALUE,
    MOVE_MERGE_MULTIPLIES,
    MOVE_MERGE_COPIES,
    MOVE_MARKS_OUTLAST_LINE,
    MOVE_MARKS_OUTLAST_MOVE,

    MOVE_TWICE,
    MOVE_THREE_TIMES,
    MOVE_FOUR_TIMES,
    MOVE_UNTIL_STILL,

    MOVE_SKIPS_FIRST_PLACE,
    MOVE_SKIPS_LAST_PLACE,
    MOVE_SKIPS_FIRST_LINE,
    MOVE_SKIPS_LAST_LINE,
    MOVE_TO_FAR_EDGE,
    MOVE_ALONG_OTHER_AXIS,
    MOVE_IDLE,
};

/* What a mistaken program may carry from one move to the next. */
struct faulty_state {
    struct grid grid;
    struct grid marks; /* the cells that it believes to hold a merged tile */
    int target;
    bool merge_made_target;
};

void faulty_move(struct faulty_state *state, char move, quirks set);

#endif
