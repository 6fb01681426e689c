/* The rules of the game, under both readings of the statement. */
#ifndef REFERENCE_GAME_RULES_H
#define REFERENCE_GAME_RULES_H

#include <stdbool.h>

enum { SIZE = 4, CELLS = SIZE * SIZE };

/* The readings differ on whether a tile that a merge made can merge again in the same move. */
enum reading { READING_STATED, READING_CLASSIC };
enum { READINGS = 2 };
#define READING_NAMES "stated", "classic"

/* The letters that stand for the two moves. */
enum { LEFT = 'L', UP = 'U' };

struct grid {
    union {
        int at[SIZE][SIZE]; /* by row, then column */
        int cells[CELLS];   /* row by row */
    };
};

/* A line is a row for LEFT and a column for UP. Its places count from the edge that tiles go to. */
static inline int *grid_place(struct grid *grid, char move, int line, int place)
{
    return move == LEFT ? &grid->at[line][place] : &grid->at[place][line];
}

static inline char other_move(char move)
{
    return move == LEFT ? UP : LEFT;
}

void grid_move(struct grid *grid, char move, enum reading reading);
struct grid grid_after(struct grid start, const char *moves, enum reading reading);

bool grid_holds(const struct grid *grid, int value);
bool grid_equal(const struct grid *a, const struct grid *b);
struct grid grid_transposed(const struct grid *grid);
long long grid_sum(const struct grid *grid);
int grid_tile_count(const struct grid *grid);

#endif
