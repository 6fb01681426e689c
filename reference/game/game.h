/* One run of the exercise: its input, its answer, and the text of each. */
#ifndef REFERENCE_GAME_GAME_H
#define REFERENCE_GAME_GAME_H

#include "base/buf.h"
#include "base/error.h"
#include "reference/game/rules.h"

enum { MAX_MOVES = 20, MAX_TILE = 65536 };

#define GRID_PROMPT "Enter grid:\n"
#define MOVES_PROMPT "Enter directions: "
#define TARGET_PROMPT "Enter target: "
#define FORMED_TEXT " is formed.\n"
#define NOT_FORMED_TEXT " is not formed.\n"

struct game {
    struct grid start;
    char moves[MAX_MOVES + 1];
    int target;
};

struct answer {
    struct grid grid;
    int target; /* the number that the last line names */
    bool formed;
};

/* Reads an input as a person saved it, or fails with the line and the cause. */
int game_read(struct bytes raw, struct game *game, struct error *err);
/* For an input that game_write() made. Anything else is our own mistake, and ends the process. */
struct game game_of(struct bytes input);
void game_write(const struct game *game, struct buf *out);
/* The same game with rows for columns and U for L. */
struct game game_transposed(const struct game *game);

struct answer game_answer(const struct game *game, enum reading reading);
bool answer_equal(const struct answer *a, const struct answer *b);
/* All that a right program prints, prompts included. */
void answer_write(const struct answer *answer, struct buf *out);
/* Its last line alone. */
void answer_write_verdict(const struct answer *answer, struct buf *out);

#endif
