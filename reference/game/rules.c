#include "reference/game/rules.h"

#include <string.h>

static void move_line(struct grid *grid, char move, int line, enum reading reading)
{
    int settled[SIZE] = {0};
    int count = 0;
    bool last_can_merge = false;

    for (int place = 0; place < SIZE; place++) {
        int tile = *grid_place(grid, move, line, place);

        if (!tile)
            continue;
        if (last_can_merge && settled[count - 1] == tile) {
            settled[count - 1] += tile;
            last_can_merge = reading == READING_STATED;
        } else {
            settled[count++] = tile;
            last_can_merge = true;
        }
    }
    for (int place = 0; place < SIZE; place++)
        *grid_place(grid, move, line, place) = settled[place];
}

void grid_move(struct grid *grid, char move, enum reading reading)
{
    for (int line = 0; line < SIZE; line++)
        move_line(grid, move, line, reading);
}

struct grid grid_after(struct grid start, const char *moves, enum reading reading)
{
    for (; *moves; moves++)
        grid_move(&start, *moves, reading);
    return start;
}

bool grid_holds(const struct grid *grid, int value)
{
    for (int cell = 0; cell < CELLS; cell++)
        if (grid->cells[cell] == value)
            return true;
    return false;
}

bool grid_equal(const struct grid *a, const struct grid *b)
{
    return memcmp(a->cells, b->cells, sizeof a->cells) == 0;
}

struct grid grid_transposed(const struct grid *grid)
{
    struct grid turned;

    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++)
            turned.at[column][row] = grid->at[row][column];
    return turned;
}

long long grid_sum(const struct grid *grid)
{
    long long sum = 0;

    for (int cell = 0; cell < CELLS; cell++)
        sum += grid->cells[cell];
    return sum;
}

int grid_tile_count(const struct grid *grid)
{
    int count = 0;

    for (int cell = 0; cell < CELLS; cell++)
        count += grid->cells[cell] != 0;
    return count;
}
