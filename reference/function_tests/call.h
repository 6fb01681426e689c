/* What the tests read on stdin: one `struct function_call` after another, as raw bytes. The
 * right results come with them, so the tests hold no solution. */
#ifndef REFERENCE_FUNCTION_TESTS_CALL_H
#define REFERENCE_FUNCTION_TESTS_CALL_H

#include "reference/game/game.h"

enum function { FUNCTION_PLAY, FUNCTION_EXISTS };
enum { MAX_CALLS = 1024 };

struct function_call {
    enum function function;
    struct game game;  /* play takes its grid and moves, and exists its grid and target */
    struct grid after; /* what the call must leave in the grid */
    int result;        /* what exists must return */
};

#endif
