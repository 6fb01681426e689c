#include "reference/diagnose/faulty_game.h"

#include <string.h>

/* Each letter can become two moves, and one more can follow the last. */
enum { MAX_PLAYED = 2 * MAX_MOVES + 1 };

static bool has(const struct model *model, enum game_quirk quirk)
{
    return model->game & BIT(quirk);
}

struct model model_union(const struct model *a, const struct model *b)
{
    bool a_limits = a->move_limit && (!b->move_limit || a->move_limit < b->move_limit);

    return (struct model){.left = a->left | b->left,
                          .up = a->up | b->up,
                          .game = a->game | b->game,
                          .move_limit = a_limits ? a->move_limit : b->move_limit,
                          .unseen_cells = a->unseen_cells | b->unseen_cells};
}

static int list_played_moves(const struct model *model, const char *word, char played[MAX_PLAYED])
{
    int length = (int)strlen(word), count = 0;
    int first = has(model, PLAY_LAST_ONLY) ? length - 1 : has(model, PLAY_SKIPS_FIRST);
    int end = length - has(model, PLAY_SKIPS_LAST);

    if (model->move_limit && end > model->move_limit)
        end = model->move_limit;
    for (int i = first; i < end; i++) {
        int at = has(model, PLAY_BACKWARDS) ? length - 1 - i : i;
        char move = word[has(model, PLAY_FIRST_LETTER_THROUGHOUT) ? 0 : at];

        if (has(model, PLAY_SKIPS_REPEATS) && count && played[count - 1] == move)
            continue;
        played[count++] = move;
        if (has(model, move == UP ? PLAY_LEFT_AFTER_UP : PLAY_UP_AFTER_LEFT))
            played[count++] = other_move(move);
    }
    if (has(model, PLAY_EXTRA_LEFT) || has(model, PLAY_EXTRA_UP))
        played[count++] = has(model, PLAY_EXTRA_LEFT) ? LEFT : UP;
    return count;
}

static bool tile_counts(const struct model *model, int tile, int target)
{
    if (has(model, SEEK_AT_LEAST))
        return tile >= target;
    return has(model, SEEK_ABOVE) ? tile > target : tile == target;
}

static bool seek(const struct model *model, const struct grid *grid, int target)
{
    int found = 0;

    for (int cell = 0; cell < CELLS; cell++) {
        if (model->unseen_cells >> cell & 1)
            continue;
        if (has(model, SEEK_LARGEST_ONLY) && grid->cells[cell] > target)
            return false;
        found += tile_counts(model, grid->cells[cell], target);
    }
    return has(model, SEEK_EXACTLY_ONE) ? found == 1 : found > 0;
}

/* Returns whether the program saw the target after some move. */
static bool play(const struct model *model, const char *word, struct faulty_state *state)
{
    bool watches = has(model, PLAY_STOPS_AT_TARGET) || has(model, SEEK_AFTER_EACH_MOVE);
    bool seen = false;
    char moves[MAX_PLAYED];
    int count = list_played_moves(model, word, moves);

    if (has(model, PLAY_STOPS_AT_STARTING_TARGET) && seek(model, &state->grid, state->target))
        return true;
    for (int i = 0; i < count; i++) {
        struct grid before = state->grid;

        faulty_move(state, moves[i], moves[i] == LEFT ? model->left : model->up);
        seen = seen || (watches && seek(model, &state->grid, state->target));
        if ((seen && has(model, PLAY_STOPS_AT_TARGET)) ||
            (has(model, PLAY_STOPS_WHEN_IDLE) && grid_equal(&before, &state->grid)))
            break;
    }
    return seen;
}

static bool decide(const struct model *model, const struct grid *start,
                   const struct faulty_state *end, bool seen_after_a_move)
{
    if (has(model, SEEK_IN_START) || has(model, SEEK_AFTER_EACH_MOVE))
        return (has(model, SEEK_IN_START) && seek(model, start, end->target)) ||
               (has(model, SEEK_AFTER_EACH_MOVE) && seen_after_a_move);
    if (has(model, SEEK_IN_MERGES))
        return end->merge_made_target &&
               (!has(model, SEEK_IN_END_ALSO) || seek(model, &end->grid, end->target));
    return seek(model, &end->grid, end->target);
}

struct answer model_answer(const struct model *model, const struct game *game)
{
    struct grid start = has(model, READ_TRANSPOSED) ? grid_transposed(&game->start) : game->start;
    struct faulty_state state = {.grid = start, .target = game->target};
    bool seen = play(model, game->moves, &state);
    struct answer answer = {
        .grid = has(model, PRINT_START) ? start : state.grid,
        .target = game->target,
        .formed = decide(model, &start, &state, seen) != has(model, SEEK_INVERTED),
    };

    if (has(model, PRINT_TRANSPOSED))
        answer.grid = grid_transposed(&answer.grid);
    return answer;
}
